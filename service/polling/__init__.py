"""Reading threads: the only way in for some forums, and the safety net for the rest."""

from service.polling.requests import follow_cue, request_read, request_reread

__all__ = ["follow_cue", "request_read", "request_reread"]
