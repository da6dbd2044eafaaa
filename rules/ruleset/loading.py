"""Finding a ruleset, joining it to the one that it extends, and reporting all its mistakes."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from rules.catalog import read_catalog
from rules.files import InvalidError, Problem, Source, key, suggest
from rules.files.problems import KeyPath
from rules.ruleset.checking import Checker
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.vocabulary import split_signature

_SYSTEMS = files("rules") / "systems"
BUILT_IN = tuple(sorted(each.name.removesuffix(".yaml") for each in _SYSTEMS.iterdir()))
_MOST_MENDING_ROUNDS = 6


def built_in_text(name: str) -> str:
    return (_SYSTEMS / f"{name}.yaml").read_text(encoding="utf-8")


def load_ruleset(reference: str | Mapping[str, Any], folder: Path | None) -> Ruleset:
    """A built-in ruleset, a file relative to `folder`, or one written into a game file.

    With no folder, no file is read. Mistakes in a ruleset's own file raise FileError; others
    raise InvalidError at a game file's `ruleset`.
    """
    try:
        if not isinstance(reference, str):
            return _checked(reference)
        if name := _built_in_name(reference):
            return _built_in(name)
        if folder is None or not (folder / reference).is_file():
            raise _no_such_ruleset(reference, (), "" if folder is None else " or file")
    except InvalidError as error:
        raise InvalidError(
            Problem(("ruleset", *problem.path), problem.message) for problem in error.problems
        ) from error
    return read_ruleset(Source.read(folder / reference))


def read_ruleset(source: Source) -> Ruleset:
    with source.blame():
        return _checked(source.data)


@cache
def _built_in(name: str) -> Ruleset:
    return Ruleset(Source.from_text(built_in_text(name), name).data)


def _built_in_name(typed: str) -> str | None:
    return next((name for name in BUILT_IN if key(name) == key(typed)), None)


def _no_such_ruleset(typed: str, path: KeyPath, or_else: str = "") -> InvalidError:
    hint = suggest(typed, BUILT_IN) or f" The built-in ones are: {', '.join(BUILT_IN)}."
    return InvalidError(
        [Problem(path, f"There is no built-in ruleset{or_else} called {typed}.{hint}")]
    )


def _checked(data: object) -> Ruleset:
    if not isinstance(data, dict) or not data:
        raise InvalidError([Problem((), "A ruleset is a set of keys, such as stats and actions.")])
    data = _extended(data)
    try:
        ruleset = Ruleset(data)
    except InvalidError as error:
        raise InvalidError([*error.problems, *_behind(data, error.problems)]) from error
    if problems := _problems(ruleset):
        raise InvalidError(problems)
    return ruleset


def _problems(ruleset: Ruleset) -> list[Problem]:
    problems = Checker(ruleset, ruleset.vocabulary.fields).everything()
    try:
        read_catalog(ruleset, {})
    except InvalidError as error:
        problems += [problem for problem in error.problems if problem not in problems]
    return problems


def _behind(data: dict[str, Any], problems: tuple[Problem, ...]) -> list[Problem]:
    """The wrong names that badly formed parts would hide, found with those parts taken out."""
    mended, broken = copy.deepcopy(data), set[str]()
    for _ in range(_MOST_MENDING_ROUNDS):
        for problem in problems:
            broken.update(_take_out(mended, problem.path))
        try:
            found = _problems(Ruleset(mended))
        except InvalidError as error:
            problems = error.problems
        else:
            return [
                each for each in found if broken.isdisjoint(each.message.replace(".", " ").split())
            ]
    return []


def _take_out(data: Any, path: KeyPath) -> set[str]:
    """Removes the deepest part of the path that exists. Returns the names lost with it."""
    holder, place = None, path[0] if path else ""
    for step in path:
        if isinstance(data, dict):
            step = next((name for name in data if key(name) == key(str(step))), "")
        with suppress(LookupError, TypeError):
            if not isinstance(data, str):
                holder, place, data = data, step, data[step]
                continue
        break
    if isinstance(holder, list):
        holder[int(place)] = {"let": {}}  # The later steps keep their places, and so their lines.
    elif holder:
        del holder[place]
    return {split_signature(key(str(place)))[0], *_keys_within(data)}


def _keys_within(data: Any) -> set[str]:
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    own = {split_signature(key(name))[0] for name in data} if isinstance(data, dict) else set()
    return own.union(*map(_keys_within, parts))


def _extended(data: dict[str, Any]) -> dict[str, Any]:
    own = {key(section): content for section, content in data.items()}
    if (parent := own.pop("extends", None)) is None:
        return data
    if not (name := _built_in_name(str(parent))):
        raise _no_such_ruleset(str(parent), ("extends",))
    # The parent's examples show its own rules, which these may have changed.
    inherited = {**_built_in(name).data, "examples": None}
    merged: dict[str, Any] = _merged(inherited, own, depth=3)
    return merged


def _merged(parent: Any, own: Any, depth: int) -> Any:
    """Sections, their entries and those entries' keys merge by name. `remove` drops one."""
    if not (depth and isinstance(parent, dict)) or own is None:
        return parent if own is None and depth > 1 else own
    if not isinstance(own, dict):
        long_form = next(
            (word for word in ("value", "default", "max", "amount") if word in parent), None
        )
        return {**parent, long_form: own} if long_form and depth == 1 else own
    merged = dict(parent)
    spelt = {split_signature(key(name))[0]: name for name in parent}
    for name, value in own.items():
        old = spelt.get(split_signature(key(name))[0], name)
        inherited = merged.get(old)
        if value == "remove" or "(" in name:
            merged.pop(old, None)
        if value != "remove":
            merged[name if "(" in name else old] = _merged(inherited, value, depth - 1)
    return merged
