"""`[sheet]` posts: a new character or a level-up, checked by the ruleset and held for the GM."""

from collections.abc import Iterable
from typing import Any

from rules.catalog import check_name
from rules.files import key
from rules.formulas import Value, show
from rules.game import Game
from rules.names import fold, listed
from rules.play import keys
from rules.play.commands.actors import actors, all_characters
from rules.play.commands.sheet_text import read_sheet
from rules.play.effects.act import Act
from rules.play.effects.steps import perform
from rules.play.errors import HoldError, RefusalError, UnclearError
from rules.play.report import Block
from rules.play.sheets import characters
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.writing import bounds, hold_pools_in_bounds, overequipped, own_number
from rules.ruleset.schema import SheetRules
from rules.rulings import Command, Post, Span

_BEFORE = "before"


class IncompleteError(Exception):
    """A sheet can't be approved until the GM has supplied what it lacks."""

    def __init__(self, advice: str, sheet: Sheet) -> None:
        super().__init__(advice)
        self.character = sheet.name
        self.lacking = [sheet.game.fields[name] for name in characters.missing(sheet)]


def submit(table: Table, post: Post, command: Command, block: Block, *, approved: bool) -> None:
    name, values = _read(table, command)
    if table.sparring:
        raise RefusalError("Nothing lasts in a sparring thread. Post the sheet in another.")
    if not name and not all_characters(table, post.author):
        raise UnclearError("Say whose sheet it is, after an equals sign in the sheet tag.")
    given: dict[str, Value] = {}
    if name and not table.state.cast.named(name):
        block.title = f"Sheet for {name}"
        sheet, rules = _create(table, post, name), table.game.rules.creation
    else:
        sheet, rules = actors(table, post, name)[0], table.game.rules.advancement
        block.title = f"Level-up for {sheet.name}"
        given["before"] = _before_level_up(sheet)
    _enter(sheet, rules, values)
    if approved and not given:
        _take_from_draft(sheet)
    act = Act(sheet, table.run("post", post.id, command.slot), block, "sheet", given)
    perform(act, rules.steps if rules else ())
    table.state.erase(_BEFORE)
    _check_bounds(sheet, values)
    summary = ", ".join(
        f"{sheet.game.fields[each].label} {show(sheet.value(each))}" for each in values
    )
    still_needed = _still_needed(sheet)
    if not approved:
        said = "".join(f"{each.text.rstrip('.')}. " for each in block.details)
        raise HoldError(f"It follows the rules: {summary}. {said}{still_needed}".strip())
    if still_needed:
        raise IncompleteError(still_needed, sheet)
    drop_draft(table, command)
    hold_pools_in_bounds(sheet)
    block.details.insert(0, Span(summary))


def keep_draft(table: Table, command: Command) -> None:
    """Somewhere for the GM to `set` the entered values of a character that does not exist yet."""
    name, _ = _read(table, command)
    if name and not table.state.cast.named(name):
        table.state.set(keys.DRAFTS + fold(name), keys.DRAFT, name)


def drop_draft(table: Table, command: Command) -> None:
    try:
        name, _ = _read(table, command)
    except UnclearError:
        name = command.argument
    table.state.erase(keys.DRAFTS + fold(name or ""))


def _read(table: Table, command: Command) -> tuple[str | None, dict[str, Any]]:
    values = read_sheet(table, command.text)
    name = values.pop("name", None)
    return command.argument or name, values


def _before_level_up(sheet: Sheet) -> Sheet:
    """A copy, for the ruleset's checks to compare with."""
    if sheet.get(keys.FIGHT):
        raise RefusalError(f"{sheet.name} is in a fight. Post the sheet when it is over.")
    state = sheet.table.state
    for name, value in state.record(sheet.entity).items():
        state.set(_BEFORE, name, value)
    return sheet.table.sheet(_BEFORE)


def _check_bounds(sheet: Sheet, names: Iterable[str]) -> None:
    """Those that depend on the rest of the sheet, as it would become."""
    for field in (sheet.game.fields[name] for name in names):
        if field.moving_bounds and not field.each:
            (low, high), number = bounds(sheet, field), own_number(sheet, field.name)
            if not low <= number <= high:
                bound = f"under {low}" if number < low else f"over {high}"
                raise RefusalError(f"{sheet.name}'s {field.label} can't be {bound}.")
    if excess := overequipped(sheet):
        raise RefusalError(excess)


def _take_from_draft(sheet: Sheet) -> None:
    for name, value in sheet.table.state.record(keys.DRAFTS + fold(sheet.name)).items():
        if name in sheet.game.sheet_fields:
            sheet.set(name, sheet.get(name, []) + value if isinstance(value, list) else value)


def _still_needed(sheet: Sheet) -> str:
    if not (lacking := listed(characters.missing(sheet))):
        return ""
    return f"The GM must first supply {lacking}, with: set {sheet.name} FIELD VALUE."


def _open_fields(game: Game, rules: SheetRules | None) -> list[str]:
    """Those that a post may give. Where the ruleset names none: its own stats, and `has`."""
    if rules and rules.fields:
        lists = game.ruleset.vocabulary.lists
        return [key(each) for name in rules.fields for each in lists.get(name, [name])]
    stats = (each.name for each in game.fields.values() if each.role == "stat" and each.path)
    return [*stats, "has"]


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
    allowed = _open_fields(sheet.game, rules)
    for name, typed in values.items():
        field = sheet.game.fields[name]
        if name not in allowed:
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
