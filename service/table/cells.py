"""A blank's value as the text of a form's field or a spreadsheet's cell, and back."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rules import Blank, fold
from rules.files import FileError, InvalidError, Problem, Source, key
from service.games.yaml_text import as_yaml

type Cells = dict[str, str]
"""Texts by the names of their blanks."""

LONGEST_CELL = 10_000
_EMPTY_LIST = "none"
_ITEM = re.compile(r'"((?:[^"\n]|"")*)" *(?=[,;\n]|$)|([^,;\s][^,;\n]*)')
_AMOUNT = r"(?P<amount>[+-]?\d{1,9}(?:d\d{1,9})?)"
_AMOUNT_FIRST = re.compile(rf"{_AMOUNT} (?P<name>\D.*)")
_AMOUNT_LAST = re.compile(rf"(?P<name>\D.*) {_AMOUNT}")
_NEEDS_QUOTES = re.compile(r'^"|[,;]')


def cells_of(blanks: Iterable[Blank], values: Mapping[str, Any]) -> Cells:
    return {blank.name: as_text(blank, values.get(blank.name)) for blank in blanks}


def values_of(blanks: Iterable[Blank], cells: Mapping[str, str]) -> dict[str, Any]:
    """An empty cell is None. Raises InvalidError, with the blank's name for a path."""
    values, problems = {}, []
    for blank in (each for each in blanks if each.name in cells):
        try:
            values[blank.name] = _as_value(blank, cells[blank.name].strip())
        except ValueError as error:
            problems.append(Problem((blank.name,), str(error)))
    if problems:
        raise InvalidError(problems)
    return values


def changed(before: Mapping[str, str], after: Mapping[str, str]) -> Cells:
    return {
        name: text for name, text in after.items() if text.split() != before.get(name, "").split()
    }


def edits(shown: Cells, typed: Cells, present: Cells) -> Cells:
    """What the GM changed in a form. Raises InvalidError where play has changed it too."""
    wanted = changed(present, changed(shown, typed))
    clashes = [
        Problem(
            (name,),
            f"This became {now or 'empty'} while the form was open. Save again to replace that.",
        )
        for name, now in changed(shown, present).items()
        if name in wanted
    ]
    if clashes:
        raise InvalidError(clashes)
    return wanted


def as_text(blank: Blank, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict) or blank.type == "steps":
        text = as_yaml(value, width=LONGEST_CELL).strip()
        return text[1:-1] if text.startswith("{") else text
    if isinstance(value, list | tuple):
        return ", ".join(_quoted(str(item)) for item in value) or _EMPTY_LIST
    return str(value)


def _quoted(item: str) -> str:
    needs_quotes = _NEEDS_QUOTES.search(item) or fold(item) == _EMPTY_LIST
    return '"{}"'.format(item.replace('"', '""')) if needs_quotes else item


def _as_value(blank: Blank, text: str) -> Any:
    if len(text) > LONGEST_CELL:
        raise ValueError(f"{blank.label} may have {LONGEST_CELL:,} characters at most.")
    if not text:
        return None
    if blank.type in ("list", "entries"):
        return _items(text)
    if ":" not in text and blank.type in ("amounts", "sheet"):
        return dict(_amount(blank, item) for item in _items(text))
    if ":" not in text and (blank.name, blank.type) == ("reward", "steps"):
        return [{"add": dict([_gain(blank, item)])} for item in _items(text)]
    if blank.type in ("amounts", "sheet", "steps"):
        return _structure(blank, text)
    return " ".join(text.split())


def _items(text: str) -> list[str]:
    items = [] if text.casefold() == _EMPTY_LIST else _ITEM.findall(text)
    return [quoted.replace('""', '"') or bare.strip() for quoted, bare in items]


def _amount(blank: Blank, item: str) -> tuple[str, str]:
    if not (found := _AMOUNT_FIRST.fullmatch(item) or _AMOUNT_LAST.fullmatch(item)):
        raise ValueError(f"Write {blank.label.lower()} as amounts and names, such as: 5 gold.")
    return key(found["name"]), found["amount"].removeprefix("+")


def _gain(blank: Blank, item: str) -> tuple[str, str]:
    """An amount of something on the sheet, or else an entry of the catalog."""
    if _AMOUNT_FIRST.fullmatch(item) or _AMOUNT_LAST.fullmatch(item):
        return _amount(blank, item)
    return "has", f'"{item}"'


def _structure(blank: Blank, text: str) -> Any:
    """Keys may be written on one line, without their curly brackets."""
    is_bare = not text.startswith(("{", "[", "- ")) and ("\n" not in text or ",\n" in text)
    try:
        data = Source.from_text(f"{{{text}}}" if is_bare else text, blank.label).data
    except FileError as error:
        raise ValueError(str(error)) from error
    if not isinstance(data, dict | list) or (isinstance(data, dict) and None in data.values()):
        raise ValueError(f"Write {blank.label.lower()} as names and values, like name: 2.")
    return [data] if blank.type == "steps" and isinstance(data, dict) else data
