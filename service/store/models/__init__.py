"""Every table. Importing any model registers them all, so that foreign keys resolve."""

from service.store.models import forums, games
from service.store.models.base import Model

__all__ = ["Model", "forums", "games"]
