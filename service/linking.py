"""Reading a thread as it is linked, on a forum where that can't wait for the service to start."""

import time
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import Row, select, update

from service.clock import utc_now
from service.store.database import Database
from service.store.models.forums import Forum, Thread
from service.worker.envoy import Envoy
from webhooks.kinds import MERGING_KINDS

_PATIENCE = timedelta(seconds=15)
_BETWEEN_LOOKS_SECONDS = 0.1


def read_new_threads(database: Database, game_id: int) -> list[str]:
    """Reads them, or waits for the worker that is doing so. Gives those that are still unread."""
    envoy, give_up_at = Envoy(database, utc_now, sends=False), utc_now() + _PATIENCE
    while (unread := _unread(database, game_id)) and utc_now() < give_up_at:
        forum_id = unread[0].forum_id
        if envoy.visit(forum_id) is None:
            time.sleep(_BETWEEN_LOOKS_SECONDS)
        elif _leave_failure_to_worker(database, forum_id):
            break
    return [thread.remote_id for thread in _unread(database, game_id)]


def _unread(database: Database, game_id: int) -> Sequence[Row[int, str]]:
    threads = (
        select(Thread.forum_id, Thread.remote_id)
        .join(Forum)
        .where(Thread.game_id == game_id, Thread.cursor.is_(None), Forum.kind.in_(MERGING_KINDS))
    )
    with database.read() as connection:
        return connection.execute(threads).all()


def _leave_failure_to_worker(database: Database, forum_id: int) -> bool:
    """Whether the visit failed. If so, the service's log is still owed a report of that."""
    failing = update(Forum).where(Forum.id == forum_id, Forum.failures > 0)
    with database.write() as connection:
        return bool(connection.execute(failing.values(reported_at=None)).rowcount)
