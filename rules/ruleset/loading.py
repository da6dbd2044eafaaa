"""Finding a ruleset, joining it to the one that it extends, and reporting all its mistakes."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from rules.catalog import read_catalog
from rules.examples import try_catalog_sheets
from rules.files import InvalidError, Problem, Source, key, suggest
from rules.files.problems import KeyPath
from rules.ruleset.checking import Checker
from rules.ruleset.extending import attributed, extend, slips
from rules.ruleset.mending import mistakes_behind
from rules.ruleset.ruleset import Ruleset

_SYSTEMS = files("rules") / "systems"
BUILT_IN = tuple(sorted(each.name.removesuffix(".yaml") for each in _SYSTEMS.iterdir()))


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
    own = {key(section): content for section, content in data.items()}
    if (typed := own.pop("extends", None)) is None:
        return _sound(data)
    if not (parent := _built_in_name(str(typed))):
        raise _no_such_ruleset(str(typed), ("extends",))
    problems = list(slips(_built_in(parent), own))
    try:
        ruleset = _sound(extend(_built_in(parent).data, own))
    except InvalidError as error:
        problems += (attributed(each, own, parent) for each in error.problems)
    if problems:
        raise InvalidError(problems)
    return ruleset


def _sound(data: Mapping[str, Any]) -> Ruleset:
    try:
        ruleset = Ruleset(data)
    except InvalidError as error:
        hidden = mistakes_behind(data, error.problems, _problems)
        raise InvalidError([*error.problems, *hidden]) from error
    if problems := _problems(ruleset):
        raise InvalidError(problems)
    try_catalog_sheets(ruleset)
    return ruleset


def _problems(ruleset: Ruleset) -> list[Problem]:
    problems = Checker(ruleset, ruleset.vocabulary.fields).everything()
    try:
        read_catalog(ruleset, {})
    except InvalidError as error:
        problems += error.problems
    return list(dict.fromkeys(problems))
