"""Laying a ruleset over the one that it extends."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from rules.files import Problem, key, suggest
from rules.files.names import one_slip_from
from rules.files.problems import KeyPath
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.values import one_or_more
from rules.ruleset.vocabulary import split_signature

REMOVE = "remove"
# A section, an entry in it, and that entry's keys.
_MERGED_LEVELS = 3
_LONE_VALUE_KEYS = ("value", "default", "max", "amount")


def extend(parent: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """`own` has its sections by `key`."""
    redefined = {
        name for each in ("house_rules", "stats", "pools") for name in _entries(own.get(each))
    }
    removed = {name for name, action in _entries(own.get("actions")).items() if _removes(action)}
    formulas = parent.get("formulas", {})
    inherited = {
        **parent,
        # An inherited formula would take the place of a stat or house rule of the same name.
        "formulas": {name: text for name, text in formulas.items() if _name(name) not in redefined},
        "conditions": {
            name: _without(removed, condition)
            for name, condition in parent.get("conditions", {}).items()
        },
        # The parent's examples show its own rules, which these may have changed.
        "examples": None,
    }
    merged: dict[str, Any] = _merged(inherited, own, _MERGED_LEVELS)
    return merged


def attributed(problem: Problem, own: Mapping[str, Any], parent: str) -> Problem:
    """A mistake that shows in an inherited entry has no line, so it says where it is."""
    if _holds(own, problem.path[:2]):
        return problem
    place = ": ".join(map(str, problem.path[:2]))
    # The advice that follows the first sentence is for whoever can edit that line.
    fault = problem.message.partition(". ")[0].rstrip(".")
    return Problem(("extends",), f"In {parent}, under {place}. {fault}.")


def slips(parent: Ruleset, own: Mapping[str, Any]) -> Iterator[Problem]:
    """Misspelt names, which would leave the inherited rule as it was without a word."""
    inherited, uses = parent.vocabulary.fields, Counter(re.findall(r"\w+", str(own).casefold()))
    for section, entries in own.items():
        for name, entry in _entries(entries).items():
            known = _entries(parent.data.get(section))
            if _removes(entry) and name not in known:
                message = f"{parent.name} has no {name} to remove.{suggest(name, known)}"
                yield Problem((section, name), message)
            is_new = section in ("formulas", "house_rules") and name not in inherited
            if is_new and uses[name] <= 1 and (meant := one_slip_from(name, inherited)):
                message = f"{parent.name} has no {name}, and nothing here uses it."
                yield Problem((section, name), f"{message} Did you mean {meant}?")


def _removes(value: object) -> bool:
    return isinstance(value, str) and key(value) == REMOVE


def _holds(data: object, path: KeyPath) -> bool:
    for step in path:
        if isinstance(data, dict):
            entries = _entries(data)
            if _name(str(step)) not in entries:
                return False
            data = entries[_name(str(step))]
    return True


def _without(actions: set[str], condition: Any) -> Any:
    """A condition no longer allows or forbids an action that has been removed."""
    if not isinstance(condition, dict):
        return condition
    return condition | {
        word: [each for each in one_or_more(condition[word]) if key(each) not in actions]
        for word in condition.keys() & {"allows", "forbids"}
    }


def _merged(parent: Any, own: Any, levels: int) -> Any:
    if own is None:
        return parent if levels > 1 else None
    if not levels or not isinstance(parent, dict):
        return own
    if not isinstance(own, dict):
        long_form = next((word for word in _LONE_VALUE_KEYS if word in parent), None)
        return {**parent, long_form: own} if long_form and levels == 1 else own
    merged = dict(parent)
    spellings = {_name(name): name for name in parent}
    for name, value in own.items():
        old = spellings.get(_name(name), name)
        # A formula's brackets are its own, so a new signature replaces the old one.
        new = name if "(" in name else old
        inherited = merged.get(old)
        if _removes(value) or new != old:
            merged.pop(old, None)
        if not _removes(value):
            merged[new] = _merged(inherited, value, levels - 1)
    return merged


def _entries(section: object) -> dict[str, Any]:
    written = section.items() if isinstance(section, dict) else ()
    return {_name(name): entry for name, entry in written}


def _name(signature: str) -> str:
    return split_signature(key(signature))[0]
