"""What every view can reach."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from flask import current_app

from service.clock import Clock
from service.store.database import Database


@dataclass(frozen=True)
class Service:
    database: Database
    clock: Clock
    wake: Callable[[Iterable[int]], None]
    """Tells this process's worker, if it has one, that these games have work."""
    started_at: datetime


def current_service() -> Service:
    service: Service = current_app.extensions["turnkeeper"]
    return service
