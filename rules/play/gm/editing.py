"""A GM's `set`: one value on a sheet, or of the scene."""

import re
from itertools import product

from rules.catalog import check_name
from rules.files import suggest
from rules.formulas import FormulaError, Run, as_number, parse
from rules.names import fold, spoken
from rules.play import keys
from rules.play.commands.orders import give_orders
from rules.play.effects import durations
from rules.play.effects.act import Act
from rules.play.errors import RefusalError, UnclearError
from rules.play.report import Block
from rules.play.sheets import characters, writing
from rules.play.sheets.facts import Scene
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.ruleset.fields import find_field
from rules.ruleset.lengths import Duration

_NOTHING = ("none", "nothing", "nobody", "default")


def set_field(sheet: Sheet, name: str, typed: str) -> None:
    try:
        if name in ("name", "player"):
            _set_identity(sheet, name, typed)
        elif name == keys.ORDERS:
            give_orders(sheet, typed)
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
        table.state.set(table.scene, keys.VALUE + field.name, field.accept(value.rstrip("%")))
        Scene(table.nobody).read(field.name, Run(None))
    except (ValueError, FormulaError) as error:
        raise RefusalError(str(error)) from error


def rename(table: Table, entity: str, name: str) -> None:
    """Figures that are kept under the old name, such as others' bonds, follow the character."""
    old = table.state.get(entity, "name")
    table.state.set(entity, "name", name)
    fields = [field for field in table.game.sheet_fields.values() if field.each]
    # A figure under an entry's name is about that entry, as with a summon and its spell.
    if not fields or old == name or fold(old) in table.game.catalog:
        return
    for member in list(table.state.cast.members.values()):
        copies = (table.at(scene).sheet(member.id).entity for scene in sorted(member.scenes))
        for holder, field in product(dict.fromkeys((member.id, *copies)), fields):
            if figures := table.state.get(holder, field.name):
                table.state.set(holder, field.name, field.renamed(figures, old, name))


def _set_identity(sheet: Sheet, name: str, typed: str) -> None:
    state = sheet.table.state
    if sheet.is_draft:
        raise ValueError(f"{sheet.name}'s sheet has not been approved yet.")
    if name == "player":
        state.set(sheet.id, "player", None if fold(typed) in (*_NOTHING, "gm") else typed)
    elif (taken := state.cast.named(typed)) and taken.id != sheet.id:
        raise ValueError(f"There is already a character called {taken.name}.")
    else:
        rename(sheet.table, sheet.id, check_name(typed))


def _set_condition(sheet: Sheet, name: str, typed: str) -> None:
    """`yes`, `no`, a number of stacks, or `for 2 rounds`."""
    condition, key = sheet.game.rules.conditions[name], keys.CONDITION + name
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
    if field.type == "number" and typed.startswith("+"):
        raise UnclearError(f"To add to it, write: give {sheet.name} {typed[1:]} {spoken(name)}.")
    if name == "side":
        sheet.set(keys.USUAL_SIDE, None)  # The GM's own choice outlasts the fight.
    if fold(typed) in _NOTHING and field.role != "pool":
        sheet.set(name, None)
    elif field.role == "pool" and not sheet.is_draft:
        text = f"{name}_max" if fold(typed) in ("full", "max") else typed.replace(",", "")
        writing.put_number(sheet, field, as_number(parse(text), sheet, run))
    elif name == "has":
        characters.enter(sheet, name, typed)
        writing.put(sheet, field, sheet.entries(name), run)
    else:
        characters.enter(sheet, name, typed)
        characters.own_what_is_equipped(sheet)
    if not sheet.is_draft and (faults := characters.faults(sheet)):
        raise ValueError(faults[0].message)
