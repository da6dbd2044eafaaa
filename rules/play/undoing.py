"""Taking a ruling back, from its changes alone."""

from collections.abc import Iterable, Sequence

from rules.play.commands.references import DRAFT
from rules.play.sheets.presence import strike_from_fight
from rules.play.sheets.sheet import TIMER
from rules.play.sheets.table import GAME, Table
from rules.play.sheets.timers import settle
from rules.rulings import Change, Ruling

PASSED = "passed"
"""On a scene: the post whose turn an undo could not give back, because the fight had moved on."""
FIRED = "fired"
"""On a character: the timer that last fired."""
ACTIVE_ROUND = "active_round"
"""On a scene: the last round in which a person posted a command."""

_NOTES = (PASSED, ACTIVE_ROUND, "loaded")
_BOOKKEEPING = (*_NOTES, FIRED, "budget", "tally", "default", "length", "last_fight")


def revert(table: Table, changes: Sequence[Change], *, rearm: bool = False) -> Ruling:
    """A timer that fired would only fire again, so it comes back only with `rearm`."""
    state = table.state
    fired = {
        (each.entity, TIMER + each.after["name"])
        for each in changes
        if each.key == FIRED and each.after and not rearm
    }
    for change in changes:
        now = state.get(change.entity, change.key)
        if (change.entity, change.key) in fired:
            if now == change.after:
                state.set(change.entity, change.key, None)
        elif now == change.after:
            state.set(change.entity, change.key, change.before)
        elif all(type(each) is int for each in (now, change.before or 0, change.after)):
            state.set(change.entity, change.key, now + (change.before or 0) - change.after)
        if now != change.after and change.key == "turn" and change.after and "post" in change.after:
            state.set(table.scene, PASSED, change.after["post"])
    for change in changes:
        if change.key == "name" and change.before is None:
            state.erase(change.entity)
    _keep_the_fight_whole(table, changes)
    settle(table)
    return table.ruling()


def _keep_the_fight_whole(table: Table, changes: Sequence[Change]) -> None:
    """A fight that has moved on is left as it is, so its members' sheets must agree with it."""
    moved = [each.entity.partition("@")[0] for each in changes if each.key == "fight"]
    if not moved:
        return
    members = table.combatants()
    for sheet in table.sheets(moved):
        if sheet.fighting and sheet not in members:
            sheet.set("fight", None)
    for sheet in members:
        if sheet.get("fight", table.scene) == table.scene:
            sheet.set("fight", table.scene)
        else:
            strike_from_fight(sheet)
    table.state.set(GAME, f"fights.{table.scene}", True if table.fight else None)


def weighty(changes: Iterable[Change]) -> set[tuple[str, str]]:
    """The values by which a later ruling that also changes them depends on this one."""
    return {
        (change.entity, change.key)
        for change in changes
        if change.key.partition(".")[0] not in _BOOKKEEPING and not change.entity.startswith(DRAFT)
    }


def changes_game(changes: Iterable[Change]) -> bool:
    return any(each.key not in _NOTES and not each.entity.startswith(DRAFT) for each in changes)
