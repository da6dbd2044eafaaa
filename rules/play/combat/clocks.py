"""Turn clocks: how long a character has to post, and stopping them for weekends or a pause."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import takewhile

from rules.play import keys
from rules.play.combat import order
from rules.play.sheets.presence import stop_turn_clock
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.timers import nudge, running, set_timer

_SATURDAY = 5


def turn_length(table: Table) -> timedelta:
    return timedelta(hours=table.state.get(table.scene, keys.CLOCK, table.game.settings.turn_hours))


def keep(table: Table) -> None:
    """Sees that whoever is up has a clock, running or paused as the game is, and nobody else."""
    is_timed = turn_length(table) and order.is_moving(table)
    timed = set(filter(_needs_clock, order.up(table) if is_timed else ()))
    for sheet in table.combatants():
        if sheet not in timed:
            stop_turn_clock(sheet)
            continue
        if not any(map(sheet.get, keys.TURN_CLOCK)):
            _wind(sheet)
        (_pause if table.paused else _run)(sheet)


def keep_everywhere(table: Table) -> None:
    """A thread whose clocks start again is told, or its players would not know by when to post."""
    for scene in table.with_fights():
        stopped = [sheet for sheet in scene.combatants() if sheet.get(keys.PAUSED_CLOCK)]
        keep(scene)
        if stopped and not table.paused and scene.scene != table.scene:
            nudge(stopped[0], "Turn clocks run again.")


def restart(table: Table) -> None:
    for sheet in table.combatants():
        stop_turn_clock(sheet)
    keep(table)


def _needs_clock(sheet: Sheet) -> bool:
    """Not where the GM is the one who is slow: over a held action, or an NPC."""
    return bool(sheet.player) and not sheet.turn.get("held")


def _wind(sheet: Sheet) -> None:
    length = turn_length(sheet.table)
    warning = timedelta(hours=sheet.game.settings.reminder_hours or 0)
    if not timedelta() < warning < length:
        warning = length / 4
    left = {keys.TURN_DEADLINE: length, keys.TURN_REMINDER: length - warning}
    sheet.set(keys.PAUSED_CLOCK, {name: each.total_seconds() for name, each in left.items()})


def _pause(sheet: Sheet) -> None:
    timers = running(sheet)
    names = [name for name in (keys.TURN_REMINDER, keys.TURN_DEADLINE) if name in timers]
    if names:
        stop_turn_clock(sheet)
        sheet.set(keys.PAUSED_CLOCK, {name: _left(sheet.table, timers[name]) for name in names})


def _run(sheet: Sheet) -> None:
    for name, seconds in sheet.get(keys.PAUSED_CLOCK, {}).items():
        set_timer(sheet, name, _after(sheet.table, timedelta(seconds=seconds)))
    sheet.set(keys.PAUSED_CLOCK, None)


def _left(table: Table, due: datetime) -> float:
    stretches = takewhile(lambda stretch: stretch[0] < due, _stretches(table))
    return sum((min(end, due) - start).total_seconds() for start, end in stretches)


def _after(table: Table, length: timedelta) -> datetime:
    for start, end in _stretches(table):
        if length <= end - start:
            return start + length
        length -= end - start
    raise AssertionError("Time does not run out.")


def _stretches(table: Table) -> Iterator[tuple[datetime, datetime]]:
    """The rest of today and each later day on which clocks run.

    They are in UTC, so that a day on which the clocks change has its real length.
    """
    settings = table.game.settings
    start, day = table.now.astimezone(UTC), table.now.astimezone(settings.zone).date()
    while True:
        end = datetime.combine(day + timedelta(days=1), time(), settings.zone).astimezone(UTC)
        if not (settings.skip_weekends and day.weekday() >= _SATURDAY):
            yield start, end
        start, day = end, day + timedelta(days=1)
