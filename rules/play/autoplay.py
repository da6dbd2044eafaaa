"""Turns that need nobody to post: queued actions, standing orders and absences."""

from rules.play import keys
from rules.play.combat import clocks, fights, order, turns
from rules.play.commands.orders import split_orders
from rules.play.hearing import Hearing
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import Task, Waiting, automatic_id
from rules.rulings import Command, Post


def play_on(table: Table) -> None:
    """Where nobody is left to post, it stops after a round, as the fight would never end."""
    fights.advance(table)
    last_round = table.round + 1
    while up := order.up(table):
        queued = [sheet for sheet in up if sheet.get(keys.QUEUED)]
        automatic = [sheet for sheet in up if _plays_itself(sheet)]
        if queued:
            _run_queued(queued[0])
        elif automatic and table.round <= last_round and not order.is_won(table):
            take_turn_for(automatic[0])
        else:
            break
    clocks.keep(table)


def take_turn_for(sheet: Sheet) -> None:
    """By its standing orders. Where it has none, or none of them can be done, it passes."""
    table, this_round = sheet.table, sheet.table.round_id
    orders = split_orders(sheet.get(keys.ORDERS, ""))
    commands = tuple(Command(slot, "action", text) for slot, text in enumerate(orders))
    post_id = automatic_id(sheet)
    post = Post(post_id, sheet.player or "", not sheet.player, commands, post_id)
    Hearing(table, post, table.now).hear([Task(command, sheet.id) for command in commands])
    if sheet.fighting and table.round_id == this_round and not turns.is_over(sheet):
        table.report.note(f"{sheet.name} {'is away, and ' if sheet.away else ''}passes.")
        turns.end(sheet)
    fights.advance(table)


def _run_queued(sheet: Sheet) -> None:
    waiting = Waiting.from_record(sheet.get(keys.QUEUED))
    table, mark = sheet.table, sheet.table.state.mark
    sheet.set(keys.QUEUED, None)
    Hearing(table, waiting.post, waiting.posted).hear(waiting.tasks)
    table.shares.setdefault(waiting.post.id, []).extend(table.state.changes(since=mark))


def _plays_itself(sheet: Sheet) -> bool:
    is_automatic = sheet.away if sheet.player else sheet.get(keys.ORDERS)
    return bool(is_automatic) and not sheet.turn.get("held")
