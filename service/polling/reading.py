"""Reading one thread or one post, and storing what was found with the place reached."""

import logging
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, bindparam, delete, select, update

from service import inbox
from service.forums import has_secret
from service.outbox.sending import forget_posted
from service.store.models.forums import Reread, Thread
from service.visits import Visit, backoff, unforeseen_as
from webhooks.connector import CredentialsError, FloodError, ForumError, Reader, Reading

log = logging.getLogger(__name__)

POLL_SECONDS = 10
_SLOWER_WITH_WEBHOOKS = 6
_SLOWEST_WHEN_QUIET = 30
_LIVELY_FOR = timedelta(minutes=10)
_MOST_REREAD_FAILURES = 20

_DUE_THREAD = (
    select(Thread)
    .where(Thread.forum_id == bindparam("forum"), Thread.read_at <= bindparam("now"))
    .order_by(Thread.wanted_at.is_(None), Thread.read_at)
    .limit(1)
)
_DUE_REREAD = (
    select(Reread)
    .where(Reread.forum_id == bindparam("forum"), Reread.due_at <= bindparam("now"))
    .order_by(Reread.due_at)
    .limit(1)
)


def poll(visit: Visit, reader: Reader) -> set[int]:
    """Reads the post and the thread that have waited longest. Gives the games that have work.

    Lets a CredentialsError through.
    """
    due = {"forum": visit.forum.id, "now": visit.clock()}
    with visit.database.read() as connection:
        reread = connection.execute(_DUE_REREAD, due).first()
        thread = connection.execute(_DUE_THREAD, due).first()
    games = _read_post(visit, reader, reread) if reread else set()
    if thread and visit.may("read"):
        games |= _read_thread(visit, reader, thread)
    return games


def _interval(forum: Row[Any], quiet: timedelta) -> timedelta:
    """The wait between reads, which grows with the time since the thread last changed."""
    has_webhooks = forum.last_webhook_at and has_secret(forum.settings)
    usual = POLL_SECONDS * (_SLOWER_WITH_WEBHOOKS if has_webhooks else 1)
    lively = timedelta(seconds=forum.settings.get("poll_seconds", usual))
    return lively * min(max(1, quiet / _LIVELY_FOR), _SLOWEST_WHEN_QUIET)


def _read_thread(visit: Visit, reader: Reader, thread: Row[Any]) -> set[int]:
    started = visit.clock()
    # Unless its game is archived during the read.
    this_thread = update(Thread).where(Thread.id == thread.id, Thread.read_at.is_not(None))
    try:
        with unforeseen_as(ForumError):
            reading = reader.catch_up(thread.remote_id, thread.cursor, thread.linked_at)
    except CredentialsError:
        raise
    except ForumError as error:
        failures = thread.failures + 1
        wait = backoff(failures, error)
        with visit.failed(error, "read") as connection:
            connection.execute(
                this_thread.values(
                    failures=failures, problem=str(error), read_at=visit.clock() + wait
                )
            )
        return set()
    with visit.succeeded() as connection:
        wanted = select(Thread.wanted_at).where(Thread.id == thread.id)
        wanted_at = connection.scalar(wanted.with_for_update(key_share=True))
        connection.execute(
            this_thread.values(_progress(visit, thread, reading, started, wanted_at))
        )
        forget_posted(connection, thread, reading.replies)
        return inbox.store(connection, visit.forum.id, reading.deliveries, "read", visit.clock())


def _progress(
    visit: Visit, thread: Row[Any], reading: Reading, started: datetime, wanted_at: datetime | None
) -> dict[str, Any]:
    now = visit.clock()
    changed = reading.deliveries and reading.cursor != thread.cursor
    active_at = now if changed else thread.active_at or thread.linked_at
    finished = reading.complete and (wanted_at is None or wanted_at <= started)
    return {
        "cursor": dict(reading.cursor),
        # A post made while the pages were being fetched may have been missed.
        "caught_up_to": started if reading.complete else thread.caught_up_to,
        "active_at": active_at,
        "wanted_at": None if finished else wanted_at,
        "read_at": now + _interval(visit.forum, now - active_at) if finished else now,
        "failures": 0,
        "problem": None,
    }


def _read_post(visit: Visit, reader: Reader, reread: Row[Any]) -> set[int]:
    done = delete(Reread).where(Reread.id == reread.id)
    try:
        with unforeseen_as(ForumError):
            delivery = reader.reread(reread.thread, reread.post)
    except CredentialsError:
        raise
    except ForumError as error:
        failures = reread.failures + 1
        again = (
            update(Reread)
            .where(Reread.id == reread.id)
            .values(failures=failures, due_at=visit.clock() + backoff(failures, error))
        )
        if failures == _MOST_REREAD_FAILURES:
            log.warning("Gave up rereading post %r on %s. %s", reread.post, visit.forum.name, error)
        # One unreadable post says nothing about the forum's health; a request for a pause does.
        pause = error.retry_after or isinstance(error, FloodError)
        with visit.failed(error, "read") if pause else visit.write() as connection:
            connection.execute(again if failures < _MOST_REREAD_FAILURES else done)
        return set()
    with visit.succeeded() as connection:
        connection.execute(done)
        return inbox.store(connection, visit.forum.id, [delivery], "read", visit.clock())
