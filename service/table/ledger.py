"""Reading and searching the ledger."""

import re
from dataclasses import dataclass
from datetime import datetime

from rules import Line, fold
from service.referee.commands import echo
from service.referee.ledger import lines_from, lines_of
from service.referee.queue import name_of
from service.referee.rows import rows_of
from service.referee.sitting import Sitting
from service.referee.terms import typed_commands
from service.referee.undoing import numbered
from service.store.models.games import AuthorRow, EntryRow

PAGE_SIZE = 25
SEARCHED_AT_ONCE = 20_000
"""Entries. A search goes further back a page at a time, so that no page grows with the game."""

_MOST_WORDS = 8
_NUMBER = re.compile(r"(?:ruling )?#?(\d{1,15})")
# Silent bookkeeping has no number, and nor has a secret roll.
_WORTH_SHOWING = EntryRow.number.is_not(None) | (EntryRow.kind == "override")


@dataclass(frozen=True, slots=True)
class Record:
    """An entry, as a GM may see it."""

    number: int | None
    kind: str
    at: datetime
    thread: str | None
    author: str
    typed: str
    lines: list[Line]
    whispers: list[Line]
    undone: bool


@dataclass(frozen=True, slots=True)
class Page:
    records: list[Record]
    before: int | None
    """Where the next page starts, if there is more."""


def record_of(sitting: Sitting, entry: EntryRow) -> Record:
    author, typed = entry.author or "", typed_commands(entry)
    if entry.kind != "override" and sitting.rows.get(AuthorRow, author):
        author = name_of(sitting, author)
    return Record(
        entry.number,
        entry.kind,
        entry.at,
        sitting.thread_of(entry.scene),
        author,
        echo(typed) if typed else "",
        lines_of(entry),
        lines_from(entry.events.get("whispers", ())),
        entry.undone_by is not None,
    )


def read_ledger(
    sitting: Sitting,
    query: str = "",
    scene: str | None = None,
    before: int | None = None,
    size: int = PAGE_SIZE,
) -> Page:
    """The latest entries that hold every word of the query. A number also finds that ruling."""
    end = sitting.game.last_entry + 1
    end = max(0, min(before or end, end))
    start = max(0, end - SEARCHED_AT_ONCE)
    wanted = [
        EntryRow.words.contains(word, autoescape=True) for word in fold(query).split()[:_MOST_WORDS]
    ]
    statement = (
        rows_of(EntryRow)
        .where(EntryRow.position.between(start, end - 1), _WORTH_SHOWING, *wanted)
        .where(*([EntryRow.scene == scene] if scene else []))
        .order_by(EntryRow.position.desc())
        .limit(size + 1)
    )
    entries = sitting.rows.find(EntryRow, statement)
    following = entries[size - 1].position if len(entries) > size else start
    entries = entries[:size]
    if (number := _NUMBER.fullmatch(fold(query))) and not before:
        named = numbered(sitting, int(number[1]))
        entries = list(dict.fromkeys(filter(None, [named, *entries])))
    return Page(
        [record_of(sitting, entry) for entry in entries], following if following > 1 else None
    )
