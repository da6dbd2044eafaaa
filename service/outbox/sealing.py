"""Turning letters into parcels, whose text and marker are the same on every attempt."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select

from service.forums import forum_dialect, is_readable
from service.store.models.forums import Letter, Parcel
from webhooks.markup import Dialect, Document, Span, render, split

_BATCH = 100
_MARKER_BYTES = 8

type _Parcels = Iterator[dict[str, Any]]

_WAITING = (
    select(Letter).where(Letter.forum_id == bindparam("forum")).order_by(Letter.id).limit(_BATCH)
)
_LAST_TO_ADDRESS = (
    select(Parcel)
    .where(
        Parcel.game_id == bindparam("game"),
        Parcel.thread.is_not_distinct_from(bindparam("thread")),
        Parcel.recipient.is_not_distinct_from(bindparam("recipient")),
        Parcel.due_at.is_not(None),
    )
    .order_by(Parcel.id.desc())
    .limit(1)
)
_REMOVE_LETTERS = delete(Letter).where(Letter.id.in_(bindparam("ids", expanding=True)))
_ADD_PARCELS = insert(Parcel).inline()


def seal_waiting(connection: Connection, forum: Row[Any], now: datetime) -> None:
    """Seals the forum's oldest letters, behind whatever already waits for the same address."""
    letters = connection.execute(_WAITING, {"forum": forum.id}).all()
    if not letters:
        return
    by_address: dict[tuple[int, str | None, str | None], list[Row[Any]]] = defaultdict(list)
    for letter in letters:
        by_address[letter.game_id, letter.thread, letter.recipient].append(letter)
    dialect = forum_dialect(forum.kind, forum.settings)
    parcels = []
    for (game, thread, recipient), waiting in by_address.items():
        address = {"game": game, "thread": thread, "recipient": recipient}
        last = connection.execute(_LAST_TO_ADDRESS, address).first()
        state = {"due_at": max(now, last.due_at) if last else now, "failures": 0, "problem": None}
        if not is_readable(forum.kind):
            sealed = _one_each(waiting, dialect, limited="dialect" in forum.settings)
        elif last and not last.in_doubt:
            # A parcel that certainly never reached the forum gives way to a fuller one.
            connection.execute(delete(Parcel).where(Parcel.id == last.id))
            sealed = _folded([last, *waiting], dialect)
            state |= {"failures": last.failures, "problem": last.problem}
        else:
            sealed = _folded(waiting, dialect)
        parcels += [state | parcel for parcel in sealed]
    connection.execute(_ADD_PARCELS, parcels)
    connection.execute(_REMOVE_LETTERS, {"ids": [letter.id for letter in letters]})


def _one_each(letters: Sequence[Row[Any]], dialect: Dialect, limited: bool) -> _Parcels:
    """For a webhook, which carries the marker itself and has no length limit unless given one."""
    for letter in letters:
        document = Document.model_validate(letter.document)
        parts, refusal = _fit(document, dialect, 0) if limited else ([document], {})
        for part in parts:
            yield _parcel(letter, part, new_marker(), render(part, dialect)) | refusal


def _folded(letters: Sequence[Row[Any]], dialect: Dialect) -> _Parcels:
    """As few posts as will hold the letters, since each one costs a flood wait."""
    whole = Document.joined(letter.document for letter in letters)
    marker_line = render(marked(Document(lines=((),)), new_marker()), dialect)
    parts, refusal = _fit(whole, dialect, dialect.length(marker_line))
    for part in parts:
        marker = new_marker()
        yield _parcel(letters[0], part, marker, render(marked(part, marker), dialect)) | refusal


def _fit(
    document: Document, dialect: Dialect, reserve: int
) -> tuple[list[Document], dict[str, Any]]:
    """The parts; or the whole, with the columns that send it to the desk."""
    try:
        return split(document, dialect, reserve), {}
    except ValueError as error:
        return [document], {"due_at": None, "problem": f"{error} Raise the dialect's max_length."}


def new_marker() -> str:
    # Hexadecimal spells nothing that a word filter would change.
    return secrets.token_hex(_MARKER_BYTES)


def marked(document: Document, marker: str) -> Document:
    line = (Span(text=f"ref {marker}", tone="muted"),)
    return Document(lines=(*document.lines, line), labels=document.labels)


def _parcel(letter: Row[Any], document: Document, marker: str, text: str) -> dict[str, Any]:
    return {
        "game_id": letter.game_id,
        "forum_id": letter.forum_id,
        "thread": letter.thread,
        "in_reply_to": letter.in_reply_to,
        "recipient": letter.recipient,
        "created_at": letter.created_at,
        "document": document.model_dump(exclude_defaults=True),
        "marker": marker,
        "text": text,
    }
