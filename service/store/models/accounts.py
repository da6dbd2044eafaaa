"""The people who use the console, and what each may reach."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from service.store.models.base import Model


class UserRow(Model):
    __tablename__ = "users"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    key: Mapped[str] = mapped_column(unique=True)  # The name, whatever its case or spacing.
    password_hash: Mapped[str]
    operator: Mapped[bool]


class OfUser(Model):
    __abstract__ = True

    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, sort_order=-1
    )


class GameGrant(OfUser):
    __tablename__ = "game_grants"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)


class ForumGrant(OfUser):
    """The user may start games on this forum."""

    __tablename__ = "forum_grants"

    forum_id: Mapped[int] = mapped_column(
        ForeignKey("forums.id", ondelete="CASCADE"), primary_key=True
    )


class SessionRow(Model):
    """One signed-in browser."""

    __tablename__ = "sessions"

    digest: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    expires_at: Mapped[datetime]


class LinkRow(Model):
    """A link that works once: to make an account, or to choose a new password."""

    __tablename__ = "links"

    digest: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[str]
    detail: Mapped[dict[str, Any]]
    expires_at: Mapped[datetime]


class AttemptRow(Model):
    """The recent failed sign-ins for one name, address or browser."""

    __tablename__ = "attempts"
    __table_args__ = (Index(None, "since"),)

    source: Mapped[str] = mapped_column(primary_key=True)
    since: Mapped[datetime]
    failures: Mapped[int]


class SigningKey(Model):
    """One row: the key that signs cookies, made at the first start."""

    __tablename__ = "signing_key"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str]
