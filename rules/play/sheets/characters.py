"""Making a character, and entering the values that people write for one."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Any

from rules.catalog import Entry, check_name
from rules.files import InvalidError, Problem, key, suggest
from rules.formulas import FormulaError, Run, as_number
from rules.names import fold
from rules.play import keys
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.writing import hold_pools_in_bounds, overequipped
from rules.ruleset.fields import Field, find_field
from rules.ruleset.vocabulary import GEAR


def new_character(table: Table, name: str, player: str | None) -> Sheet:
    ids = (character_id(name) + (f"#{n}" if n else "") for n in count())
    sheet = table.sheet(next(each for each in ids if not table.state.record(each)))
    table.state.set(sheet.id, "name", check_name(name))
    table.state.set(sheet.id, "player", player)
    return sheet


def character_id(name: str) -> str:
    """From its first name. It stays the same when the character is renamed."""
    return "character:" + fold(name).replace("@", "%40").replace("#", "%23")


def free_names(table: Table, name: str, how_many: int) -> list[str]:
    """The name itself for one of a kind; else numbered, after any that are in the game."""
    cast = table.state.cast
    if how_many == 1 and not cast.named(name) and not cast.named(f"{name} 1"):
        return [name]
    free = (numbered for n in count(1) if not cast.named(numbered := f"{name} {n}"))
    return [next(free) for _ in range(how_many)]


def fill(sheet: Sheet, written: Mapping[str, Any]) -> None:
    """Enters a whole sheet. Raises InvalidError with a problem for each field at fault."""
    problems = []
    for name, typed in written.items():
        try:
            enter(sheet, name, typed)
        except ValueError as error:
            problems.append(Problem((name,), str(error)))
    if not problems:
        own_what_is_equipped(sheet)
    if problems := problems or faults(sheet):
        raise InvalidError(problems)
    hold_pools_in_bounds(sheet)


def enter(sheet: Sheet, name: str, typed: Any) -> None:
    """Raises ValueError, with the reason, for a field or a value that the ruleset doesn't have."""
    if condition := sheet.game.rules.conditions.get(key(name)):
        flag = Field(name, name, "yes/no")
        stacks = int(typed) if str(typed).isdecimal() else int(flag.accept(typed) or 0)
        sheet.set(keys.CONDITION + key(name), min(stacks, condition.stacks) or None)
        return
    field = sheet_field(sheet, name)
    value = field.accept(typed)
    if value and field.type == "entries":
        value = [entry_named(sheet, each).name for each in value]
    elif value and field.type == "entry":
        value = entry_named(sheet, value).name
    elif value and field.type == "character":
        if not (member := sheet.table.state.cast.named(value)):
            raise ValueError(f"Nobody is called {value}.")
        value = member.id
    is_blank = value == "" or (value == [] and not field.default)
    sheet.set(field.name, None if is_blank else value)


def sheet_field(sheet: Sheet, name: str) -> Field:
    fields = sheet.game.sheet_fields
    if not (field := find_field(fields, name)):
        hint = (
            " Put a space after the colon." if ":" in name else suggest(name, [*fields, "player"])
        )
        raise ValueError(f"A sheet has no field called {name}.{hint}")
    return field


def entry_named(sheet: Sheet, name: str) -> Entry:
    catalog = sheet.game.catalog
    if not (entry := catalog.get(fold(name))):
        hint = suggest(name, [each.name for each in catalog.values()])
        raise ValueError(f"The catalog has nothing called {name}.{hint}")
    return entry


def own_what_is_equipped(sheet: Sheet) -> None:
    unowned = Counter(sheet.entries("wielding") + sheet.entries("wearing"))
    unowned -= Counter(sheet.entries("has"))
    if unowned:
        sheet.set("has", [*sheet.get("has", ()), *(entry.name for entry in unowned.elements())])


def missing(sheet: Sheet) -> list[str]:
    """The values that the ruleset has no default for, and the sheet lacks."""
    fields = sheet.game.sheet_fields.values()
    return [field.name for field in fields if field.required and sheet.get(field.name) is None]


def faults(sheet: Sheet) -> list[Problem]:
    """What would stop this sheet from being played under its game's rules."""
    problems = [Problem((), f"{sheet.name} needs a value for {name}.") for name in missing(sheet)]
    for name in GEAR:
        lost = [each for each in sheet.get(name, ()) if fold(each) not in sheet.game.catalog]
        problems += [
            Problem((name,), f"{sheet.name} has {each}, which the catalog lacks.") for each in lost
        ]
    if excess := overequipped(sheet):
        problems.append(Problem((), excess))
    if problems:
        return problems
    record = sheet.table.state.record(sheet.entity)
    for name, field in sheet.game.sheet_fields.items():
        is_limit = name.removesuffix("_max") in sheet.game.rules.pools
        if field.type == "number" and (is_limit or isinstance(record.get(name), str | list)):
            try:
                as_number(sheet.read(name, run := Run(None)), sheet, run)
            except FormulaError as error:
                return [Problem((name,), f"{sheet.name}'s {name} should be a number. {error}")]
    for name in sheet.game.rules.conditions:
        try:
            sheet.value(name)
        except FormulaError as error:
            return [Problem((), f"Whether {sheet.name} is {name} can't be worked out. {error}")]
    return []
