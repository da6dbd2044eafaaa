"""`[sheet]` posts: a new character or a level-up, checked by the ruleset and held for the GM."""

import re
from collections.abc import Iterator
from typing import Any

from rules.catalog import check_name
from rules.files import key, suggest
from rules.formulas import show
from rules.names import CLOSING_PUNCTUATION, fold, listed
from rules.play import keys
from rules.play.commands.actors import actors
from rules.play.effects.act import Act
from rules.play.effects.steps import perform
from rules.play.errors import HoldError, RefusalError, UnclearError
from rules.play.report import Block
from rules.play.sheets import characters
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.writing import hold_pools_in_bounds, own_number
from rules.ruleset.fields import Field, find_field
from rules.ruleset.schema import SheetRules
from rules.rulings import Command, Post, Span

_ITEMS = re.compile(r"[;\n|]|(?<!\d),|,(?!\d{3}\b)|(?<=\d)\s+(?=[^\W\d]+[\s:=]*\+?\d)")
_FIELD_THEN_VALUE = re.compile(r"(.+?)\s*(?:[:=]\s*(.*)|\s*(?<![\d,])([+-]?\d[\d,]*))")
_VALUE_THEN_FIELD = re.compile(r"([+-]?\d+)\s+(.+)")
_PLAIN_NUMBER = re.compile(r"[+-]?\d[\d,]{0,11}")
_BEFORE = "before"


class IncompleteError(Exception):
    """A sheet can't be approved until the GM has supplied what it lacks."""

    def __init__(self, advice: str, sheet: Sheet) -> None:
        super().__init__(advice)
        self.character = sheet.name
        self.lacking = [sheet.game.fields[name] for name in characters.missing(sheet)]


def read_sheet(table: Table, command: Command) -> tuple[str | None, dict[str, Any]]:
    """The character's name, and the values by field."""
    name, values, last = command.argument, dict[str, Any](), None
    fields = {**table.game.sheet_fields, "name": Field("name", "name", "text")}
    for item in filter(
        None, (each.strip(CLOSING_PUNCTUATION + "\t\r•*") for each in _ITEMS.split(command.text))
    ):
        field, typed = next(_readings(item.removeprefix("- "), fields), (None, item))
        if field is None and not (last and last.type in ("list", "entries")):
            word = re.split(r"[\s:=\d+]", item)[0] or item
            raise UnclearError(f"{item} is not a field and a value.{suggest(word, fields)}")
        if field and field.name in values:
            raise UnclearError(f"{field.label} is given twice.")
        last = field or last
        if last and last.name == "name":
            name = name or typed
        elif last and last.type in ("list", "entries"):
            values.setdefault(last.name, []).extend([typed] if typed else [])
        elif last:
            values[last.name] = _checked(last, typed)
    if not values:
        raise UnclearError(
            "The sheet is empty. Write a field and a value for each, with commas between."
        )
    for entries in (values[each] for each in values if fields[each].type == "entries"):
        try:
            entries[:] = [characters.entry_named(table.nobody, each).name for each in entries]
        except ValueError as error:
            raise UnclearError(str(error)) from error
    return name, values


def submit(table: Table, post: Post, command: Command, block: Block, *, approved: bool) -> None:
    name, values = read_sheet(table, command)
    if table.sparring:
        raise RefusalError("Nothing lasts in a sparring thread. Post the sheet in another.")
    member = table.state.cast.named(name) if name else None
    if name and not member:
        block.title = f"Sheet for {name}"
        sheet, rules, given = _create(table, post, name), table.game.rules.creation, {}
    else:
        [sheet] = actors(table, post, member.name if member else None)
        block.title = f"Level-up for {sheet.name}"
        if sheet.get(keys.FIGHT):
            raise RefusalError(f"{sheet.name} is in a fight. Post the sheet when it is over.")
        for each, value in dict(table.state.record(sheet.entity)).items():
            table.state.set(_BEFORE, each, value)
        rules, given = table.game.rules.advancement, {"before": table.sheet(_BEFORE)}
    _enter(sheet, rules, values)
    draft = (
        dict(table.state.record(keys.DRAFTS + fold(sheet.name))) if approved and not member else {}
    )
    for each, value in draft.items():
        if each in table.game.sheet_fields:
            sheet.set(each, sheet.get(each, []) + value if isinstance(value, list) else value)
    act = Act(sheet, table.run("post", post.id, command.slot), block, "sheet", {**given})
    perform(act, rules.steps if rules else ())
    table.state.erase(_BEFORE)
    lacking = listed(characters.missing(sheet))
    supply = (
        f"The GM must first supply {lacking}, with: set {sheet.name} FIELD VALUE."
        if lacking
        else ""
    )
    summary = ", ".join(
        f"{sheet.game.fields[each].label} {show(sheet.value(each))}" for each in values
    )
    if not approved:
        raise HoldError(f"It follows the rules: {summary}. {supply}".strip())
    if lacking:
        raise IncompleteError(supply, sheet)
    drop_draft(table, command)
    hold_pools_in_bounds(sheet)
    block.details.insert(0, Span(summary))


def keep_draft(table: Table, command: Command) -> None:
    """Somewhere for the GM to `set` the entered values of a character that does not exist yet."""
    name, _ = read_sheet(table, command)
    if name and not table.state.cast.named(name):
        table.state.set(keys.DRAFTS + fold(name), keys.DRAFTS, name)


def drop_draft(table: Table, command: Command) -> None:
    try:
        name, _ = read_sheet(table, command)
    except UnclearError:
        name = command.argument
    table.state.erase(keys.DRAFTS + fold(name or ""))


def _readings(item: str, fields: dict[str, Field]) -> Iterator[tuple[Field | None, str]]:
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


def _create(table: Table, post: Post, name: str) -> Sheet:
    try:
        sheet = characters.new_character(
            table, check_name(name), None if post.by_gm else post.author
        )
    except ValueError as error:
        raise RefusalError(str(error)) from error
    table.enter(sheet)
    return sheet


def _enter(sheet: Sheet, rules: SheetRules | None, values: dict[str, Any]) -> None:
    game = sheet.game
    lists = game.ruleset.vocabulary.lists
    allowed = [
        key(each) for name in (rules.fields if rules else ()) for each in lists.get(name, [name])
    ]
    for name, typed in values.items():
        field = game.fields[name]
        if not (
            name in allowed if allowed else (field.role == "stat" and field.path) or name == "has"
        ):
            raise RefusalError(f"{field.label} is not for a sheet post to give. The GM enters it.")
        if isinstance(typed, list):
            typed = [*sheet.get(name, ()), *typed]
        elif field.type == "number" and typed.startswith("+"):
            typed = own_number(sheet, name) + int(typed.replace(",", ""))
        try:
            characters.enter(sheet, name, typed)
        except ValueError as error:
            raise RefusalError(str(error)) from error
    characters.own_what_is_equipped(sheet)
