"""Turns that need nobody to post: queued actions, standing orders and absences."""

from rules.play.combat import fights, order, turns
from rules.play.commands.table_talk import split_orders
from rules.play.display import AWAY
from rules.play.hearing import Hearing
from rules.play.sheets.sheet import TIMER, Sheet
from rules.play.sheets.table import GAME, Table
from rules.play.tasks import AUTOMATIC, Task, Waiting
from rules.rulings import Command, Post


def play_on(table: Table) -> None:
    """Where nobody is left to post, it stops after a round, as the fight would never end."""
    fights.advance(table)
    last_round = table.fight["round"] + 1 if table.fight else 0
    while table.fight:
        up = order.up(table)
        if sheet := next((each for each in up if each.get("queued")), None):
            waiting = Waiting.from_record(sheet.get("queued"))
            sheet.set("queued", None)
            Hearing(table, waiting.post, waiting.posted).hear(waiting.tasks)
        elif table.fight["round"] <= last_round and (
            sheet := next(filter(_plays_itself, up), None)
        ):
            take_turn_for(sheet)
        else:
            return


def take_turn_for(sheet: Sheet) -> None:
    """By its standing orders. Where it has none, or none of them can be done, it passes."""
    table, this_round = sheet.table, turns.round_id(sheet)
    orders = split_orders(sheet.get("orders", ""))
    commands = tuple(Command(slot, "action", text) for slot, text in enumerate(orders))
    post_id = f"{AUTOMATIC}{this_round}:{sheet.id}"
    post = Post(post_id, sheet.player or "", not sheet.player, commands, post_id)
    held = len(table.held)
    Hearing(table, post, table.now).hear([Task(command, sheet.id) for command in commands])
    # No post stands behind these commands, so there is nothing to report them against.
    del table.held[held:]
    for command in commands:
        table.verdicts.pop((post_id, command.slot), None)
    if sheet.fighting and turns.round_id(sheet) == this_round and not turns.is_over(sheet):
        table.report.note(f"{sheet.name} passes.")
        turns.end(sheet)
    fights.advance(table)


def _plays_itself(sheet: Sheet) -> bool:
    is_automatic = sheet.get(TIMER + AWAY) if sheet.player else sheet.get("orders")
    awaits_gm = sheet.turn.get("held") or sheet.table.state.get(GAME, "paused")
    return bool(is_automatic and not awaits_gm and sheet.value("enemies"))
