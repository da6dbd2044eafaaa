"""Turns that need nobody to post: queued actions, standing orders and absences."""

from collections.abc import Iterable
from dataclasses import replace

from rules.play import keys
from rules.play.combat import clocks, fights, order, turns
from rules.play.commands.orders import split_orders
from rules.play.hearing import Hearing
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import Task, Waiting, automatic_id
from rules.rulings import Command, Post


def play_on(table: Table) -> None:
    """Takes turns until somebody must post.

    It ends: each pass empties a queue or ends a turn, and a deserted fight takes no more turns.
    """
    fights.advance(table)
    while True:
        due = list(order.due(table))
        if sheet := _first_able(each for each in due if each.get(keys.QUEUED)):
            _run_queued(sheet)
        elif (sheet := _first_able(filter(_plays_itself, due))) and order.is_moving(table):
            take_turn_for(sheet)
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
        table.report.note(f"{sheet.name} {'is away, and ' if _is_away(sheet) else ''}passes.")
        turns.end(sheet)
        fights.advance(table)


def _run_queued(sheet: Sheet) -> None:
    waiting = Waiting.from_record(sheet.get(keys.QUEUED))
    table, post = sheet.table, waiting.post
    mark, earlier = table.state.mark, len(table.routines)
    sheet.set(keys.QUEUED, None)
    Hearing(table, post, waiting.posted).hear(waiting.tasks)
    table.shares.setdefault(post.id, []).extend(table.state.changes(since=mark))
    table.routines[earlier:] = [replace(each, share=post.id) for each in table.routines[earlier:]]


def _first_able(sheets: Iterable[Sheet]) -> Sheet | None:
    return next((sheet for sheet in sheets if not turns.loses_turns(sheet)), None)


def _plays_itself(sheet: Sheet) -> bool:
    is_automatic = _is_away(sheet) if sheet.player else sheet.get(keys.ORDERS)
    return bool(is_automatic) and not sheet.turn.get("held")


def _is_away(sheet: Sheet) -> bool:
    """A summon may have been called since its player left."""
    return any(each.away for each in (sheet, *sheet.table.sheets(sheet.get(keys.SUMMONER, ()))))
