"""A game file's characters: into the game, and out again."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from rules.catalog import check_name
from rules.files import InvalidError, Problem, key, suggest
from rules.formulas import FormulaError, Run, Value, show
from rules.names import fold
from rules.play import keys
from rules.play.combat import clocks
from rules.play.commands import orders
from rules.play.sheets import characters
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.timers import settle
from rules.ruleset.fields import Field
from rules.ruleset.vocabulary import BESTIARY, OWN_KEYS
from rules.rulings import Record, Ruling

_SCRATCH = "scratch"
_STORED_AS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("number", "dice"), (int, str)),
    **dict.fromkeys(("text", "character", "entry"), (str,)),
    **dict.fromkeys(("list", "entries"), (list,)),
    "yes/no": (bool,),
}


def enrol(table: Table, written: Mapping[str, Any]) -> Ruling:
    """What the file changed since it was last loaded is taken, unless play has changed it too."""
    known, problems, seen = table.state.cast, [], set()
    entities, newcomers = {}, set()
    # All exist before any sheet is read, as a sheet may name a character from further down.
    for name in written:
        member, first_id = known.named(name), characters.character_id(name)
        try:
            if fold(name) in seen:
                raise ValueError(f"There are two characters called {name}.")
            seen.add(fold(name))
            if member or table.state.get(first_id, keys.LOADED):
                entities[name] = member.id if member else first_id
            else:
                entities[name] = characters.new_character(table, name, None).id
                newcomers.add(name)
        except ValueError as error:
            problems.append(Problem(("characters", name), str(error)))
    for name, entity in entities.items():
        try:
            _merge(table, entity, _as_record(table, name, written[name]))
        except InvalidError as error:
            problems += [Problem(("characters", name, *p.path), p.message) for p in error.problems]
        else:
            if name in newcomers:
                table.enter(table.sheet(entity))
    problems = problems or [*_bestiary_faults(table), *_misfits(table)]
    if problems:
        raise InvalidError(problems)
    settle(table)
    clocks.keep_everywhere(table)
    return table.ruling()


def is_summon(table: Table, entity: str) -> bool:
    return bool(table.state.get(entity, keys.SUMMONED))


def export_sheet(table: Table, entity: str) -> dict[str, Any]:
    record, game = table.state.record(entity), table.game
    sheet = {name: record[name] for name in ("player", *game.sheet_fields) if name in record}
    for name, field in game.sheet_fields.items():
        if field.type == "character" and name in sheet:
            other = table.sheet(sheet.pop(name))
            sheet |= {name: other.name} if other.exists and not is_summon(table, other.id) else {}
    for name, stacks in table.state.under(entity, keys.CONDITION).items():
        held = keys.CONDITION + name
        if keys.LASTING + held not in record and keys.TIMER + held not in record:
            sheet[name] = stacks if stacks > 1 else True
    return sheet


def read_value(
    table: Table, entity: str, field: str
) -> int | Fraction | bool | str | tuple[str, ...] | None:
    if key(field) == "player":
        return table.sheet(entity).player
    if key(field) not in table.game.ruleset.readable:
        hint = suggest(field, table.game.ruleset.readable)
        raise InvalidError([Problem((), f"A sheet has no field called {field}.{hint}")])
    try:
        value: Value = table.sheet(entity).read(key(field), Run(None))
    except FormulaError as error:
        raise InvalidError([Problem((), f"{field} has no one value. {error}")]) from error
    if isinstance(value, tuple):
        return tuple(map(show, value))
    return value if value is None or isinstance(value, int | Fraction) else show(value)


def _as_record(table: Table, name: str, written: object) -> Record:
    """The record that a new character with this sheet would have."""
    if not isinstance(written := written or {}, Mapping):
        raise InvalidError(
            [Problem((), f"{name}'s sheet should be a set of keys, like {{level: 2}}.")]
        )
    fields = {each: value for each, value in written.items() if key(each) != "player"}
    player = next((value for each, value in written.items() if key(each) == "player"), None)
    if isinstance(player, dict | list):
        raise InvalidError([Problem(("player",), "A character has one player: an account's id.")])
    try:
        table.state.set(_SCRATCH, keys.DRAFT, check_name(name))
        characters.fill(sheet := table.sheet(_SCRATCH), fields)
        if fault := orders.fault_in(table.game, sheet.get(keys.ORDERS, "")):
            raise InvalidError([Problem((keys.ORDERS,), fault)])
        record = {**table.state.record(_SCRATCH), "player": None if player is None else str(player)}
    except InvalidError:
        raise
    except ValueError as error:
        raise InvalidError([Problem((), str(error))]) from error
    finally:
        table.state.erase(_SCRATCH)
    return {
        each: value for each, value in record.items() if each != keys.DRAFT and value is not None
    }


def _merge(table: Table, entity: str, wanted: Record) -> None:
    loaded = table.state.get(entity, keys.LOADED, {})
    for name in {**loaded, **wanted}:
        if table.state.get(entity, name) == loaded.get(name):
            table.state.set(entity, name, wanted.get(name))
    table.state.set(entity, keys.LOADED, wanted)


def _bestiary_faults(table: Table) -> list[Problem]:
    problems = []
    for entry in table.game.catalog.values():
        try:
            if entry.sheet is not None:
                _as_record(table, entry.name, entry.sheet)
        except InvalidError as error:
            inside = () if entry.kind == BESTIARY else ("sheet",)
            problems += [
                Problem(("catalog", entry.name, *inside, *p.path), p.message)
                for p in error.problems
            ]
    return problems


def _misfits(table: Table) -> list[Problem]:
    """Why any sheet can't carry over to the game's present rules. Nothing stored may be lost."""
    problems = []
    for sheet in table.sheets(table.state.cast.members):
        table.state.unsettled[sheet.id] = None
        faults = [*characters.faults(sheet), *_orphans(sheet)]
        problems += [Problem(("characters", sheet.name, *p.path), p.message) for p in faults]
    return problems


def _orphans(sheet: Sheet) -> list[Problem]:
    advice = "which these rules have no place for. Keep it in the rules, or change the sheet first."
    return [Problem((), f"{sheet.name} has {each}, {advice}") for each in _homeless(sheet)]


def _fits(sheet: Sheet, field: Field, stored: Any) -> bool:
    """A pool is brought within its new bounds. Anything else must be valid as it stands."""
    if type(stored) not in _STORED_AS[field.type]:
        return False
    if field.type == "character":
        return str(stored).startswith(characters.character_id(""))
    if field.type == "entry":
        return fold(stored) in sheet.game.catalog
    try:
        return field.role == "pool" or field.accept(stored) is not None
    except ValueError:
        return False


def _homeless(sheet: Sheet) -> Iterator[str]:
    game, state = sheet.game, sheet.table.state
    for name, value in state.record(sheet.id).items():
        if field := game.sheet_fields.get(name):
            if not _fits(sheet, field, value):
                yield f"{name} {show(tuple(value) if isinstance(value, list) else value)}"
        elif "." not in name and name not in OWN_KEYS and value:
            yield f"a value for {name}"
    for name in state.under(sheet.id, keys.CONDITION):
        if name not in game.rules.conditions:
            yield f"the condition {name}"
    for name in state.under(sheet.id, keys.TIMER):
        is_the_engines = "." in name and not name.startswith("activity.")
        if not is_the_engines and name not in game.timers:
            yield f"a running timer, {name}"
