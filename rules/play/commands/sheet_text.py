"""Reading a sheet as people type one: `str 13, dex: 11, has Broad Sword, Buckler`."""

import re
from collections.abc import Iterator
from typing import Any

from rules.files import suggest
from rules.names import CLOSING_PUNCTUATION
from rules.play.errors import UnclearError
from rules.play.sheets import characters
from rules.play.sheets.table import Table
from rules.ruleset.fields import Field, find_field

_ITEMS = re.compile(r"[;\n|]|(?<!\d),|,(?!\d{3}\b)|(?<=\d)\s+(?=[^\W\d]+[\s:=]*\+?\d)")
_FIELD_THEN_VALUE = re.compile(r"(.+?)\s*(?:[:=]\s*(.*)|\s*(?<![\d,])([+-]?\d[\d,]*))")
_VALUE_THEN_FIELD = re.compile(r"([+-]?\d+)\s+(.+)")
_PLAIN_NUMBER = re.compile(r"[+-]?\d[\d,]{0,11}")
_NAME = Field("name", "name", "text")
_LISTS = ("list", "entries")


def read_sheet(table: Table, text: str) -> dict[str, Any]:
    """The values by field, with the character's `name` if it is among them."""
    fields = {**table.game.sheet_fields, _NAME.name: _NAME}
    values: dict[str, Any] = {}
    open_list: Field | None = None
    for item in _items(text):
        field, typed = next(_readings(item, fields), (None, item))
        if field and field.name in values:
            raise UnclearError(f"{field.label} is given twice.")
        if not (field := field or open_list):
            word = re.split(r"[\s:=\d+]", item)[0] or item
            raise UnclearError(f"{item} is not a field and a value.{suggest(word, fields)}")
        open_list = field if field.type in _LISTS else None
        if open_list:
            values.setdefault(field.name, []).extend(_listed(table, field, typed))
        else:
            values[field.name] = _checked(field, typed)
    if not values.keys() - {_NAME.name}:
        raise UnclearError(
            "The sheet is empty. Write a field and a value for each, with commas between."
        )
    return values


def _items(text: str) -> Iterator[str]:
    items = (each.strip(CLOSING_PUNCTUATION + "\t\r•*") for each in _ITEMS.split(text))
    return (item.removeprefix("- ") for item in items if item)


def _listed(table: Table, field: Field, typed: str) -> list[str]:
    if not typed:
        return []
    try:
        return [
            characters.entry_named(table.nobody, typed).name if field.type == "entries" else typed
        ]
    except ValueError as error:
        raise UnclearError(str(error)) from error


def _readings(item: str, fields: dict[str, Field]) -> Iterator[tuple[Field, str]]:
    """`str 13`, `Str: 13`, `str +1`, `13 str`, `has Broad Sword`."""
    if (parts := _FIELD_THEN_VALUE.fullmatch(item)) and (field := find_field(fields, parts[1])):
        yield field, parts[2] or parts[3] or ""
    if (parts := _VALUE_THEN_FIELD.fullmatch(item)) and (field := find_field(fields, parts[2])):
        yield field, parts[1]
    words = item.split()
    for length in (3, 2, 1):
        if field := find_field(fields, " ".join(words[:length])):
            yield field, " ".join(words[length:])


def _checked(field: Field, typed: str) -> str:
    if field.type == "number" and not _PLAIN_NUMBER.fullmatch(typed):
        raise UnclearError(f"{field.label} needs a whole number after it.")
    return typed or ("yes" if field.type == "yes/no" else "")
