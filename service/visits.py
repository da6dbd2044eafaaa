"""A worker's turn with one forum: the lease that makes it exclusive, and the forum's health.

One request at a time goes to a forum, however many processes there are. That keeps replies in
order, makes a flood wait hold for everyone, and lets a bad password be tried only once.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, exists, select, update

from service.clock import Clock
from service.retrying import hasten
from service.store.database import Database
from service.store.models.forums import Forum, Parcel, Thread
from webhooks.connector import CredentialsError, FloodError, ForumError, PrivateFloodError

log = logging.getLogger(__name__)

_FIRST_BACKOFF_SECONDS = 0.5
_BACKOFF_GROWTH = 1.7
_LONGEST_BACKOFF = timedelta(minutes=5)
# Each thread backs off by itself. A whole forum rests only briefly, since one thread may be all
# that is broken.
_LONGEST_REST = timedelta(seconds=5)
_FAILURES_OF_AN_OUTAGE = 3
_BETWEEN_REPORTS = timedelta(minutes=5)
_LONGEST_RETRY_AFTER_SECONDS = 24 * 60 * 60

_forums = Forum.metadata.tables["forums"]
_WHILE_HELD = update(_forums).where(
    _forums.c.id == bindparam("forum"), _forums.c.holder == bindparam("worker")
)

Errand = Literal["send", "read"]


class LeaseLostError(Exception):
    """Another worker has taken the forum over, and will settle whatever was left unrecorded."""


def backoff(failures: int, error: ForumError | None = None) -> timedelta:
    """How long to wait after this many failures in a row: never less than the forum asked."""
    seconds = _FIRST_BACKOFF_SECONDS * _BACKOFF_GROWTH ** min(failures - 1, 100)
    own = timedelta(seconds=min(seconds, _LONGEST_BACKOFF.total_seconds()))
    asked = _asked_pause(error)
    return asked if asked and isinstance(error, FloodError) else max(own, asked)


def _asked_pause(error: ForumError | None) -> timedelta:
    seconds = error.retry_after if error and error.retry_after else 0
    return timedelta(seconds=min(seconds, _LONGEST_RETRY_AFTER_SECONDS))


def _held_up(error: ForumError, failed: tuple[Errand, ...]) -> tuple[Errand, ...]:
    """The errands that rest after a failure. Whatever failed also has a backoff of its own."""
    if isinstance(error, PrivateFloodError):
        return ()
    # The wait between two posts is no reason to stop reading: what is read can join the reply.
    between_posts = isinstance(error, FloodError) and failed == ("send",)
    return ("send", "read") if error.retry_after and not between_posts else failed


@contextmanager
def unforeseen_as(failure: type[ForumError]) -> Iterator[None]:
    """Turns a connector's crash, such as on a page it has never seen, into an ordinary failure."""
    try:
        yield
    except ForumError:
        raise
    except Exception as error:
        # The error's own text could quote the page.
        name = type(error).__name__
        raise failure(f"The forum's answer could not be understood ({name}).") from error


@dataclass
class Visit:
    database: Database
    clock: Clock
    worker: str
    forum: Row[Any]
    """As it stood when the visit began."""

    def __post_init__(self) -> None:
        self._failures: int = self.forum.failures
        self._failing_since: datetime | None = self.forum.failing_since
        self._reported_at: datetime | None = self.forum.reported_at
        self._paused_until: dict[str, datetime | None] = {
            "send": self.forum.send_after,
            "read": self.forum.read_after,
        }

    def may(self, errand: Errand) -> bool:
        until = self._paused_until[errand]
        return until is None or until <= self.clock()

    @contextmanager
    def write(self, **forum_columns: Any) -> Iterator[Connection]:
        """A transaction that happens only if this worker still holds the forum."""
        with self.database.write() as connection:
            self._update(connection, {"holder": self.worker, **forum_columns})
            yield connection

    @contextmanager
    def succeeded(self) -> Iterator[Connection]:
        """`write`, to record a request that went well."""
        was_down, self._failures = self._failures >= _FAILURES_OF_AN_OUTAGE, 0
        with self.write(last_contact_at=self.clock(), failures=0) as connection:
            if was_down:
                hasten(connection, self.clock(), self.forum.id)
            yield connection
            if self._failing_since and not self._anything_failing(connection):
                self._note_recovery(connection)

    @contextmanager
    def failed(
        self, error: ForumError, *errands: Errand, rest: timedelta = timedelta()
    ) -> Iterator[Connection]:
        """`write`, to record a request that failed, and to rest from errands of its kind."""
        now = self.clock()
        columns: dict[str, Any] = {}
        if isinstance(error, FloodError):
            pause = _asked_pause(error) or _LONGEST_REST
        else:
            columns = self._note_failure(error, now)
            pause = max(rest, min(backoff(self._failures), _LONGEST_REST), _asked_pause(error))
        for errand in _held_up(error, errands):
            until = max(now + pause, self._paused_until[errand] or now)
            self._paused_until[errand] = columns[f"{errand}_after"] = until
        with self.write(**columns) as connection:
            yield connection

    def _note_failure(self, error: ForumError, now: datetime) -> dict[str, Any]:
        self._failures += 1
        self._failing_since = self._failing_since or now
        lately = self._reported_at and now < self._reported_at + _BETWEEN_REPORTS
        needs_a_person = isinstance(error, CredentialsError) and str(error) != self.forum.problem
        if needs_a_person or not (self._is_reported() or lately):
            log.error("Forum %s is failing. %s", self.forum.name, error)
            self._reported_at = now
        return {
            "failures": self._failures,
            "failing_since": self._failing_since,
            "reported_at": self._reported_at,
            "problem": str(error),
        }

    def _note_recovery(self, connection: Connection) -> None:
        if self._is_reported():
            log.info("Forum %s is working again.", self.forum.name)
        self._failing_since = None
        self._update(connection, {"failing_since": None, "problem": None})

    def _is_reported(self) -> bool:
        since, reported_at = self._failing_since, self._reported_at
        return since is not None and reported_at is not None and reported_at >= since

    def _anything_failing(self, connection: Connection) -> bool:
        parcel = exists().where(
            Parcel.forum_id == self.forum.id, Parcel.failures > 0, Parcel.due_at.is_not(None)
        )
        thread = exists().where(Thread.forum_id == self.forum.id, Thread.failures > 0)
        return bool(connection.scalar(select(parcel | thread)))

    def _update(self, connection: Connection, columns: dict[str, Any]) -> None:
        values = {"forum": self.forum.id, "worker": self.worker, **columns}
        if not connection.execute(_WHILE_HELD, values).rowcount:
            raise LeaseLostError(self.forum.name)
