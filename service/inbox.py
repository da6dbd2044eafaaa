"""The one door by which posts reach the referee."""

import re
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from datetime import datetime

from sqlalchemy import Connection, bindparam, insert, select

from service.polling import follow_cue
from service.store.database import Database
from service.store.models.forums import Arrival, Forum, Thread
from webhooks.connector import Cue, Delivery

# JSON can carry both a NUL and half an emoji, and a database can store neither.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_COPIED = (
    Arrival.at,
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
    database: Database,
    forum_id: int,
    deliveries: Iterable[Delivery | Cue],
    origin: str,
    now: datetime,
) -> set[int]:
    """Commits the deliveries, and gives the ids of the games that now have work."""
    with database.write() as connection:
        return store(connection, forum_id, deliveries, origin, now)


class SharedCommits:
    """`accept` for many threads at once. Those that come during one commit share the next, so a
    rush of posts costs a slow disk few syncs."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._turn = threading.Lock()
        self._waiting: deque[tuple[Callable[[Connection], set[int]], Future[set[int]]]] = deque()

    def accept(
        self, forum_id: int, deliveries: Iterable[Delivery | Cue], origin: str, now: datetime
    ) -> set[int]:
        games: Future[set[int]] = Future()
        self._waiting.append((lambda into: store(into, forum_id, deliveries, origin, now), games))
        with self._turn:
            if not games.done():
                self._commit_waiting()
        return games.result()

    def _commit_waiting(self) -> None:
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            with self._database.write() as connection:
                results = [(games, work(connection)) for work, games in batch]
        except Exception as error:
            for _, games in batch:
                games.set_exception(error)
        else:
            for games, result in results:
                games.set_result(result)


def store(
    connection: Connection,
    forum_id: int,
    deliveries: Iterable[Delivery | Cue],
    origin: str,
    now: datetime,
) -> set[int]:
    """`accept`, in the caller's transaction. Drops unwatched threads' posts and the bot's own."""
    games: set[int] = set()
    for delivery in deliveries:
        if isinstance(delivery, Cue):
            follow_cue(connection, forum_id, delivery, now)
            continue
        dated = delivery.created_at if delivery.kind == "created" else delivery.revised_at
        values = {
            "forum": forum_id,
            "thread": _storable(delivery.thread),
            "at": min(dated or now, now),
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
