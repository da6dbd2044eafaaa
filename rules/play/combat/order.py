"""Who may act now.

This is asked several times for every action, so each answer reads as few sheets as it can.
"""

from collections.abc import Iterator
from itertools import takewhile

from rules.play import keys
from rules.play.combat.turns import loses_turns, unfinished
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table

# A deserted fight would otherwise have the bot posting for ever.
MOST_SILENT_ROUNDS = 2


def mode(table: Table) -> str:
    turns = table.game.rules.turns
    chosen = table.state.get(table.scene, keys.ORDER) or table.game.settings.turn_order
    return chosen or turns.order or ("strict" if turns.rank else "free")


def due(table: Table) -> Iterator[Sheet]:
    """Those whose turn it is, whether or not they can take it."""
    waiting = unfinished(table, _places(table))
    if not (first := next(waiting, None)):
        return
    match mode(table):
        case "strict":
            yield first
        case "blocks":
            yield first
            yield from takewhile(lambda sheet: _shares_block(first, sheet), waiting)
        case "sides":
            yield from _side_due(table)
        case _:
            yield first
            yield from waiting


def up(table: Table) -> list[Sheet]:
    return [sheet for sheet in due(table) if not loses_turns(sheet)]


def is_up(sheet: Sheet) -> bool:
    return sheet in due(sheet.table) and not loses_turns(sheet)


def in_words(table: Table) -> str:
    sheets = [sheet for sheet in _places(table) if sheet.standing]
    if mode(table) == "sides":
        sides = [sheet.side for sheet in _places(table)]
        sheets.sort(key=lambda sheet: sides.index(sheet.side))
    return f"Order: {', '.join(sheet.name for sheet in sheets)}."


def is_won(table: Table) -> bool:
    """Whether a fight between sides has one left standing, or none."""
    if not (fight := table.fight):
        return False
    standing: set[str] = set()
    fighters = table.combatants()
    for sheet in fighters:
        if sheet.side not in standing and sheet.standing:
            standing.add(sheet.side)
            if len(standing) > 1:
                return False
    return len({sheet.side for sheet in fighters} | {part["side"] for part in fight["left"]}) > 1


def silent_rounds(table: Table) -> int:
    """The whole rounds since a person last did something in the fight."""
    return table.round - int(table.state.get(table.scene, keys.ACTIVE_ROUND, 1)) - 1


def is_deserted(table: Table) -> bool:
    return silent_rounds(table) >= MOST_SILENT_ROUNDS


def is_moving(table: Table) -> bool:
    """Whether turns are still timed, and taken for those who don't post."""
    return not (is_deserted(table) or is_won(table))


def note_activity(table: Table) -> None:
    """A person has just done something in the fight."""
    table.state.set(table.scene, keys.ACTIVE_ROUND, table.round or None)


def _places(table: Table) -> Iterator[Sheet]:
    """This round's order."""
    return map(table.sheet, table.fight["order"] if table.fight else ())


def _shares_block(first: Sheet, sheet: Sheet) -> bool:
    """Neighbouring players, or neighbouring NPCs. The fallen come between nobody."""
    return bool(sheet.player) == bool(first.player) or not sheet.standing


def _side_due(table: Table) -> list[Sheet]:
    """A side keeps the turn until all of it has acted, wherever its members stand."""
    sides: dict[str, list[Sheet]] = {}
    for sheet in _places(table):
        sides.setdefault(sheet.side, []).append(sheet)
    return next(filter(None, (list(unfinished(table, side)) for side in sides.values())))
