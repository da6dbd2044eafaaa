"""Replies that no bot will post: those for a desk forum, and those that a forum refused."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, Row, Select, delete, func, insert, select

from service.forums import DESK
from service.referee.sitting import Sitting, lock_game
from service.store.models.desk import PostedRow
from service.store.models.forums import Forum, Letter, Parcel
from webhooks.markup import Document, render, split

type Source = Literal["letter", "parcel", "posted"]

MOST_WAITING = 50
_MOST_POSTED = 3


@dataclass(frozen=True, slots=True)
class Message:
    source: Source
    id: int
    """Where it holds several replies, the last one's."""
    thread: str | None
    recipient: str | None
    at: datetime
    parts: list[str]
    """In the board's dialect, each short enough for one post."""
    problem: str | None = None
    replies: int = 1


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


def waiting(sitting: Sitting, copied: Collection[int] = ()) -> list[Message]:
    """The oldest, as few posts as will hold them. Nothing joins a message once it is `copied`."""
    connection, game_id = sitting.connection, sitting.game.id
    parcels = connection.execute(_refused(game_id).order_by(Parcel.id).limit(MOST_WAITING))
    refused = [
        Message("parcel", p.id, p.thread, p.recipient, p.created_at, [p.text], p.problem)
        for p in parcels
    ]
    letters = letters_of(game_id).order_by(Letter.id).limit(MOST_WAITING - len(refused))
    runs = _runs(connection.execute(letters).all(), copied)
    return refused + [as_message(sitting, run) for run in sorted(runs, key=lambda run: run[0].id)]


def lately_posted(sitting: Sitting) -> list[Message]:
    latest = (
        select(PostedRow.__table__, PostedRow.letter.label("id"))
        .where(PostedRow.game_id == sitting.game.id)
        .order_by(PostedRow.letter.desc())
        .limit(_MOST_POSTED)
    )
    return [
        as_message(sitting, [row], "posted") for row in sitting.connection.execute(latest).all()
    ]


def as_message(sitting: Sitting, letters: Sequence[Row[Any]], source: Source = "letter") -> Message:
    """Of letters to one address."""
    whole = Document.joined(letter.document for letter in letters)
    texts = [render(part, sitting.dialect) for part in split(whole, sitting.dialect)]
    last = letters[-1]
    return Message(
        source, last.id, last.thread, last.recipient, last.created_at, texts, replies=len(letters)
    )


def mark_posted(connection: Connection, game_id: int, source: str, number: int) -> None:
    """A letter takes with it the earlier ones to its address. Marking it again changes nothing."""
    lock_game(connection, game_id)
    if source == "parcel":
        refused = _refused(game_id).with_only_columns(Parcel.id).where(Parcel.id == number)
        connection.execute(delete(Parcel).where(Parcel.id.in_(refused)))
        return
    if not (last := connection.execute(letters_of(game_id).where(Letter.id == number)).first()):
        return
    address = {"thread": last.thread, "recipient": last.recipient}
    run = letters_of(game_id).filter_by(**address).where(Letter.id <= number)
    document = Document.joined(row.document for row in connection.execute(run.order_by(Letter.id)))
    connection.execute(delete(Letter).where(Letter.id.in_(run.with_only_columns(Letter.id))))
    kept = {"document": document.model_dump(exclude_defaults=True), "created_at": last.created_at}
    connection.execute(insert(PostedRow).values(game_id=game_id, letter=number, **address, **kept))


def _runs(letters: Sequence[Row[Any]], copied: Collection[int]) -> Iterator[list[Row[Any]]]:
    open_runs: dict[object, list[Row[Any]]] = defaultdict(list)
    for letter in letters:
        address = letter.thread, letter.recipient
        open_runs[address].append(letter)
        if letter.id in copied:
            yield open_runs.pop(address)
    yield from open_runs.values()
