"""Forums, their watched threads, and the mail that passes between them and the referee."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from service.store.models.base import Model


class Forum(Model):
    __tablename__ = "forums"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    settings: Mapped[dict[str, Any]]
    bot: Mapped[str | None]


class Thread(Model):
    __tablename__ = "threads"
    __table_args__ = (UniqueConstraint("forum_id", "remote_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    forum_id: Mapped[int] = mapped_column(ForeignKey("forums.id"))
    remote_id: Mapped[str]
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    scene: Mapped[str]
    linked_at: Mapped[datetime]
    # Every post made before this has reached the inbox. None where the thread can't be read.
    caught_up_to: Mapped[datetime | None]


class Arrival(Model):
    """A delivery that waits for the referee, which deletes it as it rules."""

    __tablename__ = "inbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(index=True)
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
    """A reply or notice, from the ruling's transaction until the forum has it."""

    __tablename__ = "outbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    forum_id: Mapped[int] = mapped_column(ForeignKey("forums.id"))
    thread: Mapped[str | None]
    in_reply_to: Mapped[str | None]
    recipient: Mapped[str | None]
    document: Mapped[dict[str, Any]]
    created_at: Mapped[datetime]
