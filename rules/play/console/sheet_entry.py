"""A GM's work on whole sheets, away from any post: reading, entering and removing them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from rules.blanks import Blank, character_blanks
from rules.cast import PRESENCE
from rules.catalog import check_name
from rules.files import InvalidError, Problem
from rules.formulas import FormulaError, Run, show
from rules.names import fold
from rules.play import keys
from rules.play.autoplay import play_on
from rules.play.errors import RefusalError
from rules.play.gm import editing
from rules.play.report import masked
from rules.play.sheets import characters, presence, writing
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.timers import settle
from rules.rulings import Change, Line, Ruling, Span

type Written = dict[str, Any]
"""Values by the names of their blanks. None clears one."""

_NOWHERE = "nowhere"
_MOST_ANNOUNCED = 20


@dataclass(frozen=True, slots=True)
class SheetEdit:
    entity: str | None
    """None for a new character, who joins the table's scene."""
    values: Written


@dataclass(frozen=True, slots=True)
class SheetChange:
    character: str
    label: str
    before: str
    after: str


def written_sheet(table: Table, entity: str) -> Written:
    """What is stored, without defaults or bonuses, and never a sparring copy's."""
    record, fields = table.state.record(entity), table.game.sheet_fields
    written = {}
    for name, value in record.items():
        if name.startswith(keys.CONDITION):
            written[name.removeprefix(keys.CONDITION)] = value if value > 1 else True
        elif name in fields and fields[name].type == "character":
            written[name] = table.state.get(value, "name")
        elif name in fields or name in ("name", "player"):
            written[name] = value
    return written


def worked_out(table: Table, entity: str) -> dict[str, str]:
    """Each number on the sheet as play sees it, with its bonuses. One that rolls is left out."""
    sheet, numbers = _real_sheet(table, entity), {}
    for name, field in table.game.sheet_fields.items():
        try:
            if field.type == "number":
                numbers[name] = show(sheet.value(name))
        except FormulaError:
            continue
    return numbers


def sheet_changes(table: Table, changes: Iterable[Change]) -> Iterator[SheetChange]:
    """Those of a ruling's changes that show on the sheet of a character who is still here."""
    blanks = {blank.name: blank for blank in character_blanks(table.game)}
    for change in changes:
        member = table.state.cast.members.get(change.entity.partition("@")[0])
        blank = blanks.get(change.key.removeprefix(keys.CONDITION))
        if member and blank and blank.type != "character":
            before, after = (_as_shown(blank, each) for each in (change.before, change.after))
            if before != after:
                yield SheetChange(member.name, blank.label, before, after)


def home_of(table: Table, entity: str) -> str:
    """The scene in which news of a character belongs."""
    scene = _real_sheet(table, entity).table.scene
    return table.scene if scene == _NOWHERE else scene


def enter_sheets(table: Table, edits: Sequence[SheetEdit]) -> Ruling:
    """Raises InvalidError, with paths of an edit's index and the blank at fault."""
    problems: list[Problem] = []
    before = [written_sheet(table, edit.entity) if edit.entity else {} for edit in edits]
    blanks = character_blanks(table.game)
    # Everyone is named first, as one sheet may refer to another.
    sheets = _identify(table, edits, problems)
    for index, sheet in sheets.items():
        faults = _fill(sheet, blanks, edits[index].values)
        problems += [Problem((index, *fault.path), fault.message) for fault in faults]
    if problems:
        raise InvalidError(problems)
    for index, sheet in sheets.items():
        if not edits[index].entity:
            table.enter(table.sheet(sheet.id))
    settle(table)
    news = [line for n, sheet in sheets.items() if (line := _news(sheet, blanks, before[n]))]
    if len(news) > _MOST_ANNOUNCED:
        news[_MOST_ANNOUNCED:] = [(Span(f"And {len(news) - _MOST_ANNOUNCED:,} more."),)]
    return _play_on(table, news)


def remove_character(table: Table, entity: str) -> Ruling:
    if not (member := table.state.cast.members.get(entity)):
        raise RefusalError("That character is no longer in the game.")
    for scene in sorted(member.scenes):
        presence.leave_scene(table.at(scene).sheet(entity))
    presence.dismiss(table.sheet(entity))
    return _play_on(table, [])


def _real_sheet(table: Table, entity: str) -> Sheet:
    state = table.state
    here = state.under(entity, PRESENCE)
    scenes = filter(None, (state.get(entity, keys.FIGHT), *here, table.scene))
    real = next((scene for scene in scenes if not state.get(scene, keys.SPARRING)), _NOWHERE)
    return table.at(real).sheet(entity)


@contextmanager
def _noting(problems: list[Problem], *path: str | int) -> Iterator[None]:
    try:
        yield
    except (ValueError, FormulaError, RefusalError) as error:
        problems.append(Problem(path, str(error)))


def _identify(
    table: Table, edits: Sequence[SheetEdit], problems: list[Problem]
) -> dict[int, Sheet]:
    holders = {name: member.id for name, member in table.state.cast.by_name().items()}
    sheets = {}
    for index, edit in enumerate(edits):
        with _noting(problems, index, "name"):
            entity = edit.entity
            if entity is None or "name" in edit.values:
                name = check_name(edit.values.get("name") or "")
                if holders.get(fold(name), entity) != entity:
                    raise ValueError(f"There is already a character called {name}.")
                entity = entity or characters.new_character(table, name, None).id
                holders[fold(name)] = entity
                editing.rename(table, entity, name)
            if "player" in edit.values:
                table.state.set(entity, "player", edit.values["player"])
            sheets[index] = _real_sheet(table, entity)
    return sheets


def _fill(sheet: Sheet, blanks: Sequence[Blank], values: Written) -> list[Problem]:
    """Pools and orders come last, as they are judged by the rest of the sheet."""
    problems: list[Problem] = []
    given = [blank for blank in blanks if blank.name in values and blank.group != "main"]
    last = {*sheet.game.rules.pools, "orders"}
    for blank in (each for each in given if each.name not in last):
        with _noting(problems, blank.name):
            _enter(sheet, blank, values[blank.name])
    if problems:
        return problems
    characters.own_what_is_equipped(sheet)
    lacking = [Problem((name,), f"{name} needs a value.") for name in characters.missing(sheet)]
    if problems := lacking or characters.faults(sheet):
        return problems
    for name in (each.name for each in given if each.name in last):
        with _noting(problems, name):
            if values[name] is None:
                sheet.set(name, None)
            else:
                _check_room(sheet, name, str(values[name]))
                editing.set_field(sheet, name, str(values[name]))
    return problems


def _check_room(sheet: Sheet, name: str, typed: str) -> None:
    """Play would quietly cut a pool down to its maximum, when the GM meant to raise that."""
    most = writing.maximum(sheet, name) if name in sheet.game.rules.pools else None
    if most is not None and typed.isdecimal() and int(typed) > most:
        label = sheet.game.fields[name].label
        raise ValueError(f"{sheet.name} can hold {most} {label}. For more, set {label} max too.")


def _enter(sheet: Sheet, blank: Blank, value: Any) -> None:
    if blank.type == "condition":
        editing.set_field(sheet, blank.name, value or "no")
        return
    characters.enter(sheet, blank.name, value)
    if blank.name == "has":
        writing.put(sheet, sheet.game.fields["has"], sheet.entries("has"), Run(None))


def _news(sheet: Sheet, blanks: Sequence[Blank], before: Written) -> Line:
    if not before:
        return (Span(f"{sheet.name} joins the game."),)
    after = written_sheet(sheet.table, sheet.id)
    pairs = ((blank, before.get(blank.name), after.get(blank.name)) for blank in blanks)
    changes = [
        f"{blank.label} {_as_shown(blank, old)} → {_as_shown(blank, new)}"
        for blank, old, new in pairs
        if old != new
    ]
    if not changes:
        return ()
    full = f"{'; '.join(changes)}."
    public = "sheet changed." if before.get("hidden") or sheet.hidden else full
    return Span(f"{sheet.name}: ", bold=True), masked(public, full)


def _as_shown(blank: Blank, stored: Any) -> str:
    value = blank.default if stored is None else stored
    if blank.type in ("yes/no", "condition") and value in (None, False, True):
        return "yes" if value else "no"
    return "none" if value is None else show(tuple(value) if isinstance(value, list) else value)


def _play_on(table: Table, news: Sequence[Line]) -> Ruling:
    """A change may have felled or removed whoever was up."""
    changed = {change.entity for change in table.state.changes()}
    for there in table.with_fights():
        if changed & {there.scene, *(sheet.id for sheet in there.combatants())}:
            play_on(there)
    ruling = table.ruling()
    return replace(ruling, lines=[*news, *ruling.lines])
