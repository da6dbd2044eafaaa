"""phpBB 3.3, polled and answered from an ordinary account."""

from webhooks.phpbb.connector import PhpBB

__all__ = ["PhpBB"]
