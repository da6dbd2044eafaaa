"""Trying a connection one step at a time."""

import time
from collections.abc import Callable, Iterable, Iterator

from webhooks.connector import Check, FloodError, ForumError

# Its name, what it tries, and advice to follow the error's own words if that fails.
type Step = tuple[str, Callable[[], object], str]

ADDRESS_ADVICE = "Check the forum's address."
THREAD_ADVICE = "Check the thread's number, and that the bot's account may see it."
_LONGEST_WAIT_SECONDS = 15


def run_checks(vital: Iterable[Step], *branches: Iterable[Step]) -> Iterator[Check]:
    """Each step rests on those before it. The branches rest on the vital steps alone."""
    for steps in (vital, *branches):
        for step in steps:
            yield (check := try_step(step, vital=steps is vital))
            if check.fix and check.vital:
                return
            if check.fix:
                break


def try_step(step: Step, *, vital: bool = False) -> Check:
    name, attempt, advice = step
    try:
        _patiently(attempt)
    except ForumError as error:
        return Check(name, f"{error} {advice}".strip(), vital)
    return Check(name)


def _patiently(attempt: Callable[[], object]) -> None:
    """A short flood wait is no fault: SMF sets one if the service has only just signed in."""
    try:
        attempt()
    except FloodError as error:
        if not error.retry_after or error.retry_after > _LONGEST_WAIT_SECONDS:
            raise
        time.sleep(error.retry_after)
        attempt()
