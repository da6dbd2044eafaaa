"""Trying a connection one step at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from webhooks.connector import Check, ForumError

# Its name, what it tries, and advice to follow the error's own words if that fails.
Step: TypeAlias = tuple[str, Callable[[], object], str]


def run_checks(steps: Iterable[Step]) -> Iterator[Check]:
    for name, attempt, advice in steps:
        try:
            attempt()
        except ForumError as error:
            yield Check(name, f"{error} {advice}".strip())
            return
        yield Check(name)
