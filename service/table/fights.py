"""A game's fights, and the chart of how one went."""

from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

from sqlalchemy import Select, select

from rules import Change, FightHistory, HealthLine, fight_history, fight_marker
from service.referee.ledger import changes_of
from service.referee.rows import rows_of
from service.referee.sitting import Sitting
from service.store.models.games import EntryRow, TouchRow

MOST_CHARTED = 500
"""Rulings. Of a longer fight, the chart shows the last."""
_MOST_LISTED = 10
_MOST_ROUND_MARKS = 8


@dataclass(frozen=True, slots=True)
class Fight:
    scene: str
    number: int
    """Of the ruling that began it."""
    began_at: datetime
    first: int
    last: int | None
    """Ledger positions. It has no last while it goes on."""


@dataclass(frozen=True, slots=True)
class Trace:
    name: str
    start: int
    end: int
    points: str
    """For an SVG polyline in a square of 100."""


@dataclass(frozen=True, slots=True)
class Chart:
    label: str
    traces: list[Trace]
    rounds: list[tuple[int, float]]
    """Some rounds, and how far across each began."""
    is_cut: bool


def recent_fights(sitting: Sitting, scene: str) -> list[Fight]:
    """Latest first."""
    marks = _marks(scene).order_by(TouchRow.position.desc()).limit(2 * _MOST_LISTED)
    touches = sitting.rows.find(TouchRow, marks)
    begun = (fight_begun_by(sitting, sitting.rows.one(EntryRow, t.position)) for t in touches)
    return [fight for fight in begun if fight]


def fight_begun_by(sitting: Sitting, entry: EntryRow) -> Fight | None:
    marker = fight_marker(entry.scene)
    begins = any((c.entity, c.key) == marker and c.after for c in changes_of(entry))
    if not (begins and entry.number and entry.standing):
        return None
    later = _marks(entry.scene).where(TouchRow.position > entry.position)
    ends = sitting.rows.find(TouchRow, later.order_by(TouchRow.position).limit(1))
    last = ends[0].position if ends else None
    return Fight(entry.scene, entry.number, entry.at, entry.position, last)


def chart_of(sitting: Sitting, fight: Fight) -> Chart:
    latest = sitting.connection.scalars(
        select(EntryRow.events)
        .where(EntryRow.game_id == sitting.game.id, EntryRow.scene == fight.scene)
        .where(EntryRow.position.between(fight.first, fight.last or sitting.game.last_entry))
        .order_by(EntryRow.position.desc())
        .limit(MOST_CHARTED + 1)
    ).all()
    rulings = (
        [Change(*change) for change in events["changes"]]
        for events in reversed(latest[:MOST_CHARTED])
        if "changes" in events
    )
    history = fight_history(sitting.table(fight.scene, sitting.now), rulings)
    traces = [_trace(line, history.steps) for line in history.lines]
    return Chart(history.label, traces, _round_marks(history), len(latest) > MOST_CHARTED)


def _marks(scene: str) -> Select[Any]:
    entity, key = fight_marker(scene)
    return rows_of(TouchRow).where(TouchRow.entity == entity, TouchRow.key == key)


def _trace(line: HealthLine, steps: int) -> Trace:
    """Level until the step before each change."""
    corners = line.points[:1]
    for (_, earlier), (step, value) in pairwise(line.points):
        corners += [(step - 1, earlier), (step, value)]
    start, end = corners[0][1], corners[-1][1]
    points = " ".join(
        f"{100 * step / steps:.4g},{100 - 100 * max(0, value) / line.full:.4g}"
        for step, value in dict.fromkeys([*corners, (steps, end)])
    )
    return Trace(line.name, start, end, points)


def _round_marks(history: FightHistory) -> list[tuple[int, float]]:
    """As many as have room for their labels."""
    marks: list[tuple[int, float]] = []
    for number, step in history.rounds.items():
        across = round(100 * step / history.steps, 2)
        if not marks or across - marks[-1][1] >= 100 / _MOST_ROUND_MARKS:
            marks.append((number, across))
    return marks
