"""NodeBB 4: its webhook plugin, and its REST API for catching up and replying."""

from webhooks.nodebb.connector import NodeBB

__all__ = ["NodeBB"]
