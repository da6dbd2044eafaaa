"""Joining and leaving a fight or a scene."""

from rules.cast import PRESENCE
from rules.play import keys
from rules.play.errors import RefusalError
from rules.play.sheets.sheet import Sheet
from rules.rulings import Record

MOST_COMBATANTS = 100


def join_fight(sheet: Sheet) -> None:
    """It has no place in the order until the next round, or until the GM's `add` gives it one."""
    table = sheet.table
    if not table.fight or sheet.fighting:
        return
    if sheet.get(keys.FIGHT):
        raise RefusalError(f"{sheet.name} is in a fight in another thread.")
    if len(table.fight["members"]) >= MOST_COMBATANTS:
        raise RefusalError(f"A fight can have {MOST_COMBATANTS} combatants at most.")
    sheet.set(keys.FIGHT, table.scene)
    table.update_fight(members=[*table.fight["members"], sheet.id])


def leave_fight(sheet: Sheet) -> None:
    table = sheet.table
    if not (fight := table.fight) or not sheet.fighting:
        return
    table.update_fight(left=[*fight["left"], part_in_fight(sheet)])
    strike_from_fight(sheet)
    stop_turn_clock(sheet)
    for key in (keys.FIGHT, keys.TURN, keys.QUEUED, keys.TALLY, keys.BUDGET + table.scene):
        sheet.set(key, None)
    sheet.set(keys.LAST_FIGHT, fight["id"])
    for side in sheet.get(keys.USUAL_SIDE, ()):
        sheet.set("side", side)
    sheet.set(keys.USUAL_SIDE, None)


def strike_from_fight(sheet: Sheet) -> None:
    fight = sheet.table.fight or {}
    sheet.table.update_fight(
        members=[each for each in fight["members"] if each != sheet.id],
        order=[each for each in fight["order"] if each != sheet.id],
        ranks={each: rank for each, rank in fight["ranks"].items() if each != sheet.id},
    )


def part_in_fight(sheet: Sheet) -> Record:
    """What the summary needs to know of a combatant, who may be gone by then."""
    return {
        "id": sheet.id,
        "name": sheet.name,
        "side": sheet.side,
        "tally": sheet.get(keys.TALLY, {}),
        "acted in": sheet.turn.get("id") if sheet.turn.keys() & {"over", "post"} else None,
        "fell": not sheet.standing,
        "reward": sheet.get(keys.REWARD, []),
    }


def leave_scene(sheet: Sheet) -> None:
    leave_fight(sheet)
    sheet.table.state.erase(sheet.copy_entity)
    sheet.table.state.set(sheet.id, PRESENCE + sheet.table.scene, None)


def dismiss(sheet: Sheet) -> None:
    """Takes a summon out of the game."""
    table = sheet.table
    table.report.note(f"{sheet.name} departs.")
    for summoner in table.sheets(sheet.get(keys.SUMMONER, ())):
        kept = [each for each in summoner.get(keys.SUMMONS, ()) if each != sheet.id]
        summoner.set(keys.SUMMONS, kept or None)
    leave_scene(sheet)
    table.state.erase(sheet.id)


def stop_turn_clock(sheet: Sheet) -> None:
    for key in filter(sheet.get, keys.TURN_CLOCK):
        sheet.set(key, None)


def set_distance(one: Sheet, other: Sheet, distance: int | str) -> str:
    """Returns the words for the reply."""
    table = one.table
    if one.id == other.id:
        raise RefusalError("A distance is between two characters.")
    table.state.set(table.scene, one.distance_key(other), distance)
    bands: dict[int | str, str] = dict(enumerate(table.game.bands, 1))
    apart = f"at {bands[distance]} range" if distance in bands else f"{distance} apart"
    return f"{one.name} and {other.name} are {apart}"
