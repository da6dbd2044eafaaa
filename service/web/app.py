"""Putting the web application together."""

import logging
from collections.abc import Callable, Iterable
from http import HTTPStatus
from pathlib import Path

from flask import Flask, Response
from sqlalchemy.exc import SQLAlchemyError

from service.clock import Clock, utc_now
from service.store.database import UNAVAILABLE, Database, cause_of
from service.web import healthz, intake
from service.web.context import Service, plain

log = logging.getLogger(__name__)


def create_app(
    database: Database,
    *,
    wake: Callable[[Iterable[int]], None] = lambda game_ids: None,
    clock: Clock = utc_now,
) -> Flask:
    app = Flask("service.web", instance_path=str(Path(__file__).parent))
    app.config["MAX_CONTENT_LENGTH"] = intake.LARGEST_BODY
    service = app.extensions["turnkeeper"] = Service(database, clock, wake, started_at=clock())
    app.register_blueprint(intake.blueprint(service))
    app.register_blueprint(healthz.blueprint)
    for error in UNAVAILABLE:
        app.register_error_handler(error, _database_unavailable)
    return app


def _database_unavailable(error: SQLAlchemyError) -> Response:
    log.error("Answered 503, because the database is unavailable: %s.", cause_of(error))
    response = plain(HTTPStatus.SERVICE_UNAVAILABLE, "The database is unavailable. Try again.")
    response.headers["Retry-After"] = "5"
    return response
