"""Which games and forums a user may reach. The operator reaches them all."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, literal, select, true

from service.accounts.users import User
from service.store.database import upsert
from service.store.models.accounts import ForumGrant, GameGrant
from service.store.models.forums import Forum
from service.store.models.games import GameRow


def run_by(user: User) -> ColumnElement[bool]:
    """A condition on `GameRow`."""
    granted = select(GameGrant.game_id).where(GameGrant.user_id == user.id)
    return true() if user.operator else GameRow.id.in_(granted)


def forums_of(connection: Connection, user: User) -> list[Row[Any]]:
    granted = select(ForumGrant.forum_id).where(ForumGrant.user_id == user.id)
    usable = select(Forum.id, Forum.name, Forum.kind).order_by(Forum.name)
    return list(
        connection.execute(usable.where(true() if user.operator else Forum.id.in_(granted)))
    )


def grant(
    connection: Connection, user_id: int, *, games: Iterable[int] = (), forums: Iterable[int] = ()
) -> None:
    """Passes over any that no longer exists."""
    for model, target, ids in ((GameGrant, GameRow.id, games), (ForumGrant, Forum.id, forums)):
        rows = select(literal(user_id), target).where(target.in_(list(ids)))
        new = upsert(connection, model).from_select(model.__table__.columns.keys(), rows)
        connection.execute(new.on_conflict_do_nothing())


def granted_to(connection: Connection, user_id: int) -> dict[str, list[int]]:
    """As `grant` takes them."""
    games = select(GameGrant.game_id).where(GameGrant.user_id == user_id)
    forums = select(ForumGrant.forum_id).where(ForumGrant.user_id == user_id)
    return {"games": list(connection.scalars(games)), "forums": list(connection.scalars(forums))}


def revoke_all(connection: Connection, user_id: int) -> None:
    for model in (GameGrant, ForumGrant):
        connection.execute(delete(model).where(model.user_id == user_id))
