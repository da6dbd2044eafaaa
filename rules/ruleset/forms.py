"""The ways in which a command may be written: `attack TARGET (with WEAPON)`."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Literal

from rules.names import fold

SlotType = Literal["character", "characters", "entry", "word", "number", "difficulty", "text"]

_GROUP = re.compile(r"\(([^()]*)\)|([^\s()]+)|(\S)")
_MOST_VARIANTS = 256


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    type: SlotType | Literal["field", "amount"]
    """The last two are for the GM's own commands."""
    kinds: tuple[str, ...] = ()
    """For an entry. Empty means any kind."""
    owned: bool = True
    """An entry must be in `has`, and a character in the scene."""
    usual: bool = False
    """Left out, it is the wielded or only one."""
    signed: bool = False
    """A number may have + or - before it."""
    words: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Form:
    """One way through the optional parts and alternatives: folded words, and slots."""

    action: str
    parts: tuple[str | Slot, ...]
    omitted: tuple[Slot, ...]
    written: str

    @cached_property
    def lead(self) -> list[str]:
        """The words before the first slot."""
        words = []
        for part in self.parts:
            if not isinstance(part, str):
                break
            words.append(part)
        return words

    @property
    def usage(self) -> str:
        return simplest(self.written)

    @cached_property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]


def simplest(written: str) -> str:
    """With only the first of each set of alternatives."""
    return re.sub(r"/[^\s()]+", "", written)


def expand(action: str, written: str, slot: Callable[[str], Slot]) -> list[Form]:
    """Every variant of a form. Raises ValueError for one that is badly written."""

    def spellings(word: str) -> list[tuple[str | Slot, ...]]:
        if word.isupper():
            return [(slot(word.lower().removeprefix("+")),)]
        return [tuple(fold(each).split()) for each in word.split("/")]

    if re.search(r"[<>\[\]{}]", written):
        raise ValueError(
            "Write a form like `attack TARGET (with WEAPON)`: capitals for what the player fills"
            " in, and round brackets for what may be left out."
        )
    choices: list[list[tuple[str | Slot, ...]]] = []
    for optional, word, stray in _GROUP.findall(written):
        if stray:
            raise ValueError("A bracket in this form has no partner, or is inside another pair.")
        words = [spellings(each) for each in (optional or word).split()]
        if math.prod(len(ways) for ways in (*words, *choices)) > _MOST_VARIANTS:
            raise ValueError("This form has too many alternatives. Split it in two.")
        ways = [sum(way, ()) for way in product(*words)]
        choices.append([*ways, ()] if optional else ways)
    variants = [sum(way, ()) for way in product(*choices)]
    if not all(parts and isinstance(parts[0], str) for parts in variants):
        raise ValueError("A form starts with its verb, in small letters.")
    slots = [part for part in variants[0] if isinstance(part, Slot)]
    return [
        Form(action, parts, tuple(each for each in slots if each not in parts), written)
        for parts in variants
    ]
