"""Threads that work on many games or forums side by side, and on each one step at a time."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from service.store.database import UNAVAILABLE, cause_of

log = logging.getLogger(__name__)

_PAUSE_AFTER_ERROR_SECONDS = 1

type Step = Callable[[list[int]], Collection[int]]
"""Works on some keys, and gives those that have more to do."""


class Lanes:
    """Repeats the step for each woken key until it is done. Keys take turns, up to `together` in
    one step. Those of a step that failed go alone, so that one key can't hold up the others."""

    def __init__(self, name: str, step: Step, threads: int, together: int = 1) -> None:
        self._name = name
        self._step = step
        self._together = together
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._lock = threading.Lock()
        self._closed = False
        self._queued: deque[list[int]] = deque()
        self._woken_again: dict[int, bool] = {}  # every key that is queued or running
        self._running_since: dict[int, float] = {}
        self._suspects: set[int] = set()
        self._failed_at: dict[int, float] = {}

    @property
    def busy(self) -> bool:
        return bool(self._woken_again)

    def longest_step(self) -> float:
        """How many seconds the oldest unfinished step has taken."""
        with self._lock:
            return monotonic() - min(self._running_since.values(), default=monotonic())

    def wake(self, keys: Iterable[int]) -> None:
        with self._lock:
            for key in keys:
                if key in self._woken_again:
                    self._woken_again[key] = True
                elif not self._closed and not self._just_failed(key):
                    self._woken_again[key] = False
                    self._enqueue(key)

    def close(self) -> None:
        """Finishes the steps that have begun, and begins no more."""
        with self._lock:
            self._closed = True
        self._pool.shutdown(cancel_futures=True)

    def _just_failed(self, key: int) -> bool:
        failed_at = self._failed_at.get(key)
        return failed_at is not None and monotonic() < failed_at + _PAUSE_AFTER_ERROR_SECONDS

    def _enqueue(self, key: int) -> None:
        last = self._queued[-1] if self._queued else []
        if 0 < len(last) < self._together and self._suspects.isdisjoint((key, *last)):
            last.append(key)
        else:
            self._queued.append([key])
            self._pool.submit(self._run_next)

    def _run_next(self) -> None:
        with self._lock:
            keys = self._queued.popleft()
            self._woken_again |= dict.fromkeys(keys, False)
            self._running_since[keys[0]] = monotonic()
        unfinished = self._try_step(keys)
        with self._lock:
            del self._running_since[keys[0]]
            again = [key for key in keys if self._woken_again.pop(key) or key in unfinished]
        self.wake(again)

    def _try_step(self, keys: list[int]) -> Collection[int]:
        first, *others = keys
        try:
            unfinished = self._step(keys)
        except Exception as error:
            self._suspects.update(keys)
            if others:
                return keys
            if first not in self._failed_at:
                report(f"Work on {self._name} {first}", error)
            self._failed_at[first] = monotonic()
            return ()
        self._suspects.discard(first)
        self._failed_at.pop(first, None)
        return unfinished


def report(work: str, error: Exception) -> None:
    """Logs a failure that will be retried: an outage in a line, a fault with its traceback."""
    if isinstance(error, UNAVAILABLE):
        log.error("%s waits for the database: %s.", work, cause_of(error))
    else:
        log.error("%s failed, and will be tried again.", work, exc_info=error)
