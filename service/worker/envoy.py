"""The part of a worker that deals with forums: which have work, and one visit to each."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from hashlib import pbkdf2_hmac
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, exists, select, update
from sqlalchemy.orm import InstrumentedAttribute

from service.clock import Clock
from service.forums import DESK, connection_of
from service.outbox.sending import deliver
from service.polling.reading import poll
from service.store.database import Database
from service.store.models.base import Moment
from service.store.models.forums import Forum, Letter, Parcel, Reread, Thread
from service.visits import LeaseLostError, Visit, unforeseen_as
from webhooks.connector import Connection, Connector, CredentialsError, ForumError, Reader
from webhooks.kinds import connect

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=8)
# A key can't be locked out as a password can, and a forum may reject one by mistake.
_KEY_RETRY = timedelta(minutes=5)

_NOW = bindparam("now", type_=Moment)


def _passed(column: InstrumentedAttribute[datetime | None]) -> ColumnElement[bool]:
    return column.is_(None) | (column <= _NOW)


_HAS_MAIL = exists().where(Letter.forum_id == Forum.id) | exists().where(
    Parcel.forum_id == Forum.id, Parcel.due_at <= _NOW
)
_HAS_READING = exists().where(Thread.forum_id == Forum.id, Thread.read_at <= _NOW) | exists().where(
    Reread.forum_id == Forum.id, Reread.due_at <= _NOW
)
_IS_DUE = (
    (Forum.kind != DESK)
    & (_passed(Forum.leased_until) | (Forum.holder == bindparam("worker")))
    & (_passed(Forum.send_after) & _HAS_MAIL | _passed(Forum.read_after) & _HAS_READING)
)
_DUE = select(Forum.id).where(_IS_DUE)
_CLAIM = (
    update(Forum)
    .where(Forum.id == bindparam("forum"), _IS_DUE)
    .values(holder=bindparam("worker"), leased_until=bindparam("until"))
    .returning(*Forum.__table__.c)
)
_HELD = update(Forum).where(Forum.holder == bindparam("worker"))
_RENEW = _HELD.values(leased_until=bindparam("until"))
_RELEASE = _HELD.where(Forum.id == bindparam("forum")).values(holder=None, leased_until=None)


@dataclass
class _Line:
    """A connector, kept between visits so that its login and its sockets last."""

    connection: Connection
    connector: Connector

    @cached_property
    def reader(self) -> Reader | None:
        return self.connector if isinstance(self.connector, Reader) else None

    @cached_property
    def fingerprint(self) -> str:
        """Tells one set of credentials from another without storing them."""
        given = self.connection
        secret = repr((given.url, given.username, given.password, given.api_key, given.secret))
        return pbkdf2_hmac("sha256", secret.encode(), given.name.encode(), 200_000).hex()


class Envoy:
    """Safe from many threads, as long as no two visit the same forum."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        stopping: Callable[[], bool] = lambda: False,
        *,
        sends: bool = True,
    ) -> None:
        self._database = database
        self._clock = clock
        self._stopping = stopping
        self._sends = sends
        self._worker = secrets.token_hex(8)
        self._lines: dict[int, _Line] = {}

    def due_forums(self) -> list[int]:
        with self._database.read() as connection:
            return list(connection.scalars(_DUE, self._terms()))

    def renew_leases(self) -> None:
        """Must be called well within every `LEASE` while a visit lasts."""
        with self._database.write() as connection:
            connection.execute(_RENEW, self._terms())

    def visit(self, forum_id: int) -> set[int] | None:
        """Does a bounded amount of the forum's due work, and gives the games that it found posts
        for. None if nothing is due, or another worker is there."""
        with self._database.write() as connection:
            forum = connection.execute(_CLAIM, self._terms(forum=forum_id)).first()
        if forum is None:
            return None
        try:
            return self._work(Visit(self._database, self._clock, self._worker, forum))
        except LeaseLostError:
            log.warning("Another worker took over forum %s while this one was slow.", forum.name)
            return None
        finally:
            with self._database.write() as connection:
                connection.execute(_RELEASE, self._terms(forum=forum_id))

    def _terms(self, **others: int) -> dict[str, Any]:
        now = self._clock()
        return {"worker": self._worker, "now": now, "until": now + LEASE, **others}

    def _work(self, visit: Visit) -> set[int]:
        try:
            line = self._line_to(visit.forum)
            self._refuse_if_rejected(visit, line)
            try:
                return self._run_errands(visit, line.connector, line.reader)
            except CredentialsError as error:
                raise self._note_rejection(visit, line, error) from error
        except ForumError as error:
            with visit.failed(error, "send", "read"):
                return set()

    def _run_errands(self, visit: Visit, connector: Connector, reader: Reader | None) -> set[int]:
        if reader and visit.forum.bot is None:
            with unforeseen_as(ForumError):
                bot = reader.bot_account()
            with visit.write(bot=bot):
                log.info("On forum %s the bot is account %s.", visit.forum.name, bot)
        if self._sends and visit.may("send"):
            deliver(visit, connector, reader, self._stopping)
        if reader and visit.may("read") and not self._stopping():
            return poll(visit, reader)
        return set()

    def _line_to(self, forum: Row[Any]) -> _Line:
        connection = connection_of(forum)
        line = self._lines.get(forum.id)
        if line is None or line.connection != connection:
            line = self._lines[forum.id] = _Line(connection, connect(forum.kind, connection))
        return line

    def _refuse_if_rejected(self, visit: Visit, line: _Line) -> None:
        rejected = visit.forum.rejected
        if rejected and (when := rejected.get(line.fingerprint)):
            recent = self._clock() < datetime.fromisoformat(when) + _KEY_RETRY
            if recent or line.connection.password:
                raise CredentialsError(visit.forum.problem or "The credentials were rejected.")

    def _note_rejection(self, visit: Visit, line: _Line, error: CredentialsError) -> ForumError:
        rejected = {**(visit.forum.rejected or {}), line.fingerprint: self._clock().isoformat()}
        # Whatever tries next starts from a fresh login.
        del self._lines[visit.forum.id]
        with visit.write(rejected=rejected):
            return CredentialsError(
                f"{error} Correct the credentials (and restart, if a variable holds them), or run"
                f" `turnkeeper doctor {visit.forum.name}` to try them again."
            )
