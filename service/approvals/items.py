"""A queue item with all that a GM needs in order to decide it."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from markupsafe import Markup
from sqlalchemy import bindparam

from rules import Command, is_missed_turn
from service.approvals.forecast import Forecast, forecast, undone_by_approving
from service.referee.amending import amendment_of
from service.referee.commands import as_command, keys_of
from service.referee.decisions import held_of
from service.referee.hearing import MOST_COMMANDS
from service.referee.pasted import digest_of
from service.referee.queue import Kind, Status, name_of
from service.referee.revisions import text_of
from service.referee.rows import rows_of
from service.referee.sitting import Sitting
from service.referee.undoing import dependants, summary
from service.store.database import UNAVAILABLE
from service.store.models.games import EntryRow, ItemRow, PostRow
from webhooks.markup import to_html

log = logging.getLogger(__name__)

LONGEST_SHOWN = 12_000
_ROOM_FOR_AN_UNDOING = 4

_OPEN_FROM = (
    rows_of(ItemRow)
    .where(ItemRow.state == Status.OPEN, ItemRow.number >= bindparam("first"))
    .order_by(ItemRow.number)
    .limit(bindparam("most"))
)

Mark = Literal["kept", "removed", "added"]


@dataclass(frozen=True, slots=True)
class Case:
    item: ItemRow
    topic: str
    stamp: str
    author: str | None
    post: PostRow | None
    text: Markup
    is_cut: bool
    held: Sequence[Command]
    """The first is the one being decided."""
    diff: Sequence[tuple[Mark, Command]]
    undone: Sequence[str]
    later: Sequence[str]
    asks_about_later: bool
    forecast: Forecast


def open_cases(sitting: Sitting, first: int, most: int) -> list[Case]:
    """One that undoes a ruling fills more of a page, and takes longer to work out."""
    cases, room = list[Case](), most
    for item in sitting.rows.find(ItemRow, _OPEN_FROM, first=first, most=most):
        if room > 0:
            cases.append(_case(sitting, item))
            room -= _ROOM_FOR_AN_UNDOING if cases[-1].undone else 1
    return cases


def stamp_of(sitting: Sitting, item: ItemRow) -> str:
    """Changes whenever what the GM was shown no longer holds."""
    return _stamp(item, dependants(sitting, undone_by_approving(sitting, item), item.post))


def _stamp(item: ItemRow, later: Sequence[EntryRow]) -> str:
    shown = [item.detail, item.changed_at.isoformat(), [entry.position for entry in later]]
    return digest_of(json.dumps(shown))


def _case(sitting: Sitting, item: ItemRow) -> Case:
    post = sitting.rows.get(PostRow, item.post) if item.post else None
    text = text_of(sitting, post) if post else ""
    undone = undone_by_approving(sitting, item)
    later = dependants(sitting, undone, item.post)
    topic = _topic(item, post)
    shared = item.kind == Kind.EDIT and bool(amendment_of(sitting, item).entangled)
    return Case(
        item=item,
        topic=topic,
        stamp=_stamp(item, later),
        author=name_of(sitting, item.author) if item.author else None,
        post=post,
        text=to_html(text[-LONGEST_SHOWN:], sitting.dialect, labels=sitting.setup.labels),
        is_cut=len(text) > LONGEST_SHOWN,
        held=held_of(item).commands if topic in ("action", "sheet") else (),
        diff=list(_diff(post)) if post and item.kind == Kind.EDIT else (),
        undone=[summary(entry, item.post) for entry in undone],
        later=list(map(summary, later)),
        asks_about_later=shared or bool(later),
        forecast=_safe_forecast(sitting, item),
    )


def _topic(item: ItemRow, post: PostRow | None) -> str:
    if item.kind == Kind.HELD:
        held = held_of(item)
        if is_missed_turn(held):
            return "missed turn"
        return "sheet" if held.commands[0].kind == "sheet" else "action"
    if item.kind == Kind.EDIT:
        return "edit" if post and post.digest else "deletion"
    return "late post" if item.kind == Kind.LATE else "fault"


def _diff(post: PostRow) -> Iterator[tuple[Mark, Command]]:
    before, after = post.commands[:MOST_COMMANDS], (post.proposed or [])[:MOST_COMMANDS]
    steps = SequenceMatcher(None, keys_of(before), keys_of(after)).get_opcodes()
    for step, old_from, old_to, new_from, new_to in steps:
        if step != "equal":
            yield from (("removed", as_command(noted)) for noted in before[old_from:old_to])
        mark: Mark = "kept" if step == "equal" else "added"
        yield from ((mark, as_command(noted)) for noted in after[new_from:new_to])


def _safe_forecast(sitting: Sitting, item: ItemRow) -> Forecast:
    """An item that trips the rules must not take down the page on which it can be rejected."""
    try:
        return forecast(sitting, item)
    except UNAVAILABLE:
        raise
    except Exception:
        log.exception("Game %s: no forecast for queue item %s.", sitting.game.id, item.number)
        return Forecast(obstacle="Turnkeeper failed to work this out. The server's log says why.")
