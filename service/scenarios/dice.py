"""Dice that fall as a scenario says."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from rules import KeyedDice, Roller

_DIE = re.compile(r"1?d(\d{1,9}|%)")
_RANGE = re.compile(r"(-?\d{1,9}) ?(?:[-–]|to) ?(-?\d{1,9})")


@dataclass(frozen=True, slots=True)
class Faces:
    """A die or a range."""

    low: int
    high: int
    is_die: bool

    @classmethod
    def named(cls, name: str) -> Faces | None:
        if die := _DIE.fullmatch(name.strip().lower()):
            return cls(1, 100 if die[1] == "%" else int(die[1]), is_die=True)
        if span := _RANGE.fullmatch(name.strip()):
            return cls(int(span[1]), int(span[2]), is_die=False)
        return None

    def __str__(self) -> str:
        return f"d{self.high}" if self.is_die else f"{self.low}-{self.high}"

    @property
    def count(self) -> int:
        return self.high - self.low + 1


class ScriptedDice:
    """Each draw is remembered as a fraction, as real dice are, so a replayed command keeps it."""

    def __init__(self) -> None:
        self._remembered: dict[tuple[str, int], Fraction] = {}
        self._script: dict[Faces, deque[int]] = {}
        self._unscripted: list[Faces] = []

    def script(self, rolls: Mapping[Faces, Sequence[int]]) -> None:
        self._script = {faces: deque(values) for faces, values in rolls.items()}
        self._unscripted = []

    def complaints(self) -> list[str]:
        """How the rolls since `script` departed from it."""
        left = [
            f"{faces}: [{', '.join(map(str, values))}] was scripted, but never rolled."
            for faces, values in self._script.items()
            if values
        ]
        if not self._unscripted:
            return left
        # The later ones may only follow from what the first happened to show.
        first = self._unscripted[0]
        if first in self._script:
            return [f"{first} was rolled more often than scripted. Add a value to its list.", *left]
        return [f"{first} was rolled, but not scripted. Add {first}: [{first.low}] to dice.", *left]

    def roller(self, key: str) -> Roller:
        return _ScriptedRoller(self, key, count())

    def draw(self, key: str, number: int, faces: Faces) -> int:
        if (key, number) not in self._remembered:
            face = self._next(faces)
            if face is None:
                # The step has failed. Finishing it lets the reply show what the roll was for.
                face = KeyedDice(b"").roller(f"{key}/{number}").between(faces.low, faces.high)
            middle = face - faces.low + Fraction(1, 2)
            self._remembered[key, number] = middle / faces.count
        return faces.low + int(self._remembered[key, number] * faces.count)

    def _next(self, faces: Faces) -> int | None:
        twin = Faces(faces.low, faces.high, not faces.is_die)
        scripted = twin if faces not in self._script and twin in self._script else faces
        if values := self._script.get(scripted):
            return values.popleft()
        if faces.count > 1:
            self._unscripted.append(scripted)
        return None


@dataclass(frozen=True, slots=True)
class _ScriptedRoller:
    dice: ScriptedDice
    key: str
    numbers: Iterator[int]

    def die(self, sides: int) -> int:
        return self.dice.draw(self.key, next(self.numbers), Faces(1, sides, is_die=True))

    def between(self, low: int, high: int) -> int:
        return self.dice.draw(self.key, next(self.numbers), Faces(low, high, is_die=False))
