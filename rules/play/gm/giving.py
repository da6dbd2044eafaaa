"""Giving and taking: things, points, a ruleset's own awards, and the rewards of a fight."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules.catalog import Entry
from rules.formulas import Run, as_number, show
from rules.names import fold, listed
from rules.play import keys
from rules.play.commands.groups import singulars
from rules.play.commands.matching import Words, match
from rules.play.commands.references import Finder, Found, amount_in
from rules.play.commands.request import Request
from rules.play.effects.act import HIDDEN
from rules.play.errors import RefusalError, UnclearError
from rules.play.gm import ruleset_commands
from rules.play.report import Block
from rules.play.sheets import writing
from rules.play.sheets.sheet import Sheet
from rules.ruleset.fields import Field, find_field
from rules.rulings import Record

_MOST_AT_ONCE = 50


def give(request: Request, sheet: Sheet, what: Entry | Field, amount: int) -> str | None:
    """A negative amount takes away. Returns the new total in words, unless the ruleset told it."""
    if isinstance(what, Entry):
        return _give_thing(sheet, what, amount)
    if what.type != "number":
        raise RefusalError(f"{what.label} is not a number. Use set to change it.")
    if amount > 0 and _awarded(request, sheet, what, amount):
        return None
    writing.add_number(sheet, what, amount)
    total = HIDDEN if sheet.hidden else show(sheet.value(what.name))
    return f"{sheet.name} has {total} {what.label}"


def reward(request: Request, parts: Sequence[Record]) -> None:
    """Each player's character still in the fight gets all that its fallen foes were worth.

    A side that has all fallen, while another stands, gets nothing.
    """
    table = request.table
    fighters = table.sheets(part["id"] for part in parts if part.get("stayed"))
    spoils = [(part["side"], _spoils(request, part)) for part in parts if part["fell"]]
    winners: dict[str, list[Sheet]] = defaultdict(list)
    for sheet in fighters:
        if sheet.player and not sheet.get(keys.SUMMONER):
            winners[sheet.side].append(sheet)
    standing = {part["side"] for part in parts if part.get("stayed") and not part["fell"]}
    for side, sheets in winners.items():
        total = sum((each for loser, each in spoils if loser != side), Counter[str]())
        if total and (side in standing or not standing):
            _share(request, sheets, total)


def _spoils(request: Request, part: Record) -> Counter[str]:
    """`50 xp`, `2d6 gold` or `Wolf Pelt`. They are paid once."""
    nobody, spoils = request.table.nobody, Counter[str]()
    request.table.sheet(part["id"]).set(keys.REWARD, None)
    for reward in part["reward"]:
        first, _, rest = reward.partition(" ")
        if rest and isinstance(amount := amount_in(first), Found):
            spoils[rest] += int(as_number(amount.value, nobody, request.run))
        else:
            spoils[reward] += 1
    return spoils


def _share(request: Request, sheets: list[Sheet], spoils: Counter[str]) -> None:
    """What is neither a field nor in the catalog is named, and left to the story."""
    table = request.table
    names, each = listed(sheet.name for sheet in sheets), " each" if len(sheets) > 1 else ""
    things = listed(f"{count} {name}" for name, count in spoils.items())
    table.report.note(f"Rewards for {names}: {things}{each}.")
    for sheet in sheets:
        giving = replace(request, block=table.report.add(Block()))
        for name, count in spoils.items():
            entries = map(table.game.catalog.get, (fold(name), *singulars(fold(name))))
            what = find_field(table.game.sheet_fields, name) or next(filter(None, entries), None)
            try:
                with table.atomic():
                    if what:
                        give(giving, sheet, what, count)
            except RefusalError as error:
                giving.say(f"{sheet.name} could not be given {name}. {error}")


def _give_thing(sheet: Sheet, thing: Entry, amount: int) -> str:
    if abs(amount) > _MOST_AT_ONCE:
        raise RefusalError(f"Give or take {_MOST_AT_ONCE} at most at a time.")
    if (owned := sheet.entries("has").count(thing)) < -amount:
        raise RefusalError(f"{sheet.name} has {f'only {owned}' if owned else 'no'} {thing.name}.")
    things, sign = (thing,) * abs(amount), 1 if amount > 0 else -1
    writing.shift(sheet, sheet.game.fields["has"], things, sign, Run(None))
    return f"{sheet.name} has {owned + amount or 'no'} {thing.name}"


def _awarded(request: Request, sheet: Sheet, field: Field, amount: int) -> bool:
    """A ruleset may give `give NAME 50 xp` a meaning of its own, which holds however it is put."""
    words, found = Words(f"give {sheet.name} {amount} {field.name}"), None
    with suppress(UnclearError):
        found = match(
            words, ruleset_commands.grammar(sheet.game.ruleset), Finder(sheet.table, None)
        )
    if not found or sheet.is_draft:
        return False
    ruleset_commands.obey(replace(request, match=found))
    return True
