"""A user's games, and what each is waiting for."""

from typing import Any

from sqlalchemy import Connection, Row, case, func, select

from service.accounts.grants import run_by
from service.accounts.users import User
from service.forums import DESK
from service.referee.queue import Status
from service.store.database import count_where
from service.store.models.forums import Forum, Letter, Parcel, Thread
from service.store.models.games import GameRow, ItemRow

_OPEN = (ItemRow.game_id == GameRow.id) & (ItemRow.state == Status.OPEN)
_IS_PASTED = (Forum.kind == DESK) & Forum.settings["practice"].as_boolean().is_not(True)
_UNSENT = count_where(Letter.forum_id == Forum.id, Letter.game_id == GameRow.id)
_REFUSED = count_where(Parcel.game_id == GameRow.id, Parcel.due_at.is_(None))
_GAMES = (
    select(
        GameRow.id,
        GameRow.name,
        GameRow.gms,
        GameRow.archived,
        GameRow.last_ruling,
        Forum.name.label("forum"),
        Forum.problem,
        count_where(_OPEN).label("waiting"),
        select(func.max(ItemRow.number)).where(_OPEN).scalar_subquery().label("newest_item"),
        count_where(Thread.game_id == GameRow.id).label("threads"),
        (case((_IS_PASTED, _UNSENT), else_=0) + _REFUSED).label("to_copy"),
    )
    .join(Forum)
    .order_by(func.lower(GameRow.name))
)


def games_of(connection: Connection, user: User, only: int | None = None) -> list[Row[Any]]:
    theirs = _GAMES.where(run_by(user))
    return list(connection.execute(theirs if only is None else theirs.where(GameRow.id == only)))
