"""A turn's reminder, its deadline, and the GM's say when one is missed."""

from rules.names import listed
from rules.play import keys
from rules.play.autoplay import take_turn_for
from rules.play.combat import clocks, fights, order
from rules.play.sheets import timers
from rules.play.sheets.presence import stop_turn_clock
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import automatic_id
from rules.rulings import Command, Held

_OVERDUE = "overdue"


def remind(sheet: Sheet) -> None:
    """One line serves all who are due a reminder at this moment."""
    table = sheet.table
    reminded = [
        each
        for each in order.up(table)
        if each is sheet or timers.running(each).get(keys.TURN_REMINDER) == table.now
    ]
    for each in reminded:
        timers.forget(each, keys.TURN_REMINDER)
    if reminded:
        table.report.note(
            f"A reminder: time is running out for {listed(s.name for s in reminded)}."
        )


def miss(sheet: Sheet) -> None:
    table = sheet.table
    fights.advance(table)  # An undo may have left the turn unbegun.
    if not order.is_up(sheet) or not clocks.turn_length(table):
        return
    if sheet.get(keys.ORDERS) or table.game.settings.missed_turn == "pass":
        table.report.note(f"{sheet.name}'s time is up.")
        take_turn_for(sheet)
        return
    reason = f"{sheet.name}'s time is up. Approve to pass the turn, or reject to give more time."
    table.report.note(reason)
    sheet.set(keys.OVERDUE, post := automatic_id(sheet))
    passing = Command(0, "action", "pass", sheet.name)
    table.held.append(Held(post, sheet.player or "", reason, (passing,), {_OVERDUE: sheet.id}))


def is_missed_turn(held: Held) -> bool:
    """If so, approving it passes the turn, and rejecting it gives more time."""
    return _OVERDUE in held.ticket


def decide(table: Table, held: Held, *, passes: bool) -> None:
    sheet = table.sheet(held.ticket[_OVERDUE])
    if sheet.get(keys.OVERDUE) != held.post:
        table.report.note("That turn has been taken since.")
    elif passes:
        take_turn_for(sheet)
    else:
        stop_turn_clock(sheet)
        table.report.note(f"{sheet.name} has more time.")
