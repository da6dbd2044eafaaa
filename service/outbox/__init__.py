"""Replies and notices, from the ruling's transaction to the forum."""

from service.outbox.letters import enqueue

__all__ = ["enqueue"]
