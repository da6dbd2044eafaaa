"""Any forum that can be taught to send and accept signed JSON."""

from webhooks.generic.connector import Generic

__all__ = ["Generic"]
