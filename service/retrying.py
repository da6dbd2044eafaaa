"""Cutting a backoff short, when there is reason to think that its cause is gone."""

from datetime import datetime

from sqlalchemy import Connection, update

from service.store.models.forums import Forum, Parcel, Thread


def hasten(connection: Connection, moment: datetime, forum_id: int | None = None) -> None:
    """Makes every read and retry due by `moment`. A pause that the forum asked for still holds."""
    for model, due in ((Parcel, Parcel.due_at), (Thread, Thread.read_at)):
        late = update(model).where(due > moment).values({due: moment})
        connection.execute(late if forum_id is None else late.where(model.forum_id == forum_id))


def resume_forum(connection: Connection, forum_id: int, now: datetime) -> None:
    """Tries the forum again, even with credentials that it has rejected."""
    connection.execute(update(Forum).where(Forum.id == forum_id).values(rejected=None))
    hasten(connection, now, forum_id)


def retry_refused(connection: Connection, forum_id: int, now: datetime) -> int:
    """Puts the replies that the forum refused back in line, and says how many there were."""
    refused = update(Parcel).where(Parcel.forum_id == forum_id, Parcel.due_at.is_(None))
    return connection.execute(refused.values(due_at=now)).rowcount
