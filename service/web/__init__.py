"""The web half of the service: one blueprint for each area."""

from service.web.app import create_app

__all__ = ["create_app"]
