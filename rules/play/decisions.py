"""A GM's decision on the first of some held commands. The later ones are checked again."""

from dataclasses import replace

from rules.play import deadlines
from rules.play.autoplay import play_on
from rules.play.combat import order, turns
from rules.play.commands import actions, creation
from rules.play.errors import RefusalError
from rules.play.hearing import Hearing
from rules.play.report import Block
from rules.play.sheets.table import Table
from rules.play.tasks import Task, Waiting, actors_of
from rules.rulings import Held, Ruling, Span, State, Verdict


class UnfinishedSheetError(RefusalError):
    """The GM must first supply the values that a sheet lacks."""

    def __init__(self, cause: creation.IncompleteError) -> None:
        super().__init__(str(cause))
        self.character, self.lacking = cause.character, cause.lacking


def approve(table: Table, held: Held, as_type: str | None, amended: str | None = None) -> Ruling:
    """Raises RefusalError where the decision can't be taken yet.

    `amended` replaces the command's text, and the rules must then accept the command.
    """
    if deadlines.is_missed_turn(held):
        deadlines.decide(table, held, passes=True)
        return _play_on(table)
    waiting = Waiting.from_record(held.ticket)
    first = waiting.tasks[0].command
    if as_type:
        actions.priced(table.nobody, as_type)
    command = replace(first, text=amended or first.text)
    if command != first:
        table.report.note(f"The GM amended it from: {' '.join(first.text.split())}")
    decided = [
        replace(task, command=command, approved=True, price=as_type, reworded=command != first)
        if task.command == first
        else task
        for task in waiting.tasks
    ]
    try:
        _resume(table, held, waiting, decided)
    except creation.IncompleteError as error:
        raise UnfinishedSheetError(error) from error
    if amended and table.verdicts[held.post, first.slot].state == State.REFUSED:
        refused = next(block for block in table.report.blocks if block.kind == "command")
        raise RefusalError(refused.reason or "The rules refuse that.")
    if first.kind == "sheet":
        creation.drop_draft(table, first)
    return _play_on(table)


def reject(table: Table, held: Held, reason: str) -> Ruling:
    if deadlines.is_missed_turn(held):
        deadlines.decide(table, held, passes=False)
        return _play_on(table)
    waiting = Waiting.from_record(held.ticket)
    first = waiting.tasks[0]
    block = table.report.add(Block(first.echo, kind="command"))
    block.conclude("rejected", "bad", Span(reason) if reason else None)
    slot = first.command.slot
    table.verdicts[held.post, slot] = Verdict(held.post, slot, State.REFUSED)
    if first.command.kind == "sheet":
        creation.drop_draft(table, first.command)
    _resume(table, held, waiting, [task for task in waiting.tasks if task.command != first.command])
    return _play_on(table)


def _resume(table: Table, held: Held, waiting: Waiting, tasks: list[Task]) -> None:
    hearing = Hearing(table, waiting.post, waiting.posted)
    hearing.floor.reopen(held.ticket["turns"])
    for sheet in actors_of(table, waiting.tasks):
        turns.stop_awaiting_gm(sheet)
    hearing.hear(tasks)


def _play_on(table: Table) -> Ruling:
    order.note_activity(table)
    play_on(table)
    return table.ruling()
