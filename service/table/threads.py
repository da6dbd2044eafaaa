"""A game's in-character threads, and who is in one."""

from dataclasses import dataclass

from rules import Pace, Seat, pace, seats, who_is_up
from service.referee.rows import rows_of
from service.referee.sitting import MAIN_SCENE, Sitting
from service.store.models.games import SceneRow
from service.table.sheets import find_members

MOST_ONLOOKERS = 30


@dataclass(frozen=True, slots=True)
class PlayedThread:
    scene: str
    thread: str
    pace: Pace
    up: list[str]


@dataclass(frozen=True, slots=True)
class Roster:
    seats: list[Seat]
    left_out: int


def played_threads(sitting: Sitting) -> list[PlayedThread]:
    rows = sitting.rows.find(SceneRow, rows_of(SceneRow))
    threads = []
    for row in sorted(rows, key=lambda row: (row.entity != MAIN_SCENE, row.entity)):
        if row.thread and not row.ooc:
            table = sitting.table(row.entity, sitting.now)
            threads.append(PlayedThread(row.entity, row.thread, pace(table), who_is_up(table)))
    return threads


def roster(sitting: Sitting, scene: str, query: str) -> Roster:
    """Everyone in the fight, and then the first of the others whose names hold the query."""
    members = sorted(find_members(sitting, query, scene), key=lambda each: each.player is None)
    table = sitting.table(scene, sitting.now)
    shown = seats(table, [member.id for member in members[:MOST_ONLOOKERS]])
    left_out = {member.id for member in members} - {seat.entity for seat in shown}
    return Roster(shown, len(left_out))
