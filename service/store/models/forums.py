"""Forums, their watched threads, and the mail that passes between them and the referee."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from service.store.models.base import Model


class Forum(Model):
    __tablename__ = "forums"
    __table_args__ = ({"sqlite_autoincrement": True},)  # An invitation may name a deleted one.

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    settings: Mapped[dict[str, Any]]
    credentials: Mapped[dict[str, Any] | None]  # Those typed in the console. Never shown again.
    bot: Mapped[str | None]

    # One worker at a time talks to a forum, and renews this lease while it does.
    holder: Mapped[str | None]
    leased_until: Mapped[datetime | None]
    send_after: Mapped[datetime | None]
    read_after: Mapped[datetime | None]
    # When the forum rejected each set of credentials, by a slow hash of the set.
    rejected: Mapped[dict[str, Any] | None]

    last_contact_at: Mapped[datetime | None]
    last_webhook_at: Mapped[datetime | None]
    last_bad_webhook_at: Mapped[datetime | None]
    failures: Mapped[int] = mapped_column(default=0)  # in a row
    failing_since: Mapped[datetime | None]
    reported_at: Mapped[datetime | None]
    problem: Mapped[str | None]


class Thread(Model):
    __tablename__ = "threads"
    __table_args__ = (
        UniqueConstraint("forum_id", "remote_id"),
        Index(None, "forum_id", "read_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    forum_id: Mapped[int] = mapped_column(ForeignKey("forums.id"))
    remote_id: Mapped[str]
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    scene: Mapped[str]
    linked_at: Mapped[datetime]
    # Every post made before this has reached the inbox. None where the thread can't be read.
    caught_up_to: Mapped[datetime | None]
    cursor: Mapped[dict[str, Any] | None]
    read_at: Mapped[datetime | None]  # when it is next due
    wanted_at: Mapped[datetime | None]  # when the referee last asked for a read
    active_at: Mapped[datetime | None]
    failures: Mapped[int] = mapped_column(default=0)
    problem: Mapped[str | None]


class Reread(Model):
    """A post that the referee wants to see as it now stands."""

    __tablename__ = "rereads"
    __table_args__ = (Index(None, "forum_id", "due_at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    forum_id: Mapped[int] = mapped_column(ForeignKey("forums.id"))
    thread: Mapped[str]
    post: Mapped[str]
    due_at: Mapped[datetime]
    failures: Mapped[int] = mapped_column(default=0)


class Arrival(Model):
    """A delivery that waits for the referee, which deletes it as it rules."""

    __tablename__ = "inbox"
    __table_args__ = (Index(None, "game_id", "at", "id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int]
    at: Mapped[datetime]  # when its text first appeared, and never later than its receipt
    thread_id: Mapped[int]
    origin: Mapped[str]  # webhook, read (a poll or a reread: the forum's present state) or desk
    kind: Mapped[str]
    post: Mapped[str]
    author: Mapped[str]
    author_name: Mapped[str]
    text: Mapped[str]
    created_at: Mapped[datetime | None]
    revised_at: Mapped[datetime | None]
    received_at: Mapped[datetime]


class Letter(Model):
    """A reply or notice, from the ruling's transaction until it is sealed or copied at the desk."""

    __tablename__ = "outbox"
    __table_args__ = (Index(None, "forum_id", "id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    forum_id: Mapped[int] = mapped_column(ForeignKey("forums.id"))
    thread: Mapped[str | None]
    in_reply_to: Mapped[str | None]
    recipient: Mapped[str | None]
    document: Mapped[dict[str, Any]]
    created_at: Mapped[datetime]


class Parcel(Model):
    """One sealed message, made of one or more letters or a part of one, until the forum has it."""

    __tablename__ = "parcels"
    __table_args__ = (
        Index(None, "forum_id", "due_at", "id"),
        Index(None, "game_id", "thread", "recipient", "id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    # Not a foreign key, whose check would wait for the referee's lock on the game.
    game_id: Mapped[int]
    forum_id: Mapped[int] = mapped_column(ForeignKey("forums.id"))
    thread: Mapped[str | None]
    in_reply_to: Mapped[str | None]
    recipient: Mapped[str | None]
    document: Mapped[dict[str, Any]]
    marker: Mapped[str]
    text: Mapped[str]
    created_at: Mapped[datetime]
    # Never earlier than that of an older parcel to the same address, which keeps them in order.
    # None once the forum has refused it: it then waits at the desk.
    due_at: Mapped[datetime | None]
    in_doubt: Mapped[bool] = mapped_column(default=False)  # an attempt may have posted it
    failures: Mapped[int] = mapped_column(default=0)
    problem: Mapped[str | None]


class Pulse(Model):
    """One row: when a worker last found itself in good order."""

    __tablename__ = "pulse"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
