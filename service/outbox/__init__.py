"""Replies and notices, from the ruling's transaction to the forum."""

from service.outbox.letters import Draft, enqueue

__all__ = ["Draft", "enqueue"]
