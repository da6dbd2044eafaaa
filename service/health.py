"""Whether work is getting done, in a form that any process can see."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects import postgresql, sqlite

from service.store.models.forums import Arrival, Pulse

STALLED_AFTER = timedelta(seconds=30)


def beat(connection: Connection, now: datetime) -> None:
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    pulse = insert(Pulse).values(id=1, at=now)
    connection.execute(pulse.on_conflict_do_update(index_elements=["id"], set_={"at": now}))


def last_beat(connection: Connection) -> datetime | None:
    return connection.scalar(select(Pulse.at))


def lag(connection: Connection, now: datetime) -> timedelta:
    """How long the oldest post in the inbox has waited for its ruling."""
    oldest = select(func.min(Arrival.id)).scalar_subquery()
    received_at = connection.scalar(select(Arrival.received_at).where(Arrival.id == oldest))
    return now - (received_at or now)
