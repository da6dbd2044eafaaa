"""Everything that happens after a post is stored: rulings, timers, replies and polls."""

import logging
from collections.abc import Callable, Iterable
from datetime import UTC, timedelta
from time import monotonic, sleep
from typing import Self

from apscheduler.schedulers.background import BackgroundScheduler

from service import health
from service.clock import Clock, utc_now
from service.referee import Referee
from service.retrying import hasten
from service.store.database import Database
from service.worker.envoy import LEASE, Envoy
from service.worker.lanes import Lanes, report

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 0.25
_PULSE_SECONDS = 5
_GAME_THREADS = 4
# PostgreSQL's writers share their waits for the disk unasked.
_GAMES_IN_A_SQLITE_COMMIT = 50
# These threads only wait on the network, and one is started only when all the others are busy.
_FORUM_THREADS = 64
_LULL_SECONDS = 0.006
_LONGEST_LINGER_SECONDS = 0.06
_NOTABLE_LAG = timedelta(seconds=5)
_BETWEEN_LAG_REPORTS = timedelta(minutes=1)


class Worker:
    """Runs in the background for as long as its `with` block. Any number may share a database.

    Sweeps find the work that another process left or that the clock made due. Work that arises in
    this process starts at once.
    """

    def __init__(self, database: Database, clock: Clock = utc_now) -> None:
        self._database = database
        self._clock = clock
        self._just_started = True
        self._stopping = False
        self._referee = Referee(database, clock)
        self._envoy = Envoy(database, clock, lambda: self._stopping)
        together = _GAMES_IN_A_SQLITE_COMMIT if database.is_sqlite else 1
        self._games = Lanes("game", self._advance, _GAME_THREADS, together)
        self._forums = Lanes("forum", self._visit, _FORUM_THREADS)
        self._scheduler = BackgroundScheduler(timezone=UTC)
        self._failing: set[str] = set()
        self._swept_at = monotonic()
        self._woken_at = 0.0
        self._next_lag_report = clock()

    def __enter__(self) -> Self:
        self._every(_SWEEP_SECONDS, "The sweep", self._sweep)
        self._every(LEASE.total_seconds() / 4, "Renewing leases", self._renew_leases)
        self._every(_PULSE_SECONDS, "The health check", self._check_health)
        self._scheduler.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stopping = True
        self._games.close()
        # The scheduler goes last, because a slow send still needs its lease renewed.
        self._forums.close()
        self._scheduler.shutdown()

    def wake(self, game_ids: Iterable[int]) -> None:
        self._woken_at = monotonic()
        self._games.wake(game_ids)

    def _advance(self, game_ids: list[int]) -> set[int]:
        reached = self._referee.advance_together(game_ids)
        batches = [batch for batch in reached.values() if batch]
        self._forums.wake({batch.forum_id for batch in batches})
        done = {game_id for game_id, batch in reached.items() if not batch or batch.is_last}
        unfinished = set(game_ids) - done
        if not unfinished and any(batch.posts > 1 for batch in batches):
            self._linger()
        return unfinished

    def _linger(self) -> None:
        """While posts pour in, lets a fuller batch gather, which costs much less for each."""
        began = monotonic()
        while monotonic() < min(
            max(began, self._woken_at) + _LULL_SECONDS, began + _LONGEST_LINGER_SECONDS
        ):
            sleep(_LULL_SECONDS / 4)

    def _visit(self, forum_ids: list[int]) -> list[int]:
        (forum_id,) = forum_ids
        games = self._envoy.visit(forum_id)
        self._games.wake(games or ())
        return [] if games is None else forum_ids

    def _sweep(self) -> None:
        if self._just_started:
            # A restart is often the cure for a failure, and webhooks sent meanwhile may be lost.
            with self._database.write() as connection:
                hasten(connection, self._clock())
            self._just_started = False
        self._games.wake(self._referee.due_games())
        self._forums.wake(self._envoy.due_forums())
        self._swept_at = monotonic()

    def _renew_leases(self) -> None:
        if self._forums.busy:
            self._envoy.renew_leases()

    def _check_health(self) -> None:
        stuck_for = max(monotonic() - self._swept_at, self._games.longest_step())
        if stuck_for > health.STALLED_AFTER.total_seconds():
            log.error("The worker has been stuck for %.0f s.", stuck_for)
            return
        now = self._clock()
        with self._database.write() as connection:
            health.beat(connection, now)
            lag = health.lag(connection, now)
        if lag > _NOTABLE_LAG and now >= self._next_lag_report:
            self._next_lag_report = now + _BETWEEN_LAG_REPORTS
            log.warning("Lag: the oldest post has waited %.0f s.", lag.total_seconds())

    def _every(self, seconds: float, name: str, job: Callable[[], None]) -> None:
        self._scheduler.add_job(
            self._run,
            "interval",
            (name, job),
            seconds=seconds,
            next_run_time=utc_now(),
            coalesce=True,
            misfire_grace_time=None,
        )

    def _run(self, name: str, job: Callable[[], None]) -> None:
        """Logs the first failure of a job and its recovery, not every attempt between."""
        try:
            job()
        except Exception as error:
            if name not in self._failing:
                self._failing.add(name)
                report(name, error)
        else:
            if name in self._failing:
                self._failing.remove(name)
                log.info("%s is working again.", name)
