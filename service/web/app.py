"""Putting the web application together."""

from collections.abc import Callable, Iterable
from pathlib import Path

from flask import Flask

from service.clock import Clock, utc_now
from service.store.database import UNAVAILABLE, Database
from service.web import healthz
from service.web.answers import database_unavailable, plain
from service.web.context import Service
from service.web.intake import LARGEST_BODY, Intake


def create_app(
    database: Database,
    *,
    wake: Callable[[Iterable[int]], None] = lambda game_ids: None,
    clock: Clock = utc_now,
) -> Flask:
    app = Flask("service.web", instance_path=str(Path(__file__).parent))
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    service = app.extensions["turnkeeper"] = Service(database, clock, wake, started_at=clock())
    app.register_blueprint(healthz.blueprint)
    for kind in UNAVAILABLE:
        app.register_error_handler(kind, lambda error: plain(*database_unavailable(error)))
    app.wsgi_app = Intake(service, pages=app.wsgi_app)  # type: ignore[method-assign]
    return app
