"""Who may act now."""

from itertools import takewhile

from rules.play import keys
from rules.play.combat.turns import is_over, loses_turns
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table

# A deserted fight would otherwise have the bot posting for ever.
MOST_SILENT_ROUNDS = 2


def mode(table: Table) -> str:
    turns = table.game.rules.turns
    chosen = table.state.get(table.scene, keys.ORDER) or table.game.settings.turn_order
    return chosen or turns.order or ("strict" if turns.rank else "free")


def places(table: Table) -> list[Sheet]:
    """This round's order."""
    return table.sheets(table.fight["order"] if table.fight else ())


def due(table: Table) -> list[Sheet]:
    """Those whose turn it is, whether or not they can take it."""
    everyone = places(table)
    if not (waiting := [sheet for sheet in everyone if not is_over(sheet)]):
        return []
    match mode(table):
        case "strict":
            return waiting[:1]
        case "blocks":
            return _block(waiting)
        case "sides":
            # A side keeps the turn until all of it has acted, wherever its members stand.
            sides = [sheet.side for sheet in everyone]
            side = min((sheet.side for sheet in waiting), key=sides.index)
            return [sheet for sheet in waiting if sheet.side == side]
    return waiting


def up(table: Table) -> list[Sheet]:
    return [sheet for sheet in due(table) if not loses_turns(sheet)]


def in_words(table: Table) -> str:
    return f"Order: {', '.join(sheet.name for sheet in places(table) if sheet.standing)}."


def is_won(table: Table) -> bool:
    """Whether a fight between sides has one left standing, or none."""
    fighters = table.combatants()
    sides = {sheet.side for sheet in fighters}
    return len(sides) > 1 and len({sheet.side for sheet in fighters if sheet.standing}) <= 1


def is_deserted(table: Table) -> bool:
    return (
        table.round - int(table.state.get(table.scene, keys.ACTIVE_ROUND, 0)) > MOST_SILENT_ROUNDS
    )


def note_activity(table: Table) -> None:
    """A person has just done something in the fight."""
    table.state.set(table.scene, keys.ACTIVE_ROUND, table.round or None)


def _block(waiting: list[Sheet]) -> list[Sheet]:
    """Neighbouring players, or neighbouring NPCs. The fallen come between nobody."""
    of_players = bool(waiting[0].player)
    return list(
        takewhile(lambda each: bool(each.player) == of_players or not each.standing, waiting)
    )
