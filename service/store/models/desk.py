"""What a GM adds by hand at the desk, and where the players' pages are found."""

from datetime import datetime
from typing import Any

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from service.store.models.base import Model
from service.store.models.games import OfGame


class PasteRow(OfGame):
    """What the GM said about a pasted post, beside its text."""

    __tablename__ = "pastes"
    __table_args__ = (Index(None, "game_id", "link"), Index(None, "game_id", "fingerprint"))

    post: Mapped[str] = mapped_column(primary_key=True)
    link: Mapped[str | None]
    fingerprint: Mapped[str]  # Of its author and words, to notice a second paste.
    left_out: Mapped[dict[str, Any]]  # By a revision's digest: the places of commands to ignore.
    # By slot: each of the board's rolls as [face], and once drawn as [face, lowest, highest].
    rolls: Mapped[dict[str, Any]]


class PostedRow(OfGame):
    """A letter that the GM has marked as posted, kept in case it wasn't."""

    __tablename__ = "posted"

    letter: Mapped[int] = mapped_column(primary_key=True)
    thread: Mapped[str | None]
    recipient: Mapped[str | None]
    document: Mapped[dict[str, Any]]
    created_at: Mapped[datetime]


class AddressRow(Model):
    """At most one row: where players reach this service."""

    __tablename__ = "public_address"

    id: Mapped[int] = mapped_column(primary_key=True)
    url: Mapped[str]
