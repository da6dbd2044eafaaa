"""`GET /healthz`, for a host or a monitor."""

from http import HTTPStatus

from flask import Blueprint, Response

from service import health
from service.web.access import public
from service.web.answers import plain
from service.web.context import current_service

blueprint = Blueprint("healthz", __name__)


@blueprint.get("/healthz")
@public
def healthz() -> Response:
    service = current_service()
    with service.database.read() as connection:
        silence = health.silence(connection, service.started_at, service.clock())
    if silence > health.STALLED_AFTER:
        message = f"No worker has been working for {silence.total_seconds():.0f} s."
        return plain(HTTPStatus.SERVICE_UNAVAILABLE, message)
    return plain(HTTPStatus.OK, "ok")
