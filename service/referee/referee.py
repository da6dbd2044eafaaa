"""The referee's transactions."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, exists, func, select, union_all
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from rules import KeyedDice
from service.clock import Clock
from service.referee.decisions import decide
from service.referee.queue import alert_gms
from service.referee.replies import Reply
from service.referee.sitting import DiceMaker, Sitting, lock_game
from service.referee.stream import MOST_EVENTS, Stream
from service.referee.wording import Decision
from service.store.database import UNAVAILABLE, Database
from service.store.models.forums import Arrival
from service.store.models.games import GameRow, TimerRow

logger = logging.getLogger(__name__)

_LONGEST_SHARED = timedelta(milliseconds=100)

_IN_PLAY = ~exists().where(GameRow.id == TimerRow.game_id, GameRow.archived)
# For a plain UNION, SQLite reads every timer in its game's order, and not just those that are due.
_DUE_GAMES = union_all(
    select(Arrival.game_id).distinct(),
    select(TimerRow.game_id).where(TimerRow.due <= bindparam("now"), ~TimerRow.asks_gm, _IN_PLAY),
)
_NEXT_DEADLINE = select(func.min(TimerRow.due)).where(TimerRow.due > bindparam("now"))


@dataclass(frozen=True, slots=True)
class Batch:
    """The events that one transaction ruled on."""

    forum_id: int
    posts: int
    is_last: bool


class _EventError(Exception):
    """Ruling failed at the event that this names, and the transaction was rolled back."""


def _is_the_databases_own(error: Exception) -> bool:
    """A row that it won't take is the fault of the event that made the row."""
    refused_a_row = isinstance(error, DataError | IntegrityError)
    return isinstance(error, (DBAPIError, *UNAVAILABLE)) and not refused_a_row


class Referee:
    """Safe from any number of threads and processes."""

    def __init__(self, database: Database, clock: Clock, dice: DiceMaker = KeyedDice) -> None:
        self._database = database
        self._clock = clock
        self._dice = dice

    def due_games(self) -> list[int]:
        """The games that have an arrival, or a timer that is due."""
        with self._database.read() as connection:
            return sorted(set(connection.scalars(_DUE_GAMES, {"now": self._clock()})))

    def next_deadline(self) -> datetime | None:
        """The first that is still to come. A game whose deadline has passed is in `due_games`."""
        with self._database.read() as connection:
            return connection.scalar(_NEXT_DEADLINE, {"now": self._clock()})

    def advance(self, game_id: int) -> Batch | None:
        """Rules on some of the game's arrivals and due timers, if there are any.

        It leaves a game that another process is ruling on to that process.
        """
        try:
            return self._rule(game_id, MOST_EVENTS, {})
        except _EventError:
            return self._rule_singly(game_id)

    def advance_together(self, game_ids: Sequence[int]) -> dict[int, Batch | None]:
        """Advances as many of the games as there is time for in one transaction, and so with one
        wait for the disk. A failure in any of them undoes it all: then `advance` each."""
        if len(game_ids) == 1:
            return {game_id: self.advance(game_id) for game_id in game_ids}
        batches = {}
        with self._database.write() as connection:
            end_at = self._clock() + _LONGEST_SHARED
            for game_id in game_ids:
                batches[game_id] = self._rule_within(connection, game_id, MOST_EVENTS, {})
                if self._clock() > end_at:
                    break
        return batches

    def finish(self, game_id: int) -> None:
        """Advances until nothing is left, for a caller who is about to show the result."""
        while self.advance(game_id):
            pass

    def decide(
        self, game_id: int, decision: Decision, by: str, as_of: datetime | None = None
    ) -> None:
        """Takes a decision that was not posted, and announces it in the thread.

        `by` names the GM in the ledger, and `as_of` is when the GM last saw the game. Raises
        RefusalError, having changed nothing, where it can't be taken or already has been.
        """
        with self._database.write() as connection:
            lock_game(connection, game_id)
            sitting = Sitting(connection, game_id, self._clock(), self._dice)
            reply = Reply(sitting)
            decide(sitting, decision, by, sitting.now, as_of or sitting.now, reply)
            reply.send()
            sitting.write()

    def _rule_singly(self, game_id: int) -> Batch | None:
        """Finds the event that spoiled a batch. This spares every other post a savepoint."""
        last = None
        for _ in range(MOST_EVENTS):
            try:
                if not (batch := self._rule(game_id, 1, {})):
                    break
                last = batch
            except _EventError as failure:
                event, error = failure.args
                logger.error("Game %s: setting aside %s.", game_id, event, exc_info=error)
                return self._rule(game_id, 1, {event: error})
        return last

    def _rule(self, game_id: int, most: int, failures: dict[object, Exception]) -> Batch | None:
        with self._database.write() as connection:
            return self._rule_within(connection, game_id, most, failures)

    def _rule_within(
        self, connection: Connection, game_id: int, most: int, failures: dict[object, Exception]
    ) -> Batch | None:
        if not lock_game(connection, game_id, wait=False):
            return None
        sitting = Sitting(connection, game_id, self._clock(), self._dice)
        stream = Stream(sitting, self._clock)
        try:
            ruled = stream.run(most, failures)
            alert_gms(sitting)
            sitting.write()
        except Exception as error:
            if stream.current is None or _is_the_databases_own(error):
                raise
            raise _EventError(stream.current, error) from error
        return Batch(sitting.game.forum_id, stream.posts, stream.is_drained) if ruled else None
