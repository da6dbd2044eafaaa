"""A scene as its GM sees it: how it is run, who stands where, and how a fight has gone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from rules.play import keys
from rules.play.combat import clocks, order, turns
from rules.play.display import Overview, overview
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.writing import maximum
from rules.play.tasks import Waiting
from rules.rulings import Change


@dataclass(frozen=True, slots=True)
class Pace:
    round: int | None
    """None outside a fight."""
    order: str
    turn_hours: float
    paused: bool
    deserted: bool
    """The fight waits, because nobody has posted for some rounds."""
    sparring: bool


@dataclass(frozen=True, slots=True)
class Seat:
    entity: str
    overview: Overview
    fighting: bool
    up: bool
    has_acted: bool
    queued: list[str]
    """The actions that wait for its turn."""
    standing: bool
    orders: str


@dataclass(frozen=True, slots=True)
class HealthLine:
    name: str
    full: int
    """The most that it can hold, or has held."""
    points: list[tuple[int, int]]
    """Each step of the fight that changed it, and its value then. Step 0 is the start."""


@dataclass(frozen=True, slots=True)
class FightHistory:
    label: str
    steps: int
    rounds: dict[int, int]
    """The step at which each round began."""
    lines: list[HealthLine]


def pace(table: Table) -> Pace:
    hours = clocks.turn_length(table) / timedelta(hours=1)
    deserted = order.is_deserted(table)
    return Pace(
        table.round or None, order.mode(table), hours, table.paused, deserted, table.sparring
    )


def seats(table: Table, onlookers: Iterable[str]) -> list[Seat]:
    """The fight in its order, and then those of these characters who are not in it."""
    fight, up = table.fight or {}, order.up(table)
    entities = dict.fromkeys([*fight.get("order", ()), *fight.get("members", ()), *onlookers])
    return [_seat(sheet, sheet in up) for sheet in table.sheets(entities)]


def fight_marker(scene: str) -> tuple[str, str]:
    """The entity and key that are set when a fight starts here, and cleared when it ends."""
    return keys.GAME, keys.FIGHTS + scene


def fight_history(table: Table, rulings: Iterable[Sequence[Change]]) -> FightHistory:
    """From the changes of each of a fight's rulings in this scene, oldest first."""
    health = table.game.ruleset.health
    members: dict[str, None] = {}
    rounds: dict[int, int] = {}
    points: dict[str, list[tuple[int, int]]] = {}
    step = 0
    for step, changes in enumerate(rulings, 1):
        for change in changes:
            if (change.entity, change.key) == (table.scene, keys.FIGHT):
                fight: Any = change.after or change.before
                members |= dict.fromkeys(fight["members"])
                rounds.setdefault(fight["round"], step)
            elif change.key == health and None not in (change.before, change.after):
                entity = change.entity.partition("@")[0]
                points.setdefault(entity, [(0, change.before)]).append((step, change.after))
    lines = [
        _health_line(sheet, str(health), points[sheet.id])
        for sheet in table.sheets(members or points)
        if sheet.id in points
    ]
    return FightHistory(table.game.fields[health].label if health else "", step, rounds, lines)


def _seat(sheet: Sheet, up: bool) -> Seat:
    queued = sheet.get(keys.QUEUED)
    return Seat(
        sheet.id,
        overview(sheet.table, sheet.id),
        sheet.fighting,
        up,
        sheet.fighting and turns.is_over(sheet),
        [task.echo for task in Waiting.from_record(queued).tasks] if queued else [],
        sheet.standing,
        sheet.get(keys.ORDERS, ""),
    )


def _health_line(sheet: Sheet, pool: str, points: list[tuple[int, int]]) -> HealthLine:
    full = max(1, maximum(sheet, pool) or 0, *(value for _, value in points))
    return HealthLine(sheet.name, full, points)
