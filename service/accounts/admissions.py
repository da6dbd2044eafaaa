"""Links that work once: the operator's first, a GM's invitation, and a password's reset."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Row, delete, select

from service.accounts.grants import grant
from service.accounts.tokens import digest_of, new_token
from service.accounts.users import User, create_user, has_operator, set_password
from service.store.database import upsert
from service.store.models.accounts import LinkRow, UserRow

PATH = "/welcome"


class Purpose(StrEnum):
    FIRST_START = "first start"
    INVITATION = "invitation"
    RESET = "reset"


_LIFE = {
    Purpose.FIRST_START: timedelta(days=7),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.RESET: timedelta(days=1),
}


class SpentLinkError(Exception):
    """The link has been used, has expired or was withdrawn."""


def first_start_path(connection: Connection, now: datetime) -> str | None:
    """None once there is an operator."""
    if has_operator(connection):
        return None
    return _issue(connection, Purpose.FIRST_START, new_token(), {}, now)


def invitation_path(
    connection: Connection, token: str, note: str, grants: dict[str, list[int]], now: datetime
) -> str:
    """The same token makes one invitation, however often it is sent."""
    return _issue(connection, Purpose.INVITATION, token, {"note": note, "grants": grants}, now)


def reset_path(connection: Connection, user: User, now: datetime) -> str:
    _withdraw_resets(connection, user.id)
    return _issue(connection, Purpose.RESET, new_token(), {"user": user.id}, now)


def open_invitations(connection: Connection, now: datetime) -> list[Row[Any]]:
    live = select(LinkRow).where(LinkRow.purpose == Purpose.INVITATION, LinkRow.expires_at > now)
    return list(connection.execute(live.order_by(LinkRow.expires_at)))


def withdraw(connection: Connection, digest: str) -> None:
    connection.execute(delete(LinkRow).where(LinkRow.digest == digest))


def live_link(connection: Connection, token: str, now: datetime) -> Row[Any]:
    live = select(LinkRow).where(LinkRow.digest == digest_of(token), LinkRow.expires_at > now)
    link = connection.execute(live).first()
    if link is None or (link.purpose == Purpose.FIRST_START and has_operator(connection)):
        raise SpentLinkError
    resets = select(UserRow.id).where(UserRow.id == link.detail.get("user"))
    if link.purpose == Purpose.RESET and connection.scalar(resets) is None:
        raise SpentLinkError
    return link


def redeem(connection: Connection, link: Row[Any], name: str, password_hash: str) -> int:
    """Gives the user's id. Raises SpentLinkError or NameTakenError, which must roll back."""
    first = link.purpose == Purpose.FIRST_START
    # Every start prints a link of its own, and using one spends them all.
    spent = LinkRow.purpose == link.purpose if first else LinkRow.digest == link.digest
    taken = connection.scalars(delete(LinkRow).where(spent).returning(LinkRow.digest)).all()
    if link.digest not in taken:
        raise SpentLinkError
    if link.purpose == Purpose.RESET:
        set_password(connection, link.detail["user"], password_hash)
        return int(link.detail["user"])
    user = create_user(connection, name, password_hash, operator=first)
    grant(connection, user.id, **link.detail.get("grants", {}))
    return user.id


def _issue(
    connection: Connection, purpose: Purpose, token: str, detail: dict[str, Any], now: datetime
) -> str:
    connection.execute(delete(LinkRow).where(LinkRow.expires_at <= now))
    new = upsert(connection, LinkRow).values(
        digest=digest_of(token), purpose=purpose, detail=detail, expires_at=now + _LIFE[purpose]
    )
    connection.execute(new.on_conflict_do_nothing())
    return f"{PATH}/{token}"


def _withdraw_resets(connection: Connection, user_id: int) -> None:
    for link in connection.execute(select(LinkRow).where(LinkRow.purpose == Purpose.RESET)).all():
        if link.detail["user"] == user_id:
            withdraw(connection, link.digest)
