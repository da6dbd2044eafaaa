"""Discourse: webhooks, and its REST API for catching up and replying."""

from webhooks.discourse.connector import Discourse

__all__ = ["Discourse"]
