"""Pydantic's validation errors in a writer's words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.files.locations import Location, locate
from rules.files.names import key, nearest, suggest
from rules.files.problems import InvalidError, KeyPath, Problem

_TEXT = "text"
_KEYS = "a set of keys and values"
_KINDS = {
    "string": _TEXT,
    "int": "a whole number",
    "bool": "yes or no",
    "none": "empty",
    "url": "a web address, starting with https:// or http://",
    "date": "a date, such as 2026-03-14",
    "datetime": "a date and time, such as 2026-03-14 19:00",
    **dict.fromkeys(["float", "decimal", "fraction", "finite"], "a number"),
    **dict.fromkeys(["list", "tuple", "set", "frozen_set", "iterable"], "a list"),
    **dict.fromkeys(["dict", "mapping", "model", "model_attributes", "dataclass"], _KEYS),
}
_WRONG_KIND = re.compile(r"(\w+?)_(?:type|parsing|from_\w+|required|number|scheme)")
_REQUIREMENTS = {
    "missing": "is missing",
    "greater_than": "should be more than {gt}",
    "greater_than_equal": "should be at least {ge}",
    "less_than": "should be less than {lt}",
    "less_than_equal": "should be at most {le}",
    "too_short": "has too few entries: it needs at least {min_length}",
    "too_long": "has too many entries: it takes at most {max_length}",
    "string_too_short": "is too short: it needs {min_length} or more characters",
    "string_too_long": "is too long: it takes at most {max_length} characters",
    "string_pattern_mismatch": "isn't in the right form, which is {pattern}",
    "union_tag_not_found": "isn't any of the things that can go here",
}
_OPTION_LISTS = {
    "literal_error": "expected",
    "enum": "expected",
    "union_tag_invalid": "expected_tags",
}
_LONGEST_ECHO = 40
_MOST_KEYS_LISTED = 15


def problems_of(error: ValidationError, model: type[BaseModel]) -> list[Problem]:
    problems: list[Problem] = []
    mismatches: dict[KeyPath, list[ErrorDetails]] = defaultdict(list)
    misspelt = set()
    for detail in error.errors(include_url=False):
        location = locate(model, detail["loc"])
        if _expected(detail):
            mismatches[location.path].append(detail)
        elif detail["type"] == "extra_forbidden":
            problems.append(_unknown_key(location))
            misspelt.add(_intended(location))
        else:
            problems.extend(_broken_rule(detail, location.path))
    # A value that one branch of a union got further with is not of the wrong kind.
    explained = {problem.path for problem in problems} | {
        path[:length]
        for path in (*mismatches, *(problem.path for problem in problems))
        for length in range(len(path))
    }
    problems += [
        _mismatch(path, details) for path, details in mismatches.items() if path not in explained
    ]
    echoes = {Problem(path, f"{_subject(path)} is missing.") for path in misspelt}
    return [problem for problem in dict.fromkeys(problems) if problem not in echoes]


def _expected(detail: ErrorDetails) -> list[str]:
    """What would have done instead, if the value is of the wrong kind or is not on a list."""
    wrong_kind = _WRONG_KIND.fullmatch(detail["type"])
    return [_KINDS[wrong_kind[1]]] if wrong_kind and wrong_kind[1] in _KINDS else _options(detail)


def _options(detail: ErrorDetails) -> list[str]:
    listed = detail.get("ctx", {}).get(_OPTION_LISTS.get(detail["type"], ""), "")
    return [text or number for text, number in re.findall(r"'([^']+)'|(-?\d+)", listed)]


def _mismatch(path: KeyPath, details: list[ErrorDetails]) -> Problem:
    expected = list(dict.fromkeys(kind for detail in details for kind in _expected(detail)))
    found = details[0].get("ctx", {}).get("tag", details[0]["input"])
    message = f"{_subject(path)} should be {_either(expected)}, not {_describe(found)}."
    if isinstance(found, str):
        message += suggest(found, [option for detail in details for option in _options(detail)])
    elif _TEXT in expected and isinstance(found, list | dict):
        message += " Text that starts with a bracket or holds a colon needs quotes around it."
    return Problem(path, message)


def _unknown_key(location: Location) -> Problem:
    name, known = str(location.path[-1]), location.known_keys
    if key(name) in map(key, known):
        return Problem(location.path, f"{name} is given twice, in different spellings.")
    hint = suggest(name, known)
    if ":" in name:
        hint = " Put a space after the colon."
    elif not hint and 0 < len(known) <= _MOST_KEYS_LISTED:
        hint = f" Use {_either(known)}."
    return Problem(location.path, f"{_describe(name)} isn't a key that can go here.{hint}")


def _intended(location: Location) -> KeyPath:
    *parent, name = location.path
    return (*parent, nearest(str(name), location.known_keys) or name)


def _broken_rule(detail: ErrorDetails, path: KeyPath) -> Iterator[Problem]:
    context = detail.get("ctx", {})
    cause = context.get("error")
    if isinstance(cause, InvalidError):
        yield from (Problem((*path, *inner.path), inner.message) for inner in cause.problems)
    elif isinstance(cause, Exception):
        yield Problem(path, str(cause))
    elif requirement := _REQUIREMENTS.get(detail["type"]):
        yield Problem(path, f"{_subject(path)} {requirement.format_map(context)}.")
    else:
        yield Problem(path, re.sub(r"^Input\b", lambda _: _subject(path), detail["msg"]))


def _subject(path: KeyPath) -> str:
    match path:
        case (*_, str(parent), int(index)):
            return f"Entry {index + 1} of {parent}"
        case (*_, int(index)):
            return f"Entry {index + 1}"
        case (*_, name):
            return str(name)
    return "This"


def _describe(value: object) -> str:
    if value is None:
        return "empty"
    if isinstance(value, dict):
        return _KEYS
    if isinstance(value, list | tuple):
        return "a list"
    text = " ".join(str(value).split())
    return f'"{text}"' if len(text) <= _LONGEST_ECHO else f'"{text[:_LONGEST_ECHO]}…"'


def _either(options: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))
