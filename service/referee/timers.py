"""Deadlines: when one may fire, and the post that turns up after it has."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Row, bindparam

from rules import fire, would_interrupt
from rules.rulings import Deadline
from service.polling import request_read
from service.referee.ledger import Occasion, enter
from service.referee.parts import Part
from service.referee.queue import Kind, how_to_answer, open_item
from service.referee.replies import Reply, plain
from service.referee.rows import rows_of
from service.referee.sitting import Sitting
from service.referee.undoing import MOST_UNDONE, names
from service.store.models.games import EntryRow, TimerRow

LONGEST_CATCH_UP = timedelta(hours=1)
_NEVER = datetime.max.replace(tzinfo=UTC)

_IN_ORDER = (
    rows_of(TimerRow)
    .where(~TimerRow.asks_gm)
    .order_by(TimerRow.due, TimerRow.set_at, TimerRow.entity)
)
_FIRST = _IN_ORDER.limit(1)
_NEWLY_DUE = _IN_ORDER.where(TimerRow.due <= bindparam("now"), TimerRow.found_due_at.is_(None))
_FIRED_SINCE = (
    rows_of(EntryRow)
    .where(EntryRow.timer_due > bindparam("at"), EntryRow.undone_by.is_(None))
    .order_by(EntryRow.timer_due)
    .limit(MOST_UNDONE)
)


def first_due(sitting: Sitting, by: datetime) -> TimerRow | None:
    if sitting.game.archived or (sitting.no_timer_before and by < sitting.no_timer_before):
        return None
    first = next(iter(sitting.rows.find(TimerRow, _FIRST)), None)
    sitting.no_timer_before = first.due if first else _NEVER
    return first if first and first.due <= by else None


def may_fire(sitting: Sitting, timer: TimerRow, threads: Iterable[Row[Any]]) -> bool:
    """Whether every post that could stop the timer is in. If not, asks for them."""
    behind = [
        thread.id
        for thread in threads
        if thread.caught_up_to is not None and thread.caught_up_to < timer.due
    ]
    if not behind:
        return True
    if timer.found_due_at is not None:
        return sitting.now - timer.found_due_at >= LONGEST_CATCH_UP
    # All start their wait now, or a forum that is down would cost an hour for each in turn.
    for due in sitting.rows.find(TimerRow, _NEWLY_DUE, now=sitting.now):
        due.found_due_at = sitting.now
        sitting.rows.save(due)
    for thread_id in behind:
        request_read(sitting.connection, thread_id, sitting.now)
    return False


def fire_timer(sitting: Sitting, timer: TimerRow, notice: Reply) -> None:
    entity, name, due = timer.entity, timer.name, timer.due
    ruling = fire(sitting.table(timer.scene, due), entity, name)
    if not any((moved.entity, moved.name) == (entity, name) for moved in ruling.deadlines):
        ended = Deadline(entity, name, None, timer.scene)
        ruling = replace(ruling, deadlines=[*ruling.deadlines, ended])
    fired = {"timer": [entity, name, timer.set_at.isoformat()]}
    enter(sitting, ruling, Occasion("timer", timer.scene, due, events=fired), notice)
    sitting.game.last_timer_at = max(due, sitting.game.last_timer_at or due)


def hold_if_late(part: Part, reply: Reply) -> bool:
    """Sends the part to the GM if it would have stopped a timer that has since fired."""
    sitting, post = part.sitting, part.post
    if sitting.game.last_timer_at is None or part.at >= sitting.game.last_timer_at:
        return False
    fired = sitting.rows.find(EntryRow, _FIRED_SINCE, at=part.at)
    missed = [entry for entry in fired if _would_have_stopped(part, entry)]
    if not missed:
        return False
    item = open_item(
        sitting,
        Kind.LATE,
        scene=post.scene,
        at=part.at,
        reason=f"The post came late, and would have stopped the timer of {names(missed)}.",
        detail={
            "entries": [entry.position for entry in missed],
            "streak": part.streak,
            "words": part.words,
        },
        post=post.key,
        author=post.author,
    )
    choice = "Approving it undoes that, and rules on the post. Rejecting it leaves the post out."
    reply.begin(post.scene, plain(f"{item.reason} {choice}"), how_to_answer(item))
    return True


def _would_have_stopped(part: Part, entry: EntryRow) -> bool:
    entity, name, set_at = entry.events["timer"]
    if part.at < datetime.fromisoformat(set_at):
        return False
    table = part.sitting.table(part.post.scene, part.at)
    return would_interrupt(table, part.for_rules(), entity, name)
