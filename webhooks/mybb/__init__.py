"""MyBB 1.8, polled and answered from an ordinary account."""

from webhooks.mybb.connector import MyBB

__all__ = ["MyBB"]
