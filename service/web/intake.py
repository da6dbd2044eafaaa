"""`POST /webhooks/<forum>`: verify, commit, and only then answer."""

import logging
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from io import BytesIO
from typing import cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from sqlalchemy import bindparam, select, update
from werkzeug.datastructures import EnvironHeaders
from werkzeug.wsgi import get_content_length, get_path_info

from service.forums import DESK, connection_of, has_secret
from service.inbox import SharedCommits
from service.store.database import UNAVAILABLE
from service.store.models.forums import Forum
from service.web.answers import Answer, database_unavailable, plain_headers
from service.web.context import Service
from webhooks.connector import (
    BadBodyError,
    BadSignatureError,
    Connection,
    Cue,
    Delivery,
    ForumError,
    Receiver,
)
from webhooks.kinds import connect

log = logging.getLogger(__name__)

LARGEST_BODY = 1024 * 1024
_PREFIX = "/webhooks/"
# Checking a password takes tens of megabytes, and a page may need a database connection.
_PAGES_AT_ONCE = 16
_TRUST_SETTINGS_FOR = timedelta(seconds=1)
_NOTE_EVERY = timedelta(minutes=1)

_FORUM = select(Forum).where(Forum.name == bindparam("name"))


class _NoSuchForumError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class _Door:
    forum_id: int
    connection: Connection
    receiver: Receiver
    trusted_until: datetime


def _body_of(environ: WSGIEnvironment) -> bytes:
    """One byte too many is the only sign that a chunked body is over the limit."""
    most = LARGEST_BODY + 1
    length = most if "HTTP_TRANSFER_ENCODING" in environ else get_content_length(environ)
    body: bytes = environ["wsgi.input"].read(min(length or 0, most))
    return body


class Intake:
    """A WSGI application in front of Flask. A webhook has no use for sessions or page hooks, and
    Flask's own dispatch would take as long as all the work here."""

    def __init__(self, service: Service, pages: WSGIApplication) -> None:
        self._service = service
        self._pages = pages
        self._page_turns = threading.Semaphore(_PAGES_AT_ONCE)
        self._inbox = SharedCommits(service.database)
        self._doors: dict[str, _Door] = {}
        self._noted: dict[tuple[str, str], datetime] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = _body_of(environ)
        if not environ["PATH_INFO"].startswith(_PREFIX):
            # Only now, so that a sender who stalls takes nobody's turn.
            with self._page_turns:
                return self._pages(environ | {"wsgi.input": BytesIO(body)}, start_response)
        try:
            status, text = self._receive(environ, body)
        except UNAVAILABLE as error:
            status, text = database_unavailable(error)
        start_response(f"{status.value} {status.phrase}", plain_headers(status))
        return [f"{text}\n".encode()]

    def _receive(self, environ: WSGIEnvironment, body: bytes) -> Answer:
        if environ["REQUEST_METHOD"] != "POST":
            return HTTPStatus.METHOD_NOT_ALLOWED, "This address takes a forum's webhooks, by POST."
        if len(body) > LARGEST_BODY:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The body is over the limit of 1 MB."
        name = get_path_info(environ).removeprefix(_PREFIX).rstrip("/")
        return self._store(name, cast(Mapping[str, str], EnvironHeaders(environ)), body)

    def _store(self, name: str, headers: Mapping[str, str], body: bytes) -> Answer:
        now = self._service.clock()
        try:
            forum_id, deliveries = self._read(name, headers, body, now)
        except _NoSuchForumError:
            return HTTPStatus.NOT_FOUND, "No forum of this name takes webhooks here."
        except BadSignatureError as error:
            return self._refuse(name, now, HTTPStatus.UNAUTHORIZED, f"Bad signature. {error}")
        except BadBodyError as error:
            return self._refuse(name, now, HTTPStatus.BAD_REQUEST, f"Bad body. {error}")
        except ForumError as error:
            if self._note(name, "last_bad_webhook_at", now):
                log.error("Forum %s can't take webhooks. %s", name, error)
            return HTTPStatus.SERVICE_UNAVAILABLE, "This forum's secret is not set up."
        self._note(name, "last_webhook_at", now)
        if deliveries:
            self._service.wake(self._inbox.accept(forum_id, deliveries, "webhook", now))
        return HTTPStatus.OK, "ok"

    def _read(
        self, name: str, headers: Mapping[str, str], body: bytes, now: datetime
    ) -> tuple[int, Sequence[Delivery | Cue]]:
        door = self._doors.get(name)
        if door and now < door.trusted_until:
            try:
                return door.forum_id, door.receiver.receive(headers, body)
            except BadSignatureError:
                pass  # Another process may just have given the forum a new secret.
        door = self._doors[name] = self._open(name, door, now)
        return door.forum_id, door.receiver.receive(headers, body)

    def _open(self, name: str, old: _Door | None, now: datetime) -> _Door:
        with self._service.database.read() as store:
            forum = store.execute(_FORUM, {"name": name}).first() if name.isprintable() else None
        if forum is None or forum.kind == DESK or not has_secret(forum.settings):
            raise _NoSuchForumError
        connection = connection_of(forum)
        unchanged = old and old.connection == connection
        receiver = old.receiver if old and unchanged else connect(forum.kind, connection)
        if not isinstance(receiver, Receiver):
            raise _NoSuchForumError
        return _Door(forum.id, connection, receiver, now + _TRUST_SETTINGS_FOR)

    def _refuse(self, name: str, now: datetime, status: HTTPStatus, reason: str) -> Answer:
        if self._note(name, "last_bad_webhook_at", now):
            log.warning("Refused a webhook for forum %s. %s", name, reason)
        return status, reason

    def _note(self, name: str, column: str, now: datetime) -> bool:
        """Records the time in one of the forum's health columns, unless that was done lately."""
        noted = self._noted.get((name, column))
        if noted and now < noted + _NOTE_EVERY:
            return False
        with self._service.database.write() as store:
            store.execute(update(Forum).where(Forum.name == name).values({column: now}))
        self._noted[name, column] = now
        return True
