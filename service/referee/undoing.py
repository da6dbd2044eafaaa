"""Taking rulings back, and finding the later ones that were built on them."""

import heapq
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from sqlalchemy import bindparam, select

from rules import RefusalError, revert, weighty
from rules.rulings import Post, State
from service.referee.commands import as_command, shorten
from service.referee.ledger import Occasion, command_in, enter, lines_of
from service.referee.queue import Status, close_item, items_of_entries
from service.referee.replies import Reply, bold, plain
from service.referee.rows import rows_of
from service.referee.shares import has_share, note_undone, standing_changes, standing_routines
from service.referee.sitting import Sitting
from service.referee.wording import Later
from service.store.models.games import EntryRow, PostRow, TouchRow

MOST_UNDONE = 100
_MOST_LISTED = 10

_NUMBERED = rows_of(EntryRow).where(EntryRow.number == bindparam("number"))
_LATEST = (
    rows_of(EntryRow)
    .where(EntryRow.standing == True, EntryRow.at <= bindparam("at"))  # noqa: E712
    .order_by(EntryRow.position.desc())
    .limit(1)
)
_LATER_TOUCHES = (
    select(TouchRow.position)
    .where(
        TouchRow.game_id == bindparam("game"),
        TouchRow.entity == bindparam("entity"),
        TouchRow.key == bindparam("key"),
        TouchRow.position > bindparam("position"),
    )
    .order_by(TouchRow.position)
    .limit(2 * MOST_UNDONE)
)


def numbered(sitting: Sitting, number: int) -> EntryRow | None:
    return next(iter(sitting.rows.find(EntryRow, _NUMBERED, number=number)), None)


def to_undo(sitting: Sitting, number: int | None, as_of: datetime) -> EntryRow:
    if number is None:
        for latest in sitting.rows.find(EntryRow, _LATEST, at=as_of):
            return latest
        raise RefusalError("There is no earlier ruling to undo.")
    entry = numbered(sitting, number)
    if entry is None:
        raise RefusalError(f"There is no ruling {number}.")
    if entry.undone_by is not None:
        raise RefusalError(f"Ruling {number} has already been undone.")
    if entry.kind == "undo":
        raise RefusalError(f"Ruling {number} is an undo, which is final. Post the action again.")
    if "changes" not in entry.events and not items_of_entries(sitting, {entry.position}):
        raise RefusalError(f"Ruling {number} changed nothing.")
    return entry


def dependants(
    sitting: Sitting, entries: Sequence[EntryRow], post: str | None = None
) -> list[EntryRow]:
    """The standing rulings that changed the same values later, and theirs in turn, oldest first.

    The search stops once it has found more than can be undone at once.
    """
    sitting.rows.write()
    roots = {entry.position for entry in entries}
    waiting, seen = sorted(roots), set(roots)
    followed: set[tuple[str, str]] = set()
    found: list[EntryRow] = []
    while waiting and len(found) <= MOST_UNDONE:
        entry = sitting.rows.one(EntryRow, heapq.heappop(waiting))
        if entry.position not in roots:
            found.append(entry)
        for entity, key in weighty(standing_changes(entry, post)) - followed:
            followed.add((entity, key))
            touch = {
                "game": entry.game_id,
                "entity": entity,
                "key": key,
                "position": entry.position,
            }
            for position in set(sitting.connection.scalars(_LATER_TOUCHES, touch)) - seen:
                seen.add(position)
                heapq.heappush(waiting, position)
    return found


def with_dependants(
    sitting: Sitting,
    entries: Sequence[EntryRow],
    later: Later,
    choices: tuple[str, str],
    post: str | None = None,
) -> list[EntryRow]:
    """All that the GM chose to undo. `choices` are the commands for with and without the later."""
    found = [] if later == "keep" else dependants(sitting, entries, post)
    too_many = len(found) > MOST_UNDONE
    if not found or (later == "undo" and not too_many):
        return [*entries, *found]
    keep = f'"{choices[1]}" to let them stand'
    lines = [f"Later rulings depend on {names(entries)}:", *map(summary, found[:_MOST_LISTED])]
    if too_many:
        lines.append(f"Over {MOST_UNDONE} do, which is too many to undo at once. Answer {keep}.")
    else:
        more = f"And {len(found) - _MOST_LISTED} more. " if len(found) > _MOST_LISTED else ""
        lines.append(f'{more}Answer "{choices[0]}" to undo them too, or {keep}.')
    raise RefusalError("\n".join(lines))


def names(entries: Collection[EntryRow]) -> str:
    numbers = [str(entry.number) for entry in entries if entry.number]
    return f"{'ruling' if len(numbers) == 1 else 'rulings'} {', '.join(numbers)}"


def summary(entry: EntryRow, post: str | None = None) -> str:
    if has_share(entry, post):
        whose = "The post's own turn" if post == entry.post else "The queued turn that ran"
        return f"{whose} in ruling {entry.number}."
    lines = lines_of(entry)
    headlines = [line for line in lines if line and line[0].bold] or lines
    if entry.kind == "timer" and lines[:1] != headlines[:1]:
        headlines.insert(0, lines[0])  # What ran out.
    text = " / ".join("".join(span.text for span in line) for line in headlines)
    return f"Ruling {entry.number}: {shorten(text)}" if entry.number else "A silent ruling."


def undo(
    sitting: Sitting,
    entries: Sequence[EntryRow],
    by: str,
    at: datetime,
    reply: Reply,
    *,
    rearm: bool = False,
    post: str | None = None,
) -> None:
    """Appends the opposite of each entry, latest first. `rearm` restarts timers that fired.

    An entry in which the `post` has a share loses only that.
    """
    for entry in sorted(entries, key=lambda entry: -entry.position):
        is_share, touched = has_share(entry, post), weighty(standing_changes(entry))
        ruling = revert(
            sitting.table(entry.scene, at),
            standing_changes(entry, post),
            standing_routines(entry, post),
            rearm=rearm,
            post=post if is_share else entry.post,
            of_decision=entry.kind in ("approval", "rejection"),
            may_requeue=partial(_may_requeue, sitting, entry, post),
        )
        lines = [bold("Undone.") + plain(f" {summary(entry, post)}"), *ruling.lines]
        for item in items_of_entries(sitting, {entry.position}):
            if not is_share or item.post == post:
                close_item(sitting, item, Status.WITHDRAWN)
                lines.append(plain(f"Queue item {item.number} is closed."))
        events = {"amends" if is_share else "undoes": entry.position}
        occasion = Occasion("undo", entry.scene, at, post if is_share else entry.post, by, events)
        enter(sitting, replace(ruling, lines=lines), occasion, reply)
        if is_share:
            note_undone(entry, str(post), ruling.changes)
            touched -= weighty(standing_changes(entry))
        else:
            entry.standing, entry.undone_by = False, sitting.game.last_entry
            _requeue(sitting, entry)
        sitting.rows.save(entry)
        for entity, key in touched:
            sitting.rows.remove(TouchRow, entity, key, entry.position)


def _may_requeue(sitting: Sitting, entry: EntryRow, amended: str | None, queued: Post) -> bool:
    """Not a post that has since changed, nor one that the post being amended had replaced."""
    if amended and entry.post == amended and not has_share(entry, queued.id):
        return queued.id == amended
    row = sitting.rows.get(PostRow, queued.id)
    return row is None or set(queued.commands) <= set(map(as_command, row.commands))


def _requeue(sitting: Sitting, entry: EntryRow) -> None:
    for post, slot, *_, before in entry.events.get("verdicts", ()):
        was_queued = before == State.QUEUED and post not in entry.events.get("amended", ())
        if was_queued and (noted := command_in(sitting, post, slot)):
            noted["state"], noted["checks"] = State.QUEUED, []
