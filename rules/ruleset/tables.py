"""Lookup tables: by ranges of whole numbers, or by words."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from rules.files import Problem, key
from rules.formulas import Formula, FormulaError, Value, show
from rules.ruleset.values import formula

_RANGE = re.compile(r"(-?\d+)(?: ?(?:-|–|to|\.\.) ?(-?\d+))?")
_OPEN_ABOVE = re.compile(r"(-?\d+) ?(?:\+|or more|and up)")
_OPEN_BELOW = re.compile(r"up to (-?\d+)|(-?\d+) or less")


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    gives: Formula | str
    bounds: tuple[float, float] | None


class Lookup:
    def __init__(self, name: str, written: Mapping[str, str]) -> None:
        self.name = name
        self.rows: list[Row] = []
        self.problems: list[Problem] = []
        as_words = any(
            key(row) == "gives" and key(text) == "words" for row, text in written.items()
        )
        for row, text in written.items():
            if key(row) == "gives" and as_words:
                continue
            try:
                self.rows.append(Row(row, text if as_words else formula(text), _bounds(row)))
            except ValueError as error:
                self._report(row, str(error))
        self._by_word = {key(row.key): row for row in self.rows if not row.bounds}
        if not self.problems:
            for row, message in self._gaps_and_overlaps():
                self._report(row, message)

    def find(self, wanted: Value) -> Formula | str:
        if wanted is None or isinstance(wanted, int | Fraction):
            number = math.floor(wanted or 0)
            for row in self.rows:
                if row.bounds and row.bounds[0] <= number <= row.bounds[1]:
                    return row.gives
        if found := self._by_word.get(key(show(wanted))) or self._by_word.get("else"):
            return found.gives
        raise FormulaError(f"The table {self.name} has no row for that value.")

    def _gaps_and_overlaps(self) -> Iterator[tuple[str, str]]:
        ranges = sorted((row.bounds, row.key) for row in self.rows if row.bounds)
        for ((_, end), earlier), ((start, _), later) in pairwise(ranges):
            if start <= end:
                yield later, f"The rows {earlier} and {later} overlap."
            elif start > end + 1 and "else" not in self._by_word:
                missing = f"{end + 1}" if start == end + 2 else f"{end + 1} to {start - 1}"
                yield later, f"There is a gap: no row covers {missing}."

    def _report(self, row: str, message: str) -> None:
        self.problems.append(Problem(("tables", self.name, row), message))


def _bounds(row: str) -> tuple[float, float] | None:
    text = " ".join(row.lower().split())
    if above := _OPEN_ABOVE.fullmatch(text):
        return int(above[1]), math.inf
    if below := _OPEN_BELOW.fullmatch(text):
        return -math.inf, int(below[1] or below[2])
    if between := _RANGE.fullmatch(text):
        low, high = int(between[1]), int(between[2] or between[1])
        if low > high:
            raise ValueError(f"The row {row} runs backwards. Write {high}-{low}.")
        return low, high
    if re.match(r"[<>≤≥]|(under|over|below|above) -?\d", text):
        raise ValueError(f"Write the row {row} like 1-10, 11+ or up to 0.")
    return None
