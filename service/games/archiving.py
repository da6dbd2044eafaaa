"""Putting a game away, bringing it back, and deleting one that has been put away."""

from datetime import datetime

from sqlalchemy import Connection, delete, select, update

from rules import Command, Post, Ruling, rule_unposted
from service.forums import DESK, is_readable
from service.referee.ledger import Occasion, enter
from service.referee.sitting import MAIN_SCENE, Sitting, lock_game
from service.store.models import Model
from service.store.models.forums import Letter, Parcel, Reread, Thread
from service.store.models.games import GameRow
from service.table.threads import played_threads

_PAUSE = Post("archive", "", by_gm=True, commands=(Command(0, "gm", "pause"),), streak="archive")


def archive_game(connection: Connection, game_id: int, by: str, now: datetime) -> None:
    """Nothing more is read, ruled on or sent. The thread is not told: it may be the wrong one."""
    if not _mark(connection, game_id, archived=True):
        return
    sitting = Sitting(connection, game_id, now)
    _enter(sitting, _stop_turn_clocks(sitting), by)
    threads = update(Thread).filter_by(game_id=game_id)
    connection.execute(threads.values(read_at=None, caught_up_to=None, failures=0, problem=None))
    linked = [thread.remote_id for thread in sitting.threads.values()]
    rereads = delete(Reread).filter_by(forum_id=sitting.game.forum_id)
    connection.execute(rereads.where(Reread.thread.in_(linked)))
    if sitting.forum_kind != DESK:
        for unsent in (Letter, Parcel):
            connection.execute(delete(unsent).filter_by(game_id=game_id))


def reopen_game(connection: Connection, game_id: int, by: str, now: datetime) -> None:
    """Its threads are watched from now on, as if they had just been linked."""
    if not _mark(connection, game_id, archived=False):
        return
    sitting = Sitting(connection, game_id, now)
    _enter(sitting, Ruling(), by)
    start = now if is_readable(sitting.forum_kind) else None
    threads = update(Thread).filter_by(game_id=game_id)
    connection.execute(
        threads.values(linked_at=now, cursor=None, active_at=now, caught_up_to=start, read_at=start)
    )


def delete_game(connection: Connection, game_id: int) -> bool:
    """Deletes the game and its ledger if it is archived, and says whether it did."""
    lock_game(connection, game_id)
    if not connection.scalar(select(GameRow.archived).filter_by(id=game_id)):
        return False
    for table in reversed(Model.metadata.sorted_tables):
        if "game_id" in table.columns:
            connection.execute(delete(table).filter_by(game_id=game_id))
    connection.execute(delete(GameRow).filter_by(id=game_id))
    return True


def _mark(connection: Connection, game_id: int, *, archived: bool) -> bool:
    """Takes the game's lock, and says whether this is a change."""
    game = update(GameRow).filter_by(id=game_id, archived=not archived)
    return bool(connection.execute(game.values(archived=archived)).rowcount)


def _stop_turn_clocks(sitting: Sitting) -> Ruling:
    """Or a game would come back with turns missed while nobody could take them."""
    paces = [thread.pace for thread in played_threads(sitting)]
    if any(pace.round is not None and pace.turn_hours and not pace.paused for pace in paces):
        return rule_unposted(sitting.table(MAIN_SCENE, sitting.now), _PAUSE)
    return Ruling()


def _enter(sitting: Sitting, ruling: Ruling, by: str) -> None:
    archived = sitting.game.archived
    events = {"setup": {"archived": [not archived, archived]}}
    enter(sitting, ruling, Occasion("setup", MAIN_SCENE, sitting.now, None, by, events), None)
    sitting.write()
