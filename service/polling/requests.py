"""What the referee and the inbox can ask of the poller."""

from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from service.store.models.forums import Reread, Thread
from webhooks.connector import Cue


def request_read(connection: Connection, thread_id: int, now: datetime) -> None:
    """Brings the thread's next read forward, unless it is backing off after a failure."""
    thread = update(Thread).where(Thread.id == thread_id)
    connection.execute(thread.values(wanted_at=now))
    connection.execute(thread.where(Thread.read_at > now, Thread.failures == 0).values(read_at=now))


def follow_cue(connection: Connection, forum_id: int, cue: Cue, now: datetime) -> None:
    """Reads the thread soon, if it is watched."""
    watched = select(Thread.id).where(Thread.forum_id == forum_id, Thread.remote_id == cue.thread)
    if thread_id := connection.scalar(watched):
        request_read(connection, thread_id, now)


def request_reread(connection: Connection, thread_id: int, post: str, now: datetime) -> None:
    """Asks for the post as it stands, which arrives in the inbox if its thread can be read."""
    thread = connection.execute(select(Thread).where(Thread.id == thread_id)).one()
    if thread.caught_up_to is not None:
        connection.execute(
            insert(Reread).values(
                forum_id=thread.forum_id, thread=thread.remote_id, post=post, due_at=now
            )
        )
