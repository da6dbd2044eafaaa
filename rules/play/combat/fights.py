"""A fight, from its start through its rounds to its summary."""

from collections.abc import Sequence
from itertools import chain

from rules.names import listed
from rules.play import keys
from rules.play.combat import initiative, order, sides, summary, turns
from rules.play.effects import endings
from rules.play.effects.steps import fire
from rules.play.errors import RefusalError
from rules.play.report import Block
from rules.play.sheets.presence import MOST_COMBATANTS, join_fight, leave_fight, part_in_fight
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.timers import disturb, settle
from rules.rulings import Record, Span

# Where everyone keeps losing turns, the fight waits for a person after this many rounds.
_MOST_IDLE_ROUNDS = 5


def start(table: Table, fight_id: str, teams: Sequence[Sequence[Sheet]]) -> None:
    """Where there is one team, everyone keeps their usual side."""
    sheets = list(dict.fromkeys(chain(*teams)))
    if table.fight:
        raise RefusalError("A fight is already under way here. Add to it, or end it first.")
    if not sheets:
        raise RefusalError("Nobody is here to fight.")
    if len(sheets) > MOST_COMBATANTS:
        raise RefusalError(f"Name those who take part: {MOST_COMBATANTS} combatants at most.")
    fight = {"id": fight_id, "round": 0, "members": [], "ranks": {}, "order": [], "left": []}
    table.state.set(table.scene, keys.FIGHT, fight)
    table.state.set(table.scene, keys.ACTIVE_ROUND, None)
    table.state.set(keys.GAME, keys.FIGHTS + table.scene, True)
    if len(teams) > 1:
        for sheet in sheets:
            table.enter(sheet)
        sides.draw_up(teams)
    join(table, sheets)


def join(table: Table, sheets: Sequence[Sheet]) -> None:
    """One whose place in the round has passed, or who has acted in it, waits for the next."""
    if not (fight := table.fight):
        return
    newcomers = [sheet for sheet in sheets if not sheet.fighting]
    current = next(order.due(table), None)
    acted = {part["id"] for part in fight["left"] if part["acted in"] == table.round_id}
    for sheet in newcomers:
        table.enter(sheet)
        join_fight(sheet)
        endings.end_thread(sheet, elsewhere=True)
        if sheet.id in acted:
            turns.sit_out(sheet)
        disturb(sheet, "combat")
    for sheet in newcomers:
        fire(sheet, "combat start")
    if fight["round"] and newcomers:
        initiative.arrange(table, new_round=False)
        _wait_for_next_round(table, newcomers, current)


def advance(table: Table) -> None:
    """Moves on to whoever can act next, through lost turns and new rounds."""
    settle(table)
    while table.fight:
        if not (due := list(order.due(table))):
            if not _has_another_round(table):
                return
            with table.routine(table.scene):
                _next_round(table)
        elif fresh := [sheet for sheet in due if _may_begin(sheet)]:
            for sheet in fresh:
                with table.routine(sheet.entity):
                    turns.begin(sheet)
        elif all(map(turns.loses_turns, due)):
            # Not until now, as one of the others who were due might have revived them.
            for sheet in due:
                with table.routine(sheet.entity):
                    turns.lose(sheet)
        else:
            return
        settle(table)


def end(table: Table) -> list[Record]:
    """Returns everyone's part in it, of those who left early too."""
    if not (fight := table.fight):
        raise RefusalError("There is no fight here.")
    fighters = table.combatants()
    parts = [*fight["left"], *({**part_in_fight(sheet), "stayed": True} for sheet in fighters)]
    has_begun = any(
        turns.is_over(each) and (each.standing or "post" in each.turn) for each in fighters
    )
    summary.tell(table, max(1, table.round - (not has_begun)), parts)
    if queued := [sheet.name for sheet in fighters if sheet.player and sheet.get(keys.QUEUED)]:
        table.report.note(f"What was queued for {listed(queued)} is dropped.")
    for sheet in fighters:
        fire(sheet, "combat end")
    for sheet in fighters:
        endings.end_all(sheet, "fight")
        leave_fight(sheet)
    for pair in table.state.under(table.scene, keys.DISTANCE):
        table.state.set(table.scene, keys.DISTANCE + pair, None)
    table.state.set(table.scene, keys.FIGHT, None)
    table.state.set(keys.GAME, keys.FIGHTS + table.scene, None)
    return parts


def _wait_for_next_round(table: Table, newcomers: list[Sheet], current: Sheet | None) -> None:
    """Nobody who joins takes the turn away from those who have it."""
    while current and current not in (due := list(order.due(table))):
        if not (early := [sheet for sheet in due if sheet in newcomers]):
            return
        for sheet in early:
            turns.sit_out(sheet)


def _next_round(table: Table) -> None:
    for sheet in table.combatants() if table.round else ():
        fire(sheet, "round end")
    table.update_fight(round=table.round + 1)
    table.report.add(Block(extra=[(), (Span(f"Round {table.round}", bold=True),)]))
    initiative.arrange(table, new_round=True)
    for sheet in table.combatants():
        fire(sheet, "round start")


def _may_begin(sheet: Sheet) -> bool:
    return not turns.has_begun(sheet) and not turns.loses_turns(sheet)


def _has_another_round(table: Table) -> bool:
    is_idle = order.silent_rounds(table) >= _MOST_IDLE_ROUNDS
    return not is_idle and any(map(_may_yet_act, table.combatants()))


def _may_yet_act(sheet: Sheet) -> bool:
    lasting = sheet.table.state.under(sheet.entity, keys.LASTING).values()
    return not turns.loses_turns(sheet) or any(each["unit"] == "round" for each in lasting)
