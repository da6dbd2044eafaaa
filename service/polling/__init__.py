"""Reading threads: the only way in for some forums, and the safety net for the rest."""

from service.polling.requests import request_read, request_reread

__all__ = ["request_read", "request_reread"]
