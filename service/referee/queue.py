"""The GM queue: everything that waits for a person."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import bindparam

from rules.rulings import Line, Span
from service.forums import DESK
from service.referee.replies import bold, plain, tell
from service.referee.rows import rows_of
from service.referee.sitting import Sitting
from service.store.models.games import AuthorRow, ItemRow

REMIND_AFTER = timedelta(hours=24)
_MOST_LISTED = 10


class Kind(StrEnum):
    HELD = "held"  # Commands that the rules sent to the GM.
    EDIT = "edit"  # A post that no longer shows what was ruled on.
    LATE = "late"  # A post that would have stopped a timer, had it come in time.
    FAULT = "fault"  # A post or timer that made the referee raise.


class Status(StrEnum):
    OPEN = "open"
    COVERED = "covered"  # Its post's edit is being decided in its place.
    APPROVED = "approved"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


UNDECIDED = (Status.OPEN, Status.COVERED)

_OPEN = rows_of(ItemRow).where(ItemRow.state == Status.OPEN).order_by(ItemRow.number)
_OLDEST = _OPEN.limit(_MOST_LISTED + 1)
_UNDECIDED = rows_of(ItemRow).where(ItemRow.state.in_(UNDECIDED))
_UNDECIDED_OF_POST = _UNDECIDED.where(ItemRow.post == bindparam("post"))


def open_items(sitting: Sitting) -> list[ItemRow]:
    return sitting.rows.find(ItemRow, _OPEN)


def items_of_post(sitting: Sitting, post: str, *kinds: Kind) -> list[ItemRow]:
    """Those that are still to be decided."""
    items = sitting.rows.find(ItemRow, _UNDECIDED_OF_POST, post=post)
    return [item for item in items if item.kind in kinds]


def items_of_entries(sitting: Sitting, positions: Collection[int]) -> list[ItemRow]:
    """Those that are still to be decided."""
    return [item for item in sitting.rows.find(ItemRow, _UNDECIDED) if item.entry in positions]


def open_item(
    sitting: Sitting,
    kind: Kind,
    *,
    scene: str,
    at: datetime,
    reason: str,
    detail: dict[str, Any],
    post: str | None = None,
    author: str | None = None,
    entry: int | None = None,
) -> ItemRow:
    sitting.game.last_item += 1
    item = ItemRow(
        number=sitting.game.last_item,
        kind=kind,
        state=Status.OPEN,
        scene=scene,
        post=post,
        author=author,
        reason=reason,
        detail=detail,
        entry=entry,
        opened_at=at,
        changed_at=at,
    )
    if kind is Kind.EDIT and post:
        _move_held(sitting, post, Status.COVERED)
    return sitting.rows.add(item)


def close_item(sitting: Sitting, item: ItemRow, status: Status) -> None:
    item.state = status
    sitting.rows.save(item)
    if item.kind == Kind.EDIT and item.post:
        _move_held(sitting, item.post, Status.OPEN)


def _move_held(sitting: Sitting, post: str, status: Status) -> None:
    for item in items_of_post(sitting, post, Kind.HELD):
        item.state = status
        sitting.rows.save(item)


def how_to_answer(item: ItemRow) -> Line:
    return (
        Span(f"Queue item {item.number}", bold=True),
        Span(f' waits for the GM command "approve {item.number}" or "reject {item.number}".'),
    )


def name_of(sitting: Sitting, account: str) -> str:
    author = sitting.rows.get(AuthorRow, account)
    return author.name if author and author.name else f"account {account}"


def listing(sitting: Sitting, items: list[ItemRow]) -> list[str]:
    lines = [
        f"Item {item.number}"
        + (f", from {name_of(sitting, item.author)}" if item.author else "")
        + f": {item.reason}"
        for item in items[:_MOST_LISTED]
    ]
    return lines + (["And more."] if len(items) > len(lines) else [])


def alert_gms(sitting: Sitting) -> None:
    """One private message when the queue stops being empty, and at most one a day after that."""
    game = sitting.game
    if game.last_item < sitting.first_new_item or sitting.forum_kind == DESK:
        return
    opened = (
        sitting.rows.one(ItemRow, n) for n in range(sitting.first_new_item, game.last_item + 1)
    )
    new = [item for item in opened if item.state == Status.OPEN]
    items = sitting.rows.find(ItemRow, _OLDEST)
    recently = game.gms_alerted_at and sitting.now - game.gms_alerted_at < REMIND_AFTER
    if not new or (recently and items[0] is not new[0]):
        return
    lines = [
        bold(f"The GM queue of {game.name} is waiting for you."),
        *map(plain, listing(sitting, items)),
        plain('Answer in the thread with the GM command "approve" or "reject", and the number.'),
    ]
    if unaware := [gm for gm in sitting.setup.gms if any(item.author != gm for item in new)]:
        game.gms_alerted_at = sitting.now
        tell(sitting, unaware, lines)
