"""Simple Machines Forum 2.1, polled and answered from an ordinary account."""

from webhooks.smf.connector import SMF

__all__ = ["SMF"]
