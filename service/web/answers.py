"""Plain-text answers, for a program or for the operator who reads its log."""

import logging
from http import HTTPStatus

from flask import Response
from sqlalchemy.exc import SQLAlchemyError

from service.store.database import cause_of

log = logging.getLogger(__name__)

type Answer = tuple[HTTPStatus, str]

_HEADERS_OF = {
    HTTPStatus.METHOD_NOT_ALLOWED: [("Allow", "POST")],
    HTTPStatus.SERVICE_UNAVAILABLE: [("Retry-After", "5")],
}


def plain_headers(status: HTTPStatus) -> list[tuple[str, str]]:
    return [("Content-Type", "text/plain; charset=utf-8"), *_HEADERS_OF.get(status, ())]


def plain(status: HTTPStatus, text: str) -> Response:
    return Response(f"{text}\n", status, plain_headers(status))


def database_unavailable(error: SQLAlchemyError) -> Answer:
    log.error("Answered 503, because the database is unavailable: %s.", cause_of(error))
    return HTTPStatus.SERVICE_UNAVAILABLE, "The database is unavailable. Try again."
