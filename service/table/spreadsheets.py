"""CSV files: reading them as spreadsheets save them, and writing them with no live formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from unicodedata import normalize

from bs4 import UnicodeDammit

from rules import Blank, fold

LARGEST_FILE = 800_000
MOST_ROWS = 5000
_MOST_COLUMNS = 500
_MOST_ROWS_ABOVE_HEADINGS = 20
_DELIMITERS = ",;\t|"
_NAME_HEADINGS = ("name", "character", "character name", "entry", "item", "item name")
_NO_VALUE = ("-", "–", "—", "n/a")
_TOTALS = ("total", "totals", "grand total", "sum")

# A spreadsheet set to another separator would start a new cell after any of these.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r"(?=[ '\"]*[=+\-@＝＋－＠])"
_LIVE = re.compile(_CELL_START + _FORMULA)
_DISARMED = re.compile(f"{_CELL_START}'{_FORMULA}")
_PLAIN_NEGATIVE = re.compile(r"-\d+")

_FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔"), "yes"),
    **dict.fromkeys(("no", "n", "false", "0"), "no"),
}
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ '’.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_DECIMAL = re.compile(r"[+-]?\d{1,15}([.,]\d{1,20})?(E[+-]\d\d?)?", re.IGNORECASE)
_ACCOUNTANTS_MINUS = re.compile(r"^\(([\d.,]+)\)$")
_THOUSANDS_OR_DECIMAL = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_DATE = re.compile(r"\d{1,4}([/.-])\d{1,2}\1\d{1,4}( [\d:]+)?|\d{1,2}-[A-Z][a-z]{2}(-\d+)?")
_SHORTENED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class SpreadsheetError(ValueError):
    """The file as a whole can't be read."""


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    headings: list[str]
    """The column of names is headed `name`, whatever the file calls it."""
    rows: dict[int, list[str]]
    """By the number that a spreadsheet shows, and as wide as the headings or wider."""
    delimiter: str
    notes: list[str]

    def tidy(self, blank: Blank, text: str) -> str:
        """Undoes a spreadsheet's spelling of a value. Raises ValueError where it is ambiguous."""
        if blank.type in ("yes/no", "condition"):
            return _FLAGS.get(text.casefold(), text)
        if blank.name == "player":
            if _SHORTENED.fullmatch(text):
                raise ValueError(f"The account {text} has lost digits. Format its column as text.")
            return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text)
        return self._number(text) if blank.type in ("number", "dice") else text

    def _number(self, text: str) -> str:
        text = _ACCOUNTANTS_MINUS.sub(r"-\1", normalize("NFKC", text).replace("−", "-"))
        if _DATE.fullmatch(text):
            raise ValueError(f"{text} looks like a date. Format its column as text, and retype it.")
        doubtful = _THOUSANDS_OR_DECIMAL.fullmatch(text)
        if doubtful and not doubtful[1] == self.delimiter == ",":
            raise ValueError(
                f"{text} could be thousands or a decimal. Write it with no thousands separator,"
                " or with fewer decimal places."
            )
        if grouped := _GROUPED.fullmatch(text):
            text = text.replace(grouped[1], "")
        if _DECIMAL.fullmatch(text):
            return f"{Decimal(text.replace(',', '.')).normalize():f}"
        return text


def decode(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise SpreadsheetError(f"A file may have {LARGEST_FILE // 1000} kB at most. Split it.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise SpreadsheetError("This file isn't CSV text. Save the sheet as “CSV UTF-8”.")
    return text


def read_spreadsheet(text: str) -> Spreadsheet:
    """Its headings are the widest of the first rows that has a column of names."""
    if not text.strip():
        raise SpreadsheetError("There is nothing to read. Choose a file, or paste some rows.")
    try:
        candidates = [
            (sum(map(bool, cells)), -number, delimiter)
            for delimiter in _DELIMITERS
            for number, cells in islice(_rows(text, delimiter), _MOST_ROWS_ABOVE_HEADINGS)
            if _column_of_names(cells) is not None
        ]
        if not candidates:
            raise SpreadsheetError("No column is headed Name. Put headings above the first row.")
        _, number, delimiter = max(candidates, key=lambda candidate: candidate[:2])
        rows = (row for row in _rows(text, delimiter, strict=True) if row[0] >= -number)
        (_, headings), *below = islice(rows, MOST_ROWS + 2)
    except csv.Error as error:
        raise SpreadsheetError(
            f"The file isn't well-formed CSV ({error}). Look for a stray quotation mark."
        ) from error
    if len(below) > MOST_ROWS or len(headings) > _MOST_COLUMNS:
        raise SpreadsheetError(
            f"A file may have {MOST_ROWS:,} rows and {_MOST_COLUMNS} columns at most."
        )
    return _spreadsheet(headings, below, delimiter)


def write_spreadsheet(rows: Iterable[Sequence[str]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows([_disarmed(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    file = io.StringIO(text, newline=None)
    rows = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)
    for number, row in enumerate(rows, 1):
        if any(cells := [_rearmed(cell.strip(" \t\n\xa0\u200b\ufeff")) for cell in row]):
            yield number, cells


def _column_of_names(cells: Sequence[str]) -> int | None:
    folded = [fold(cell) for cell in cells[:_MOST_COLUMNS]]
    return next((folded.index(name) for name in _NAME_HEADINGS if name in folded), None)


def _spreadsheet(
    headings: list[str], below: list[tuple[int, list[str]]], delimiter: str
) -> Spreadsheet:
    names = _column_of_names(headings) or 0
    rows, notes = {}, []
    for number, cells in below:
        cells += [""] * (len(headings) - len(cells))
        if number == below[-1][0] and fold(next(filter(None, cells))) in _TOTALS:
            notes.append(f"Row {number} is left out, as a row of totals.")
        elif cells != headings:
            rows[number] = ["" if cell.casefold() in _NO_VALUE else cell for cell in cells]
    return Spreadsheet([*headings[:names], "name", *headings[names + 1 :]], rows, delimiter, notes)


def _disarmed(cell: str) -> str:
    is_live = cell and _LIVE.search(cell) and not _PLAIN_NEGATIVE.fullmatch(cell)
    return _LIVE.sub(r"\1'", cell) if is_live else cell


def _rearmed(cell: str) -> str:
    return _DISARMED.sub(r"\1", cell) if "'" in cell else cell
