"""XenForo 2.3: webhooks, and its REST API for catching up and replying."""

from webhooks.xenforo.connector import XenForo

__all__ = ["XenForo"]
