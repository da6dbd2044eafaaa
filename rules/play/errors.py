"""Why a command goes no further."""

from rules.rulings import Span


class RefusalError(Exception):
    """Against the rules. The command costs nothing."""

    def __init__(self, reason: str | Span) -> None:
        self.reason = Span(reason) if isinstance(reason, str) else reason
        super().__init__(self.reason.text)


class UnclearError(RefusalError):
    """Not understood. In a new post, it stops every command before anything is rolled."""


class MisshapenError(UnclearError):
    """The verb is known, and the rest fits none of its forms."""


class HoldError(RefusalError):
    """For a GM to decide."""


class QueuedError(RefusalError):
    """Not this character's turn yet."""

    def __init__(self, reason: str, aimed_at: tuple[str, ...]) -> None:
        super().__init__(reason)
        self.aimed_at = aimed_at


class FelledError(RefusalError):
    """The start of the post itself, by poison say, put the character out. That much stands."""
