"""Where a step writes: `hp`, `target.hp`, `scene.alarm` or `target.uses(move)`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.formulas import Formula
from rules.ruleset.values import formula

# The shortest owner that leaves a whole name, so that a dot between brackets stays there.
_PLACE = re.compile(r"(?:(.+?)\.)??(\w+)(?:\(([^()]+|[^()]*\(.*\)[^()]*)\))?")


@dataclass(frozen=True, slots=True)
class Place:
    owner: Formula | None
    name: str
    """A field, or else something that holds the names of fields."""
    which: Formula | None
    """What is in the brackets, for a stat that keeps a figure for each name."""


@lru_cache(maxsize=1024)
def place(written: str) -> Place:
    """Raises ValueError for anything else."""
    if not (parts := _PLACE.fullmatch(written)):
        raise ValueError(
            f"{written} is not the name of a value. To choose one in play, give its name with"
            " `let`, and write that here."
        )
    owner, name, which = parts.groups()
    return Place(formula(owner) if owner else None, name, formula(which) if which else None)
