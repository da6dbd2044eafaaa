"""`POST /webhooks/<forum>`: verify, commit, and only then answer."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import cast

from flask import Blueprint, Response, request
from sqlalchemy import bindparam, select, update

from service import inbox
from service.forums import DESK, connection_of
from service.store.models.forums import Forum
from service.web.context import Service, plain
from webhooks.connector import (
    BadBodyError,
    BadSignatureError,
    Connection,
    Delivery,
    ForumError,
    Receiver,
)
from webhooks.kinds import connect

log = logging.getLogger(__name__)

LARGEST_BODY = 1024 * 1024
_TRUST_SETTINGS_FOR = timedelta(seconds=1)
_NOTE_EVERY = timedelta(minutes=1)

_FORUM = select(Forum.id, Forum.kind, Forum.settings).where(Forum.name == bindparam("name"))


class _NoSuchForumError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class _Door:
    forum_id: int
    connection: Connection
    receiver: Receiver
    trusted_until: datetime


def blueprint(service: Service) -> Blueprint:
    webhooks = Blueprint("webhooks", __name__)
    webhooks.add_url_rule("/webhooks/<name>", view_func=_Intake(service).receive, methods=["POST"])
    return webhooks


class _Intake:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._doors: dict[str, _Door] = {}
        self._noted: dict[tuple[str, str], datetime] = {}

    def receive(self, name: str) -> Response:
        # One byte too many is the only sign that a chunked body is over the limit.
        body = request.input_stream.read(
            min(request.content_length or LARGEST_BODY, LARGEST_BODY) + 1
        )
        if len(body) > LARGEST_BODY:
            return plain(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The body is over the limit of 1 MB.")
        now = self._service.clock()
        try:
            forum_id, deliveries = self._read(name, body, now)
        except _NoSuchForumError:
            return plain(HTTPStatus.NOT_FOUND, "No forum of this name takes webhooks here.")
        except BadSignatureError as error:
            return self._refuse(name, now, HTTPStatus.UNAUTHORIZED, f"Bad signature. {error}")
        except BadBodyError as error:
            return self._refuse(name, now, HTTPStatus.BAD_REQUEST, f"Bad body. {error}")
        except ForumError as error:
            if self._note(name, "last_bad_webhook_at", now):
                log.error("Forum %s can't take webhooks. %s", name, error)
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "This forum's secret is not set up.")
        self._note(name, "last_webhook_at", now)
        if deliveries:
            database = self._service.database
            self._service.wake(inbox.accept(database, forum_id, deliveries, "webhook", now))
        return plain(HTTPStatus.OK, "ok")

    def _read(self, name: str, body: bytes, now: datetime) -> tuple[int, Sequence[Delivery]]:
        headers = cast(Mapping[str, str], request.headers)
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
        if forum is None or forum.kind == DESK or "secret_env" not in forum.settings:
            raise _NoSuchForumError
        connection = connection_of(name, forum.settings)
        unchanged = old and old.connection == connection
        receiver = old.receiver if old and unchanged else connect(forum.kind, connection)
        if not isinstance(receiver, Receiver):
            raise _NoSuchForumError
        return _Door(forum.id, connection, receiver, now + _TRUST_SETTINGS_FOR)

    def _refuse(self, name: str, now: datetime, status: HTTPStatus, reason: str) -> Response:
        if self._note(name, "last_bad_webhook_at", now):
            log.warning("Refused a webhook for forum %s. %s", name, reason)
        return plain(status, reason)

    def _note(self, name: str, column: str, now: datetime) -> bool:
        """Records the time in one of the forum's health columns, unless that was done lately."""
        noted = self._noted.get((name, column))
        if noted and now < noted + _NOTE_EVERY:
            return False
        with self._service.database.write() as store:
            store.execute(update(Forum).where(Forum.name == name).values({column: now}))
        self._noted[name, column] = now
        return True
