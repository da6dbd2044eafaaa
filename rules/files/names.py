"""Matching the names that people type with the ones that exist."""

import re
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2013]+")
_NEAR_ENOUGH = 0.6
# Shorter names are too often one letter from another on purpose.
_SHORTEST_MISSPELT = 5


def key(text: str) -> str:
    """The normal form of a key: `Max HP`, `max-hp` and `max_hp` are all `max_hp`."""
    return _SEPARATORS.sub("_", text.strip().casefold())


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that is a slip of the fingers away, or else the only one that starts alike."""
    typed = key(name)
    spellings = {key(spelling): spelling for spelling in sorted(known)}
    match = process.extractOne(
        typed, list(spellings), scorer=OSA.normalized_similarity, score_cutoff=_NEAR_ENOUGH
    )
    if match:
        return spellings[match[0]]
    alike = [spelling for normal, spelling in spellings.items() if _abbreviates(typed, normal)]
    return alike[0] if len(alike) == 1 else None


def one_slip_from(name: str, known: Iterable[str]) -> str | None:
    """Stricter than `nearest`, for where a new name would be allowed too."""
    long_enough = (each for each in sorted(known) if len(each) >= _SHORTEST_MISSPELT)
    return next((each for each in long_enough if OSA.distance(name, each) == 1), None)


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, with its leading space; empty if no name is near."""
    near = nearest(name, known)
    return "" if near is None else f" Did you mean {near}?"


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return len(short) > 1 and long.startswith(short)
