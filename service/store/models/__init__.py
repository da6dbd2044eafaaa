"""Every table. Importing any model registers them all, so that foreign keys resolve."""

from service.store.models import accounts, desk, forums, games, overrides, writing
from service.store.models.base import Model

__all__ = ["Model", "accounts", "desk", "forums", "games", "overrides", "writing"]
