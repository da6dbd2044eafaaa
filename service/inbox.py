"""The one door by which posts reach the referee."""

import re
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import Connection, bindparam, insert, select

from service.store.database import Database
from service.store.models.forums import Arrival, Forum, Thread
from webhooks.connector import Delivery

# JSON can carry both a NUL and half an emoji, and a database can store neither.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_COPIED = (
    Arrival.origin,
    Arrival.kind,
    Arrival.post,
    Arrival.author,
    Arrival.author_name,
    Arrival.text,
    Arrival.created_at,
    Arrival.revised_at,
    Arrival.received_at,
)
_STORE_IF_WATCHED = (
    insert(Arrival.metadata.tables["inbox"])
    .from_select(
        [Arrival.game_id, Arrival.thread_id, *_COPIED],
        select(Thread.game_id, Thread.id, *(bindparam(c.key, type_=c.type) for c in _COPIED))
        .join(Forum)
        .where(
            Thread.forum_id == bindparam("forum"),
            Thread.remote_id == bindparam("thread"),
            Forum.bot.is_distinct_from(bindparam("author")),
        ),
    )
    .returning(Arrival.__table__.c.game_id)
)


def accept(
    database: Database, forum_id: int, deliveries: Iterable[Delivery], origin: str, now: datetime
) -> set[int]:
    """Commits the deliveries, and gives the ids of the games that now have work."""
    with database.write() as connection:
        return store(connection, forum_id, deliveries, origin, now)


def store(
    connection: Connection,
    forum_id: int,
    deliveries: Iterable[Delivery],
    origin: str,
    now: datetime,
) -> set[int]:
    """`accept`, in the caller's transaction. Drops unwatched threads' posts and the bot's own."""
    games: set[int] = set()
    for delivery in deliveries:
        values = {
            "forum": forum_id,
            "thread": _storable(delivery.thread),
            "origin": origin,
            "kind": delivery.kind,
            "post": _storable(delivery.post),
            "author": _storable(delivery.author),
            "author_name": _storable(delivery.author_name),
            "text": _storable(delivery.text),
            "created_at": delivery.created_at,
            "revised_at": delivery.revised_at,
            "received_at": now,
        }
        games.update(connection.scalars(_STORE_IF_WATCHED, values))
    return games


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
