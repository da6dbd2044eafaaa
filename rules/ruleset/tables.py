"""Lookup tables: by ranges of whole numbers, or by words. A row may be a table of its own."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from rules.files import Problem, key
from rules.files.problems import KeyPath
from rules.formulas import Formula, FormulaError, Value, show
from rules.ruleset.values import formula

AS_WORDS = "If its rows give plain text, add `gives: words` to the table."

_N = r"([+-]?\d{1,15})"
_RANGE = re.compile(rf"{_N}(?: ?(?:-|to|\.\.) ?{_N})?")
# Each way to write an open range, and how far from its number the range starts or ends.
_OPEN_ABOVE = {
    re.compile(rf"{_N} ?(?:\+|(?:or|and) (?:more|up|over|above|higher))"): 0,
    re.compile(rf"(?:>=|≥|at least) ?{_N}"): 0,
    re.compile(rf"(?:>|over|above|more than) ?{_N}"): 1,
}
_OPEN_BELOW = {
    re.compile(rf"{_N} ?(?:-|(?:or|and) (?:less|fewer|under|below|lower))"): 0,
    re.compile(rf"(?:<=|≤|up to|at most) ?{_N}"): 0,
    re.compile(rf"(?:<|under|below|less than) ?{_N}"): -1,
}
_DASHES = str.maketrans("–—−", "---")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_MEANT_AS_NUMBERS = re.compile(r"[\d\s.,;/%+<>=≤≥-]+|.*\d (?:or|and|to|through) .*")


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    gives: Formula | str | Lookup
    bounds: tuple[float, float] | None


class Lookup:
    def __init__(self, path: KeyPath, written: Mapping[str, Any], *, words: bool = False) -> None:
        self.path = path
        self.rows: list[Row] = []
        self.problems: list[Problem] = []
        rows = {
            row: gives
            for row, gives in written.items()
            if (key(row), key(str(gives))) != ("gives", "words")
        }
        self._words = words or len(rows) < len(written)
        for row, gives in rows.items():
            try:
                self.rows.append(Row(row, self._result(row, gives), _bounds(row)))
            except ValueError as error:
                self._report(row, str(error))
        self._by_word = {key(row.key): row for row in self.rows if not row.bounds}
        inner = [row.gives for row in self.rows if isinstance(row.gives, Lookup)]
        self.dimensions: int = 1 + max((table.dimensions for table in inner), default=0)
        if len(self.rows) == len(rows):
            self._check_coverage()
        self.problems += [problem for table in inner for problem in table.problems]

    def find(self, wanted: Sequence[Value]) -> Formula | str:
        """The first value picks a row, and the next a row within that."""
        gives = self._row(wanted[0]).gives
        return gives.find(wanted[1:]) if isinstance(gives, Lookup) else gives

    def formulas(self) -> Iterator[tuple[KeyPath, Formula]]:
        for row in self.rows:
            if isinstance(row.gives, Lookup):
                yield from row.gives.formulas()
            elif isinstance(row.gives, Formula):
                yield (*self.path, row.key), row.gives

    def _row(self, wanted: Value) -> Row:
        if wanted is None or isinstance(wanted, int | Fraction):
            number = math.floor(wanted or 0)
            for row in self.rows:
                if row.bounds and row.bounds[0] <= number <= row.bounds[1]:
                    return row
        if found := self._by_word.get(key(show(wanted))) or self._by_word.get("else"):
            return found
        raise FormulaError(f"The table {self.path[1]} has no row for that value.")

    def _result(self, row: str, written: object) -> Formula | str | Lookup:
        if isinstance(written, dict):
            return Lookup((*self.path, row), written, words=self._words)
        if isinstance(written, list) and all(isinstance(each, str) for each in written):
            items = (_quoted(each) if self._words else each for each in written)
            return formula(f"[{', '.join(items)}]", if_text=AS_WORDS)
        if written is None or isinstance(written, list):
            raise ValueError(f"The row {row} should give a value, or a list of them.")
        return str(written) if self._words else formula(str(written), if_text=AS_WORDS)

    def _check_coverage(self) -> None:
        ranges = sorted((row.bounds, row.key) for row in self.rows if row.bounds)
        for ((_, end), earlier), ((start, _), later) in pairwise(ranges):
            if start <= end:
                self._report(later, f"The rows {earlier} and {later} overlap.")
            elif start > end + 1 and "else" not in self._by_word:
                missing = f"{end + 1}" if start == end + 2 else f"{end + 1} to {start - 1}"
                self._report(later, f"There is a gap: no row covers {missing}.")

    def _report(self, row: str, message: str) -> None:
        self.problems.append(Problem((*self.path, row), message))


def _quoted(word: str) -> str:
    return f'"{word}"' if "'" in word else f"'{word}'"


def _bounds(row: str) -> tuple[float, float] | None:
    """None for a row that is a word."""
    text = _THOUSANDS.sub("", " ".join(row.lower().translate(_DASHES).split()))
    for spelling, offset in _OPEN_ABOVE.items():
        if above := spelling.fullmatch(text):
            return int(above[1]) + offset, math.inf
    for spelling, offset in _OPEN_BELOW.items():
        if below := spelling.fullmatch(text):
            return -math.inf, int(below[1]) + offset
    if between := _RANGE.fullmatch(text):
        # A d100 table ends in 00.
        low, high = int(between[1]), 100 if between[2] == "00" else int(between[2] or between[1])
        if low > high:
            raise ValueError(f"The row {row} runs backwards. Put the lower number first.")
        return low, high
    if _MEANT_AS_NUMBERS.fullmatch(text):
        raise ValueError(f"Write the row {row} in whole numbers, like 1-10, 11+ or up to 0.")
    return None
