"""The background half of the service."""
