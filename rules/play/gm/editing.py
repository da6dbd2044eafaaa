"""A GM's changes to sheets and to the scene: `add`, `set`, `give` and `take`."""

import re

from rules.catalog import Entry, check_name
from rules.files import suggest
from rules.formulas import FormulaError, Run, Value, as_number, parse, show
from rules.names import fold
from rules.play.commands.creation import read_sheet
from rules.play.commands.references import Finder, Found, singulars
from rules.play.commands.table_talk import give_orders
from rules.play.effects import durations
from rules.play.effects.act import Act
from rules.play.errors import RefusalError, UnclearError
from rules.play.report import Block
from rules.play.sheets import characters, writing
from rules.play.sheets.sheet import CONDITION, Scene, Sheet, as_sheet
from rules.play.sheets.table import Table
from rules.ruleset.fields import find_field
from rules.ruleset.lengths import Duration
from rules.rulings import Command

_MOST_AT_ONCE = 50
_HOW_MANY = re.compile(r"(?:(\d+)\s*x?|an?)\s+(.+)", re.IGNORECASE | re.DOTALL)
_NOTHING = ("none", "nothing", "nobody", "default")


def add(table: Table, typed: str) -> list[Sheet]:
    """`Mira` from another thread, `4 Goblin` from the bestiary, or `Wolf: level 2, str 12`."""
    counted = _HOW_MANY.fullmatch(typed)
    how_many = int(counted[1] or 1) if counted else 1
    name, values = _name_and_values(table, counted[2] if counted else typed)
    entries = (
        table.game.catalog.get(each) for each in (fold(name), *sorted(singulars(fold(name))))
    )
    entry = next((each for each in entries if each and each.sheet is not None), None)
    known = Finder(table, None).characters(name, anywhere=True)
    if not entry and not values and not counted and isinstance(known, Found) and known.whole:
        sheets = [as_sheet(each) for each in known.value] if isinstance(known.value, tuple) else []
    elif not entry and not values:
        bestiary = [each.name for each in table.game.catalog.values() if each.sheet is not None]
        hint = suggest(
            name, [*bestiary, *(each.name for each in table.state.cast.members.values())]
        )
        raise UnclearError(
            f"{name} is not in the game or its bestiary.{hint}"
            f" For a new NPC, give its sheet too, like: add {name}: FIELD VALUE, FIELD VALUE."
        )
    elif not 1 <= how_many <= _MOST_AT_ONCE:
        raise RefusalError(f"Add from 1 to {_MOST_AT_ONCE} at a time.")
    else:
        try:
            names = characters.free_names(table, entry.name if entry else name, how_many)
            sheets = [characters.new_character(table, each, None) for each in names]
        except ValueError as error:
            raise RefusalError(str(error)) from error
        for sheet in sheets:
            characters.fill(sheet, {**((entry.sheet if entry else None) or {}), **values})
    for sheet in sheets:
        if sheet.get("draft"):
            raise RefusalError(f"{sheet.name}'s sheet has not been approved yet.")
        table.enter(sheet)
    return sheets


def set_field(sheet: Sheet, name: str, typed: str) -> None:
    try:
        if name in ("name", "player"):
            _set_identity(sheet, name, typed)
        elif name == "orders":
            give_orders(sheet, None if fold(typed) in _NOTHING else typed)
        elif name in sheet.game.rules.conditions:
            _set_condition(sheet, name, typed)
        else:
            _set_value(sheet, name, typed)
    except (ValueError, FormulaError) as error:
        raise RefusalError(str(error)) from error


def set_scene(table: Table, typed: str) -> None:
    fields = table.game.ruleset.vocabulary.scene_fields
    name, _, value = typed.replace(" to ", " ").rpartition(" ")
    if not (field := find_field(fields, name or value)):
        known = suggest(name, fields) or f" It has: {', '.join(fields) or 'none in this ruleset'}."
        raise UnclearError(f"The scene has no value called {name or value}.{known}")
    try:
        table.state.set(table.scene, f"value.{field.name}", field.accept(value.rstrip("%")))
        Scene(table.sheet("")).read(field.name, Run(None))
    except (ValueError, FormulaError) as error:
        raise RefusalError(str(error)) from error


def give(sheet: Sheet, what: Value, amount: int) -> str:
    """A catalog entry, or points of a field. A negative amount takes away."""
    run, fields = Run(None), sheet.game.sheet_fields
    if isinstance(what, Entry):
        if abs(amount) > _MOST_AT_ONCE:
            raise RefusalError(f"Give or take {_MOST_AT_ONCE} at most at a time.")
        if sheet.entries("has").count(what) < -amount:
            raise RefusalError(f"{sheet.name} has too few of {what.name}.")
        writing.shift(sheet, fields["has"], (what,) * abs(amount), 1 if amount > 0 else -1, run)
        return f"{sheet.name} has {sheet.entries('has').count(what)} {what.name}"
    if not (field := fields.get(show(what))) or field.type != "number":
        raise RefusalError(f"{show(what)} is not a number. Use `set` to change it.")
    writing.add_number(sheet, field, amount)
    return (
        f"{sheet.name} has {'?' if sheet.hidden else show(sheet.value(field.name))} {field.label}"
    )


def _name_and_values(table: Table, typed: str) -> tuple[str, dict[str, object]]:
    """The name ends where the rest reads as a sheet."""
    words, error = typed.split(" "), None
    for length in range(1, min(len(words), 12)):
        rest = re.sub(r"^with |^\(|\)$", "", " ".join(words[length:]))
        try:
            _, values = read_sheet(table, Command(0, "sheet", rest))
        except UnclearError as unclear:
            error = error or (unclear if words[length - 1].endswith(":") else None)
        else:
            return " ".join(words[:length]).rstrip(":,"), values
    if error:
        raise error
    return typed, {}


def _set_identity(sheet: Sheet, name: str, typed: str) -> None:
    state = sheet.table.state
    if sheet.get("draft"):
        raise ValueError(f"{sheet.name}'s sheet has not been approved yet.")
    if name == "player":
        state.set(sheet.id, "player", None if fold(typed) in (*_NOTHING, "gm") else typed)
    elif (taken := state.cast.named(typed)) and taken.id != sheet.id:
        raise ValueError(f"There is already a character called {taken.name}.")
    else:
        state.set(sheet.id, "name", check_name(typed))


def _set_condition(sheet: Sheet, name: str, typed: str) -> None:
    """`yes`, `no`, a number of stacks, or `for 2 rounds`."""
    condition, key = sheet.game.rules.conditions[name], CONDITION + name
    timed = re.fullmatch(r"(?:yes )?(?:for (.+)|(until .+))", fold(typed))
    characters.enter(sheet, name, "yes" if timed else typed)
    if sheet.get(key):
        duration = Duration.parse(timed[1] or timed[2]) if timed else condition.lasts
        act = Act(sheet, sheet.table.run("set", sheet.id, name, sheet.table.now), Block(), name)
        durations.begin(act, sheet, key, duration)
        return
    durations.clear(sheet, name)
    if condition.when and sheet.stacks(name, Run(None)):
        raise ValueError(f"That follows from {condition.when.text}, so change that instead.")


def _set_value(sheet: Sheet, name: str, typed: str) -> None:
    field, run = characters.sheet_field(sheet, name), Run(None)
    if fold(typed) in _NOTHING and field.role != "pool":
        sheet.set(name, None)
    elif field.role == "pool" and not sheet.get("draft"):
        text = f"{name}_max" if fold(typed) in ("full", "max") else typed.replace(",", "")
        writing.put_number(sheet, field, as_number(parse(text), sheet, run))
    elif name == "has":
        characters.enter(sheet, name, typed)
        writing.put(sheet, field, sheet.entries(name), run)
    else:
        characters.enter(sheet, name, typed)
        characters.own_what_is_equipped(sheet)
    if not sheet.get("draft") and (faults := characters.faults(sheet)):
        raise ValueError(faults[0].message)
