"""Threads that work on many games or forums side by side, and on each one step at a time."""

import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from service.store.database import UNAVAILABLE, cause_of

log = logging.getLogger(__name__)

_PAUSE_AFTER_ERROR_SECONDS = 1


class Lanes:
    """Repeats `step(key)` for each woken key until it returns False. Keys take turns."""

    def __init__(self, name: str, step: Callable[[int], bool], threads: int) -> None:
        self._name = name
        self._step = step
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._lock = threading.Lock()
        self._closed = False
        self._woken_again: dict[int, bool] = {}  # every key that is queued or running
        self._running_since: dict[int, float] = {}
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
                    self._pool.submit(self._run, key)

    def close(self) -> None:
        """Finishes the steps that have begun, and begins no more."""
        with self._lock:
            self._closed = True
        self._pool.shutdown(cancel_futures=True)

    def _just_failed(self, key: int) -> bool:
        failed_at = self._failed_at.get(key)
        return failed_at is not None and monotonic() < failed_at + _PAUSE_AFTER_ERROR_SECONDS

    def _run(self, key: int) -> None:
        with self._lock:
            self._woken_again[key] = False
            self._running_since[key] = monotonic()
        more = self._try_step(key)
        with self._lock:
            del self._running_since[key]
            more |= self._woken_again.pop(key)
        if more:
            self.wake([key])

    def _try_step(self, key: int) -> bool:
        try:
            more = self._step(key)
        except Exception as error:
            if key not in self._failed_at:
                report(f"Work on {self._name} {key}", error)
            self._failed_at[key] = monotonic()
            return False
        self._failed_at.pop(key, None)
        return more


def report(work: str, error: Exception) -> None:
    """Logs a failure that will be retried: an outage in a line, a fault with its traceback."""
    if isinstance(error, UNAVAILABLE):
        log.error("%s waits for the database: %s.", work, cause_of(error))
    else:
        log.error("%s failed, and will be tried again.", work, exc_info=error)
