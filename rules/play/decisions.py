"""A GM's decision on the first of some held commands. The later ones are checked again."""

from dataclasses import replace

from rules.play.autoplay import play_on, take_turn_for
from rules.play.combat import clocks, order, turns
from rules.play.commands import actions, creation
from rules.play.errors import RefusalError
from rules.play.hearing import Hearing
from rules.play.report import Block
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import Task, Waiting
from rules.rulings import Held, Ruling, Span, State, Verdict


def approve(table: Table, held: Held, as_type: str | None) -> Ruling:
    """Raises RefusalError where the decision can't be taken yet."""
    if "overdue" in held.ticket:
        if sheet := _still_overdue(table, held):
            take_turn_for(sheet)
        play_on(table)
        return table.ruling()
    waiting = Waiting.from_record(held.ticket)
    first = waiting.tasks[0].command
    if as_type:
        actions.priced(table.sheet(""), as_type)
    decided = [
        replace(task, approved=True, price=as_type) if task.command == first else task
        for task in waiting.tasks
    ]
    try:
        _resume(table, held, waiting, decided)
    except creation.IncompleteError as error:
        raise RefusalError(str(error)) from error
    if first.kind == "sheet":
        creation.drop_draft(table, first)
    return table.ruling()


def reject(table: Table, held: Held, reason: str) -> Ruling:
    if "overdue" in held.ticket:
        if sheet := _still_overdue(table, held):
            clocks.start_turn_clock(sheet)
            table.report.note(f"{sheet.name} has more time.")
        return table.ruling()
    waiting = Waiting.from_record(held.ticket)
    first = waiting.tasks[0]
    block = table.report.add(Block(first.echo, kind="command"))
    block.conclude("rejected", "bad", Span(reason) if reason else None)
    slot = first.command.slot
    table.verdicts[held.post, slot] = Verdict(held.post, slot, State.REFUSED)
    if first.command.kind == "sheet":
        creation.drop_draft(table, first.command)
    _resume(table, held, waiting, [task for task in waiting.tasks if task.command != first.command])
    return table.ruling()


def _resume(table: Table, held: Held, waiting: Waiting, tasks: list[Task]) -> None:
    hearing = Hearing(table, waiting.post, waiting.posted)
    hearing.floor.reopen(held.ticket["turns"])
    for sheet in table.sheets({task.actor: None for task in waiting.tasks if task.actor}):
        turns.stop_awaiting_gm(sheet)
    hearing.hear(tasks)
    play_on(table)


def _still_overdue(table: Table, held: Held) -> Sheet | None:
    sheet = table.sheet(held.ticket["overdue"])
    if sheet in order.up(table) and sheet.turn["id"] == held.ticket["turn"]:
        return sheet
    table.report.note("That turn has been taken since.")
    return None
