"""The one path from a stored post, a due timer or a GM's decision to a ruling and its reply."""

from service.referee.referee import Referee
from service.referee.wording import Approve, Decision, Reject, Undo

__all__ = ["Approve", "Decision", "Referee", "Reject", "Undo"]
