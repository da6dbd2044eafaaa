"""Games, their ledger, and the present state that the ledger adds up to.

A game's rows change only in a transaction that holds the lock on its row in `games`.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from service.store.models.base import Model


class RulesetRow(Model):
    """A snapshot, shared by every game that plays exactly these rules."""

    __tablename__ = "rulesets"

    digest: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[dict[str, Any]]


class GameRow(Model):
    __tablename__ = "games"
    __table_args__ = ({"sqlite_autoincrement": True},)  # An invitation may name a deleted one.

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    forum_id: Mapped[int] = mapped_column(ForeignKey("forums.id"))
    secret: Mapped[str]
    ruleset: Mapped[str] = mapped_column(ForeignKey("rulesets.digest"))
    ruleset_source: Mapped[str]  # A digest of what the GM wrote, without what it extends.
    built_in: Mapped[str | None]  # Its name, where the snapshot was taken of a built-in.
    house_rules: Mapped[dict[str, Any]]
    catalog: Mapped[dict[str, Any]]
    settings: Mapped[dict[str, Any]]
    gms: Mapped[list[Any]]
    archived: Mapped[bool]  # Its posts are dropped, and its timers wait.
    # Random, not counted: a version that was rolled back must never come up again.
    setup_version: Mapped[str]
    cast_version: Mapped[str]
    last_entry: Mapped[int] = mapped_column(default=0)
    last_ruling: Mapped[int] = mapped_column(default=0)
    last_item: Mapped[int] = mapped_column(default=0)
    last_timer_at: Mapped[datetime | None]
    gms_alerted_at: Mapped[datetime | None]


class OfGame(Model):
    __abstract__ = True

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True, sort_order=-1)

    def __init__(self, **columns: object) -> None:
        # No session ever holds these rows, so nothing need hear of each column's being set.
        vars(self).update(columns)


class SceneRow(OfGame):
    __tablename__ = "scenes"

    entity: Mapped[str] = mapped_column(primary_key=True)
    thread: Mapped[str | None]  # Where it is being played now.
    ooc: Mapped[bool]
    last_author: Mapped[str | None]


class RecordRow(OfGame):
    """One character's, scene's or game's state, which only the rules look into."""

    __tablename__ = "records"

    entity: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[dict[str, Any]]


class AuthorRow(OfGame):
    __tablename__ = "authors"

    account: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    latest: Mapped[dict[str, Any]]  # By scene: the author's latest post and streak.
    minute_began_at: Mapped[datetime | None]
    posts_in_minute: Mapped[int]


class PostRow(OfGame):
    __tablename__ = "posts"
    __table_args__ = (
        Index(None, "game_id", "created_at"),
        Index(None, "game_id", "thread", "created_at"),
    )

    key: Mapped[str] = mapped_column(primary_key=True)  # The forum, and the post's id there.
    remote_id: Mapped[str]
    thread: Mapped[str]
    scene: Mapped[str]
    author: Mapped[str]
    created_at: Mapped[datetime]
    revision: Mapped[int]
    revised_at: Mapped[datetime]
    digest: Mapped[str | None]  # Of the present text. None is the tombstone.
    doubted: Mapped[bool]  # The forum is being read again.
    predates_link: Mapped[bool]
    streak: Mapped[str | None]  # None until the referee has heard the post.
    next_slot: Mapped[int]
    commands: Mapped[list[Any]]  # Those ruled on.
    proposed: Mapped[list[Any] | None]  # The present text's, where a GM must agree to them.


class RevisionRow(OfGame):
    __tablename__ = "revisions"

    post: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    digest: Mapped[str | None]
    text: Mapped[str]
    revised_at: Mapped[datetime | None]
    received_at: Mapped[datetime]


class EntryRow(OfGame):
    """One ruling in the ledger. Only `standing` and `undone_by` are ever updated."""

    __tablename__ = "ledger"
    __table_args__ = (
        Index(None, "game_id", "number", unique=True),
        Index(None, "game_id", "standing", "position"),
        Index(None, "game_id", "timer_due"),
    )

    position: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int | None]  # As printed. Set-up and silent bookkeeping have none.
    kind: Mapped[str]
    scene: Mapped[str]
    post: Mapped[str | None]
    author: Mapped[str | None]
    at: Mapped[datetime]
    timer_due: Mapped[datetime | None]
    version: Mapped[int]  # Of the layout of `events`.
    words: Mapped[str]  # The GM's view of `lines`, folded for searching.
    events: Mapped[dict[str, Any]]
    lines: Mapped[list[Any]]
    standing: Mapped[bool]  # It changed the game, and an undo could still take it back.
    undone_by: Mapped[int | None]


class TouchRow(OfGame):
    """An index of the ledger: the values that each standing ruling changed."""

    __tablename__ = "touches"
    __table_args__ = ({"sqlite_with_rowid": False},)

    entity: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)


class ItemRow(OfGame):
    """Something in the GM queue."""

    __tablename__ = "items"
    __table_args__ = (
        Index(None, "game_id", "state", "number"),
        Index(None, "game_id", "post"),
    )

    number: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    state: Mapped[str]
    scene: Mapped[str]
    post: Mapped[str | None]
    author: Mapped[str | None]
    reason: Mapped[str]
    detail: Mapped[dict[str, Any]]
    entry: Mapped[int | None]  # The position of the ruling that opened it.
    opened_at: Mapped[datetime]
    changed_at: Mapped[datetime]


class TimerRow(OfGame):
    __tablename__ = "timers"
    __table_args__ = (Index(None, "game_id", "due"),)

    entity: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    scene: Mapped[str]
    set_at: Mapped[datetime]
    due: Mapped[datetime] = mapped_column(index=True)
    found_due_at: Mapped[datetime | None]  # When it began to wait for its threads to be read.
    asks_gm: Mapped[bool]  # It waits until a GM says that the posts before it are all pasted.
