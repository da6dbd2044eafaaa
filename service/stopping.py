"""Keeping the main thread awake for SIGTERM and Ctrl+C."""

import threading
import time

_NAP_SECONDS = 0.2


def doze_until(stop: threading.Event) -> None:
    """For an event that a signal handler sets, and which `Event.wait` can miss for good.

    The system may give a signal to any thread, but Python runs the handler only once the main one
    wakes. `wait` also takes a lock, on which the handler's `set` would hang.
    """
    while not stop.is_set():
        time.sleep(_NAP_SECONDS)
