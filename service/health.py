"""Whether work is getting done, in a form that any process can see."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, func, select

from service.store.database import count_where, upsert
from service.store.models.forums import Arrival, Forum, Letter, Parcel, Pulse, Thread
from service.store.models.games import GameRow

STALLED_AFTER = timedelta(seconds=30)
_MOST_LISTED = 20


def beat(connection: Connection, now: datetime) -> None:
    pulse = upsert(connection, Pulse).values(id=1, at=now)
    connection.execute(pulse.on_conflict_do_update(index_elements=["id"], set_={"at": now}))


def last_beat(connection: Connection) -> datetime | None:
    return connection.scalar(select(Pulse.at))


def silence(connection: Connection, started_at: datetime, now: datetime) -> timedelta:
    """A worker that starts beside this process gets as long as any other to show itself."""
    return now - max(started_at, last_beat(connection) or started_at)


def lag(connection: Connection, now: datetime) -> timedelta:
    """How long the oldest post in the inbox has waited for its ruling."""
    oldest = select(func.min(Arrival.id)).scalar_subquery()
    received_at = connection.scalar(select(Arrival.received_at).where(Arrival.id == oldest))
    return now - (received_at or now)


def forum_health(connection: Connection) -> list[Row[Any]]:
    """A row for each forum, with none of its settings or credentials."""
    parcels = Parcel.forum_id == Forum.id
    unsealed = count_where(Letter.forum_id == Forum.id)
    summary = select(
        *(Forum.id, Forum.name, Forum.kind, Forum.problem, Forum.failing_since),
        *(Forum.last_contact_at, Forum.last_webhook_at, Forum.last_bad_webhook_at),
        count_where(GameRow.forum_id == Forum.id).label("games"),
        (unsealed + count_where(parcels, Parcel.due_at.is_not(None))).label("waiting"),
        count_where(parcels, Parcel.due_at.is_(None)).label("refused"),
    )
    return list(connection.execute(summary.order_by(func.lower(Forum.name))))


def troubled_replies(connection: Connection) -> list[Row[Any]]:
    """The oldest of those that a forum has refused, or that have failed so far."""
    troubled = (
        select(Parcel.forum_id, Parcel.thread, Parcel.problem, Parcel.created_at, Parcel.due_at)
        .add_columns(GameRow.name.label("game"))
        .join(GameRow, GameRow.id == Parcel.game_id)
        .where(Parcel.due_at.is_(None) | (Parcel.failures > 0))
    )
    return list(connection.execute(troubled.order_by(Parcel.id).limit(_MOST_LISTED)))


def unread_threads(connection: Connection) -> list[Row[Any]]:
    failing = select(Thread.forum_id, Thread.remote_id, Thread.problem, GameRow.name.label("game"))
    failing = failing.join(GameRow).where(Thread.failures > 0)
    return list(connection.execute(failing.order_by(Thread.id).limit(_MOST_LISTED)))
