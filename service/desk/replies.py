"""Replies that no bot will post: those for a desk forum, and those that a forum refused."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Row, Select, delete, func, insert, select

from service.forums import DESK
from service.referee.sitting import Sitting
from service.store.models.desk import PostedRow
from service.store.models.forums import Forum, Letter, Parcel
from webhooks.markup import Document, render, split

Source: TypeAlias = Literal["letter", "parcel", "posted"]

MOST_WAITING = 20
_MOST_POSTED = 3
_KEPT = (Letter.game_id, Letter.thread, Letter.recipient, Letter.document, Letter.created_at)


@dataclass(frozen=True, slots=True)
class Message:
    source: Source
    id: int
    thread: str | None
    recipient: str | None
    at: datetime
    parts: list[str]
    """In the board's dialect, each short enough for one post."""
    problem: str | None = None


def letters_of(game_id: int) -> Select[Any]:
    at_desk = Letter.forum_id.in_(select(Forum.id).where(Forum.kind == DESK))
    return select(Letter.__table__).where(Letter.game_id == game_id, at_desk)


def _refused(game_id: int) -> Select[Any]:
    return select(Parcel.__table__).where(Parcel.game_id == game_id, Parcel.due_at.is_(None))


def count_waiting(connection: Connection, game_id: int) -> int:
    counts = (
        select(func.count()).select_from(each.subquery()).scalar_subquery()
        for each in (letters_of(game_id), _refused(game_id))
    )
    return sum(connection.execute(select(*counts)).one())


def waiting(sitting: Sitting) -> list[Message]:
    """The oldest, in the order in which to post them."""
    connection, game_id = sitting.connection, sitting.game.id
    parcels = connection.execute(_refused(game_id).order_by(Parcel.id).limit(MOST_WAITING))
    refused = [
        Message("parcel", p.id, p.thread, p.recipient, p.created_at, [p.text], p.problem)
        for p in parcels
    ]
    letters = letters_of(game_id).order_by(Letter.id).limit(MOST_WAITING - len(refused))
    return refused + [as_message(sitting, letter) for letter in connection.execute(letters).all()]


def lately_posted(sitting: Sitting) -> list[Message]:
    latest = (
        select(PostedRow.__table__, PostedRow.letter.label("id"))
        .where(PostedRow.game_id == sitting.game.id)
        .order_by(PostedRow.letter.desc())
        .limit(_MOST_POSTED)
    )
    return [as_message(sitting, row, "posted") for row in sitting.connection.execute(latest).all()]


def as_message(sitting: Sitting, row: Row[Any], source: Source = "letter") -> Message:
    parts = split(Document.model_validate(row.document), sitting.dialect)
    texts = [render(part, sitting.dialect) for part in parts]
    return Message(source, row.id, row.thread, row.recipient, row.created_at, texts)


def mark_posted(connection: Connection, game_id: int, source: str, number: int) -> None:
    """Marking it again changes nothing."""
    if source == "parcel":
        refused = _refused(game_id).with_only_columns(Parcel.id).where(Parcel.id == number)
        connection.execute(delete(Parcel).where(Parcel.id.in_(refused)))
        return
    ours = letters_of(game_id).with_only_columns(Letter.id).where(Letter.id == number)
    taken = delete(Letter).where(Letter.id.in_(ours)).returning(*_KEPT)
    if letter := connection.execute(taken).mappings().first():
        connection.execute(insert(PostedRow).values(letter=number, **letter))
