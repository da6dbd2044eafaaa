"""Joining and leaving a fight or a scene."""

from rules.cast import PRESENCE
from rules.play.errors import RefusalError
from rules.play.sheets.sheet import TIMER, Sheet

TURN_REMINDER = "turn.reminder"
TURN_DEADLINE = "turn.deadline"


def join_fight(sheet: Sheet) -> None:
    """It has no place in the order until the next round, or until the GM's `add` gives it one."""
    table = sheet.table
    if not table.fight or sheet.fighting:
        return
    if sheet.get("fight"):
        raise RefusalError(f"{sheet.name} is in a fight in another thread.")
    sheet.set("fight", table.scene)
    members = [*table.fight["members"], sheet.id]
    table.state.set(table.scene, "fight", {**table.fight, "members": members})


def leave_fight(sheet: Sheet) -> None:
    table = sheet.table
    if not (fight := table.fight) or not sheet.fighting:
        return
    stop_turn_clock(sheet)
    for key in ("fight", "turn", "queued", "tally", f"budget.{table.scene}"):
        sheet.set(key, None)
    sheet.set("last_fight", fight["id"])
    strike_from_fight(sheet)


def strike_from_fight(sheet: Sheet) -> None:
    table, fight = sheet.table, sheet.table.fight or {}
    without = {
        "members": [each for each in fight["members"] if each != sheet.id],
        "order": [each for each in fight["order"] if each != sheet.id],
        "ranks": {each: rank for each, rank in fight["ranks"].items() if each != sheet.id},
    }
    table.state.set(table.scene, "fight", {**fight, **without})


def leave_scene(sheet: Sheet) -> None:
    leave_fight(sheet)
    sheet.table.state.erase(sheet.copy_entity)
    sheet.table.state.set(sheet.id, PRESENCE + sheet.table.scene, None)


def dismiss(sheet: Sheet) -> None:
    """Takes a summon out of the game."""
    table = sheet.table
    table.report.note(f"{sheet.name} departs.")
    for summoner in table.sheets(sheet.get("summoner", ())):
        kept = [each for each in summoner.get("summons", ()) if each != sheet.id]
        summoner.set("summons", kept or None)
    leave_scene(sheet)
    table.state.erase(sheet.id)


def stop_turn_clock(sheet: Sheet) -> None:
    for key in (TIMER + TURN_REMINDER, TIMER + TURN_DEADLINE, "paused_clock"):
        sheet.set(key, None)


def set_distance(one: Sheet, other: Sheet, distance: int | str) -> str:
    """Returns the words for the reply."""
    table = one.table
    if one.id == other.id:
        raise RefusalError("A distance is between two characters.")
    table.state.set(table.scene, one.distance_key(other), distance)
    bands = dict(enumerate(table.game.bands, 1))
    apart = (
        f"at {bands[distance]} range"
        if isinstance(distance, int) and distance in bands
        else f"{distance} apart"
    )
    return f"{one.name} and {other.name} are {apart}"
