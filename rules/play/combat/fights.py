"""A fight, from its start through its rounds to its summary."""

from collections.abc import Sequence

from rules.names import listed
from rules.play.combat import order, turns
from rules.play.effects import durations, endings
from rules.play.effects.steps import fire
from rules.play.errors import RefusalError
from rules.play.report import Block, masked
from rules.play.sheets.presence import join_fight, leave_fight
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import GAME, Table
from rules.play.sheets.timers import disturb, settle
from rules.rulings import Span

MOST_COMBATANTS = 100
# Where everyone keeps losing turns, a ruling stops after this many rounds.
_MOST_IDLE_ROUNDS = 20


def start(table: Table, fight_id: str, sheets: Sequence[Sheet]) -> None:
    if table.fight:
        raise RefusalError("A fight is already under way here. Add to it, or end it first.")
    if not sheets:
        raise RefusalError("Nobody is here to fight.")
    fight = {"id": fight_id, "round": 0, "members": [], "ranks": {}, "order": []}
    table.state.set(table.scene, "fight", fight)
    table.state.set(GAME, f"fights.{table.scene}", True)
    join(table, sheets)


def join(table: Table, sheets: Sequence[Sheet]) -> None:
    """One whose place in the round has already passed waits for the next."""
    if not (fight := table.fight):
        return
    newcomers = [sheet for sheet in sheets if not sheet.fighting]
    if len(fight["members"]) + len(newcomers) > MOST_COMBATANTS:
        raise RefusalError(f"A fight can have {MOST_COMBATANTS} combatants at most.")
    current = order.due(table)[:1]
    for sheet in newcomers:
        table.enter(sheet)
        join_fight(sheet)
        disturb(sheet, "combat")
    for sheet in newcomers:
        fire(sheet, "combat start")
    if fight["round"] and newcomers:
        order.arrange(table, new_round=False)
        places = table.sheets((table.fight or fight)["order"])
        for sheet in places[: places.index(current[0])] if current else ():
            if not turns.has_begun(sheet):
                sheet.set("turn", {"id": turns.round_id(sheet), "over": True})


def advance(table: Table) -> None:
    """Moves on to whoever can act next, through lost turns and new rounds."""
    settle(table)
    rounds = 0
    while table.fight:
        if not (due := order.due(table)):
            rounds += 1
            if rounds > _MOST_IDLE_ROUNDS or not any(map(_may_yet_act, table.combatants())):
                return
            _next_round(table)
        elif stalled := [
            each for each in due if turns.loses_turns(each) or not turns.has_begun(each)
        ]:
            for sheet in stalled:
                (turns.lose if turns.loses_turns(sheet) else turns.begin)(sheet)
        else:
            return
        settle(table)


def end(table: Table) -> tuple[list[Sheet], list[Sheet]]:
    """Returns those who fought, and those of them who fell."""
    if not (fight := table.fight):
        raise RefusalError("There is no fight here.")
    fighters = table.combatants()
    fallen = [sheet for sheet in fighters if not sheet.standing]
    _summarise(table, fight["round"], fighters, fallen)
    for sheet in fighters:
        fire(sheet, "combat end")
    for sheet in fighters:
        endings.end_all(sheet, "fight")
        leave_fight(sheet)
    for pair in table.state.under(table.scene, "distance."):
        table.state.set(table.scene, f"distance.{pair}", None)
    table.state.set(table.scene, "fight", None)
    table.state.set(GAME, f"fights.{table.scene}", None)
    return fighters, fallen


def _next_round(table: Table) -> None:
    fight = table.fight or {}
    table.state.set(table.scene, "fight", {**fight, "round": fight["round"] + 1})
    table.report.add(Block(extra=[(), (Span(f"Round {fight['round'] + 1}", bold=True),)]))
    order.arrange(table, new_round=True)
    for sheet in table.combatants():
        fire(sheet, "round start")


def _may_yet_act(sheet: Sheet) -> bool:
    lasting = sheet.table.state.under(sheet.entity, durations.LASTING).values()
    return not turns.loses_turns(sheet) or any(each["unit"] == "round" for each in lasting)


def _summarise(table: Table, rounds: int, fighters: list[Sheet], fallen: list[Sheet]) -> None:
    table.report.note(f"The fight ends in round {rounds}.")
    for sheet in fighters:
        if tally := sheet.get("tally"):
            figures = {each: str(tally.get(each, 0)) for each in ("dealt", "taken")}
            public = {
                each: "?" if f"{each} in secret" in tally else figures[each] for each in figures
            }
            line = "{name} dealt {dealt} and took {taken}."
            told = (line.format(name=sheet.name, **each) for each in (public, figures))
            table.report.add(Block(extra=[(masked(*told),)]))
    if fallen:
        table.report.note(f"Fallen: {listed(sheet.name for sheet in fallen)}.")
