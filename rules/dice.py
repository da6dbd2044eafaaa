"""Dice that nobody can foresee, and that fall the same way when a command is ruled on again."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from struct import Struct
from typing import Protocol

_FRACTION_BITS = 64
_FRACTIONS_IN_A_DIGEST = 8
_as_fractions = Struct(f">{_FRACTIONS_IN_A_DIGEST}Q").unpack


class Roller(Protocol):
    """The draws of one command or automatic roll, in order."""

    def die(self, sides: int) -> int:
        """A face from 1 to `sides`."""

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""


class Dice(Protocol):
    def roller(self, key: str) -> Roller:
        """A roller at its first draw. The same key gives the same draws."""


@dataclass(frozen=True, slots=True)
class Draws:
    """Dice and their roller, from one function of the lowest and the highest face."""

    draw: Callable[[int, int], int]

    def roller(self, key: str) -> Roller:
        return self

    def die(self, sides: int) -> int:
        return self.draw(1, sides)

    def between(self, low: int, high: int) -> int:
        return self.draw(low, high)


def middle(low: int, high: int) -> int:
    return (low + high + 1) // 2


class KeyedDice:
    """Each draw is a fraction from a keyed hash, scaled to the die.

    A low draw is low on every die, so amending a post to use another weapon buys no fresh luck.
    """

    def __init__(self, secret: bytes) -> None:
        # BLAKE2 takes a key of at most 64 bytes, and a secret may be longer.
        self._keyed_hash = blake2b(key=blake2b(secret).digest())

    def roller(self, key: str) -> Roller:
        return _KeyedRoller(self._keyed_hash, key.encode())


class _KeyedRoller:
    __slots__ = ("_drawn", "_fractions", "_key", "_keyed_hash")

    def __init__(self, keyed_hash: blake2b, key: bytes) -> None:
        self._keyed_hash = keyed_hash
        self._key = key
        self._drawn = 0

    def die(self, sides: int) -> int:
        place = self._drawn % _FRACTIONS_IN_A_DIGEST
        if not place:
            digest = self._keyed_hash.copy()
            digest.update((self._drawn // _FRACTIONS_IN_A_DIGEST).to_bytes(8) + self._key)
            self._fractions: tuple[int, ...] = _as_fractions(digest.digest())
        self._drawn += 1
        return 1 + (self._fractions[place] * sides >> _FRACTION_BITS)

    def between(self, low: int, high: int) -> int:
        return low - 1 + self.die(high - low + 1)
