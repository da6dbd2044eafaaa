"""Delivering parcels: each until the forum has it, and none twice."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, exists, select, update

from service.outbox.sealing import seal_waiting
from service.store.models.forums import Parcel
from service.visits import Visit, backoff, unforeseen_as
from webhooks.connector import (
    Connector,
    CredentialsError,
    FloodError,
    ForumError,
    Message,
    OutcomeUnknownError,
    Reader,
    RefusedError,
)

log = logging.getLogger(__name__)

SUBJECT = "A message from the referee"
_BATCH = 50
_LONGEST_BATCH = timedelta(milliseconds=100)
_LONGEST_STAY = timedelta(seconds=1)
_SETTLING = timedelta(seconds=3)

_DUE = (
    select(Parcel)
    .where(Parcel.forum_id == bindparam("forum"), Parcel.due_at <= bindparam("now"))
    .order_by(Parcel.due_at, Parcel.id)
    .limit(_BATCH)
)
_REMOVE = delete(Parcel).where(Parcel.id.in_(bindparam("ids", expanding=True)))


class _Failure(NamedTuple):
    parcel: Row[Any]
    error: ForumError
    started: datetime | None
    """Given where a second attempt could make a second post."""


def deliver(
    visit: Visit, connector: Connector, reader: Reader | None, stopping: Callable[[], bool]
) -> None:
    """Sends what is due, for a while or until a failure. Lets a CredentialsError through."""
    leave_at = visit.clock() + _LONGEST_STAY
    with visit.write() as connection:
        parcels = _next_batch(connection, visit)
    while parcels and not stopping():
        sent, failure = _send_batch(visit, connector, reader, parcels, stopping)
        parcels = []
        # A crash before this is harmless: a webhook repeats its id, and any other is in doubt.
        if sent:
            with visit.succeeded() as connection:
                connection.execute(_REMOVE, {"ids": sent})
                if not failure and visit.clock() < leave_at:
                    parcels = _next_batch(connection, visit)
        if failure:
            _note_failure(visit, failure)


def forget_posted(connection: Connection, thread: Row[Any], replies: Sequence[str]) -> None:
    """Drops the refused parcels that the thread shows after all, as it does once a moderator has
    approved them."""
    refused = select(Parcel.id, Parcel.marker).where(
        _refused_by(thread.forum_id), Parcel.thread == thread.remote_id
    )
    shown = "\n".join(replies)
    if posted := [parcel.id for parcel in connection.execute(refused) if parcel.marker in shown]:
        connection.execute(_REMOVE, {"ids": posted})


def _refused_by(forum_id: int) -> ColumnElement[bool]:
    return (Parcel.forum_id == forum_id) & Parcel.due_at.is_(None)


def _next_batch(connection: Connection, visit: Visit) -> Sequence[Row[Any]]:
    now = visit.clock()
    seal_waiting(connection, visit.forum, now)
    return connection.execute(_DUE, {"forum": visit.forum.id, "now": now}).all()


def _send_batch(
    visit: Visit,
    connector: Connector,
    reader: Reader | None,
    parcels: Sequence[Row[Any]],
    stopping: Callable[[], bool],
) -> tuple[list[int], _Failure | None]:
    """The ids of those that were sent, and the failure that ended the batch, if one did."""
    sent: list[int] = []
    end_at = visit.clock() + _LONGEST_BATCH
    for parcel in parcels:
        started = visit.clock()
        if sent and (stopping() or started > end_at):
            break
        try:
            _attempt(visit, connector, reader, parcel)
        except ForumError as error:
            return sent, _Failure(parcel, error, started if reader else None)
        sent.append(parcel.id)
    return sent, None


def _attempt(visit: Visit, connector: Connector, reader: Reader | None, parcel: Row[Any]) -> None:
    message = Message(
        marker=parcel.marker,
        text=parcel.text,
        created_at=parcel.created_at,
        thread=parcel.thread,
        in_reply_to=parcel.in_reply_to,
        to=parcel.recipient,
        subject=SUBJECT,
    )
    if reader:
        # Recorded first, so that a crash leaves the same doubt as a dropped line.
        _set(visit, parcel, in_doubt=True)
    with unforeseen_as(OutcomeUnknownError):
        if not (reader and parcel.in_doubt and reader.was_sent(message)):
            connector.send(message)


def _note_failure(visit: Visit, failure: _Failure) -> None:
    parcel, error, started = failure
    if isinstance(error, CredentialsError):
        _set(visit, parcel, in_doubt=parcel.in_doubt)
        raise error
    if isinstance(error, RefusedError):
        _set_aside(visit, parcel, str(error))
    else:
        _postpone(visit, parcel, error, started)


def _set_aside(visit: Visit, parcel: Row[Any], problem: str) -> None:
    alike = exists().where(_refused_by(visit.forum.id), Parcel.problem == problem)
    with visit.database.read() as connection:
        is_reported = connection.scalar(select(alike))
    _set(visit, parcel, due_at=None, problem=problem)
    if not is_reported:
        log.error("Forum %s did not post a reply, which is kept. %s", visit.forum.name, problem)


def _postpone(visit: Visit, parcel: Row[Any], error: ForumError, started: datetime | None) -> None:
    now = visit.clock()
    unknown = isinstance(error, OutcomeUnknownError)
    wait = backoff(parcel.failures + 1, error)
    # The forum may still be at work on it, and the slower it was, the longer that may last.
    settling = max(_SETTLING, 2 * (now - started)) if unknown and started else timedelta()
    flood_wait = isinstance(error, FloodError) and error.retry_after
    with visit.failed(error, "send", rest=settling) as connection:
        connection.execute(
            update(Parcel)
            .where(Parcel.id == parcel.id)
            .values(
                in_doubt=parcel.in_doubt or unknown,
                failures=parcel.failures + (0 if flood_wait else 1),
                problem=str(error),
            )
        )
        connection.execute(
            update(Parcel)
            .where(
                Parcel.game_id == parcel.game_id,
                Parcel.thread == parcel.thread,
                Parcel.recipient == parcel.recipient,
                Parcel.due_at < now + wait,
            )
            .values(due_at=now + wait)
        )


def _set(visit: Visit, parcel: Row[Any], **columns: object) -> None:
    with visit.write() as connection:
        connection.execute(update(Parcel).where(Parcel.id == parcel.id).values(columns))
