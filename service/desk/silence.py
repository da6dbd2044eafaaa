"""Timers that depend on nobody's posting, which only a GM can vouch for on a desk forum."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, select, update

from rules import timer_label
from service.accounts.grants import run_by
from service.accounts.users import User
from service.referee import Referee
from service.referee.rows import rows_of
from service.referee.sitting import Sitting, lock_game
from service.store.database import Database
from service.store.models.games import GameRow, TimerRow

_ASKING = (
    rows_of(TimerRow)
    .where(TimerRow.asks_gm, TimerRow.due <= bindparam("until"))
    .order_by(TimerRow.due, TimerRow.entity)
    .limit(50)
)


def asking(sitting: Sitting, until: datetime) -> list[TimerRow]:
    """The earliest of those that have fallen due."""
    return sitting.rows.find(TimerRow, _ASKING, until=until)


def games_asking(connection: Connection, user: User, now: datetime) -> list[str]:
    due = select(TimerRow.game_id).where(TimerRow.asks_gm, TimerRow.due <= now)
    games = select(GameRow.name).where(GameRow.id.in_(due), ~GameRow.archived, run_by(user))
    return list(connection.scalars(games.order_by(GameRow.name)))


def label_of(sitting: Sitting, timer: TimerRow) -> str:
    return timer_label(sitting.table(timer.scene, sitting.now), timer.entity, timer.name)


def confirm_silence(database: Database, game_id: int, until: datetime) -> None:
    """Every post made before `until` is in. One timer's firing may start another that is due."""
    referee = Referee(database, lambda: until)
    while _release(database, game_id, until):
        referee.finish(game_id)


def _release(database: Database, game_id: int, until: datetime) -> bool:
    due = update(TimerRow).filter_by(game_id=game_id, asks_gm=True).where(TimerRow.due <= until)
    with database.write() as connection:
        lock_game(connection, game_id)
        return bool(connection.execute(due.values(asks_gm=False)).rowcount)
