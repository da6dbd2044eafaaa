"""A blank's value as the text of a form's field or a spreadsheet's cell, and back."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from rules import Blank, fold
from rules.files import FileError, InvalidError, Problem, Source
from service.games.exporting import as_yaml

Cells: TypeAlias = dict[str, str]
"""Texts by the names of their blanks."""

LONGEST_CELL = 10_000
_EMPTY_LIST = "none"
_ITEM = re.compile(r'"((?:[^"\n]|"")*)" *(?=[,;\n]|$)|([^,;\s][^,;\n]*)')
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
        items = [] if text.casefold() == _EMPTY_LIST else _ITEM.findall(text)
        return [quoted.replace('""', '"') or bare.strip() for quoted, bare in items]
    if blank.type in ("amounts", "sheet", "steps"):
        return _structure(blank, text)
    return " ".join(text.split())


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
