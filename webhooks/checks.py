"""Trying a connection one step at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from webhooks.connector import Check, ForumError

# Its name, what it tries, and advice to follow the error's own words if that fails.
Step: TypeAlias = tuple[str, Callable[[], object], str]


def run_checks(steps: Iterable[Step], *extras: Step) -> Iterator[Check]:
    """Each step rests on those before it. Nothing rests on an extra."""
    for step in steps:
        yield (check := _try(step, vital=True))
        if check.fix:
            return
    for step in extras:
        yield _try(step, vital=False)


def _try(step: Step, vital: bool) -> Check:
    name, attempt, advice = step
    try:
        attempt()
    except ForumError as error:
        return Check(name, f"{error} {advice}".strip(), vital)
    return Check(name)
