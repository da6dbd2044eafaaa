"""Taking the badly formed parts out of a ruleset, so that the rest can still be checked."""

import copy
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rules.files import InvalidError, Problem, key
from rules.files.problems import KeyPath
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.vocabulary import split_signature

_MOST_ROUNDS = 6
_UNKNOWN_NAME = re.compile(r"called (\w+)|what (\w+) may be|takes (\w+), which|has (\w+) in it")
# It stands in for a broken step, so that the later steps keep their places, and so their lines.
_IDLE_STEP: dict[str, Any] = {"let": {}}


def mistakes_behind(
    data: Mapping[str, Any], problems: Iterable[Problem], check: Callable[[Ruleset], list[Problem]]
) -> list[Problem]:
    """What `check` finds once the parts with `problems` are gone, less the echoes of their loss."""
    mended, lost = copy.deepcopy(data), set[str]()
    for _ in range(_MOST_ROUNDS):
        for problem in problems:
            lost |= _take_out(mended, problem.path)
        try:
            ruleset = Ruleset(mended)
        except InvalidError as error:
            problems = error.problems
        else:
            return [each for each in check(ruleset) if not _is_echo(each, lost)]
    return []


def _is_echo(problem: Problem, lost: set[str]) -> bool:
    """A lost `hp` takes `hp_max` with it, and a lost `mod` takes `str_mod`."""
    if not (unknown := _UNKNOWN_NAME.search(problem.message)):
        return False
    name = key("".join(unknown.groups("")))
    return not lost.isdisjoint((name, *name.rsplit("_", 1)))


def _take_out(data: Any, path: KeyPath) -> set[str]:
    """Removes the deepest part of the path that exists. Returns the names lost with it."""
    holder: Any = None
    place: str | int = ""
    for step in path:
        if (found := _place_in(data, step)) is None:
            break
        holder, place, data = data, found, data[found]
    if isinstance(holder, list):
        holder[int(place)] = dict(_IDLE_STEP)
    elif holder:
        del holder[place]
    return _names_in({str(place): data})


def _place_in(data: object, step: str | int) -> str | int | None:
    if isinstance(data, dict):
        return next((name for name in data if key(name) == key(str(step))), None)
    fits = isinstance(data, list) and isinstance(step, int) and step < len(data)
    return step if fits else None


def _names_in(data: object) -> set[str]:
    """Every name that this part might have defined: its keys, and the words of its lists."""
    if isinstance(data, dict):
        names = {split_signature(key(name))[0] for name in data}
        return names.union(*map(_names_in, data.values()))
    if isinstance(data, list):
        words = {key(each) for each in data if isinstance(each, str)}
        return words.union(*map(_names_in, data))
    return set()
