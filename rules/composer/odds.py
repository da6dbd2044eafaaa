"""The chance of each result of something that rolls dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import count

from rules.dice import KeyedDice

MOST_WAYS = 1000
"""Dice that can fall in more ways than this are sampled, not counted."""
SAMPLES = 400

type Draw = Callable[[int, int], int]

_SAMPLING_DICE = KeyedDice(b"odds")


def counted[Result: Hashable](trial: Callable[[Draw], Result]) -> Mapping[Result, Fraction] | None:
    """Tries every way in which the dice can fall. None if there are too many."""
    chances: dict[Result, Fraction] = defaultdict(Fraction)
    way = _Way()
    while True:
        result = trial(way.draw)
        if way.rarity > MOST_WAYS:
            return None
        chances[result] += Fraction(1, way.rarity)
        if not way.advance():
            return chances


def sampled[Result: Hashable](trial: Callable[[Draw], Result]) -> Mapping[Result, Fraction]:
    """A Latin hypercube: each die covers its faces evenly, and the answer never varies."""
    results = Counter(trial(partial(_draw_sample, sample, count())) for sample in range(SAMPLES))
    return {result: Fraction(times, SAMPLES) for result, times in results.items()}


def _draw_sample(sample: int, places: Iterator[int], low: int, high: int) -> int:
    stratum = _shuffled(next(places))[sample]
    return low + (2 * stratum + 1) * (high - low + 1) // (2 * SAMPLES)


@lru_cache(maxsize=256)
def _shuffled(place: int) -> list[int]:
    roller = _SAMPLING_DICE.roller(str(place))
    return sorted(range(SAMPLES), key=lambda _: roller.die(SAMPLES**2))


class _Way:
    """One way for the dice to fall, stepped like an odometer. A face may decide the next die."""

    def __init__(self) -> None:
        self._dice: list[list[int]] = []  # Each as its face and its highest.
        self._drawn = 0
        self.rarity = 1

    def draw(self, low: int, high: int) -> int:
        if self._drawn == len(self._dice):
            self._dice.append([low, high])
        self._drawn += 1
        self.rarity *= high - low + 1
        return self._dice[self._drawn - 1][0]

    def advance(self) -> bool:
        while self._dice and self._dice[-1][0] == self._dice[-1][1]:
            self._dice.pop()
        if self._dice:
            self._dice[-1][0] += 1
        self._drawn, self.rarity = 0, 1
        return bool(self._dice)
