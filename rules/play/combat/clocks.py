"""Turn clocks: how long a character has to post, and stopping them for weekends or a pause."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

from rules.play.sheets.presence import TURN_DEADLINE, TURN_REMINDER, stop_turn_clock
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import GAME, Table
from rules.play.sheets.timers import running, set_timer

_SATURDAY = 5


def turn_length(table: Table) -> timedelta:
    return timedelta(hours=table.state.get(table.scene, "clock", table.game.settings.turn_hours))


def start_turn_clock(sheet: Sheet) -> None:
    """An NPC with no orders has no clock: nobody but the GM could act for it."""
    table, length = sheet.table, turn_length(sheet.table)
    stop_turn_clock(sheet)
    if not length or not (sheet.player or sheet.get("orders")):
        return
    warning = timedelta(hours=table.game.settings.reminder_hours or 0) or length / 4
    clock = {TURN_DEADLINE: length}
    if sheet.player and warning < length:
        clock[TURN_REMINDER] = length - warning
    left = {name: span.total_seconds() for name, span in clock.items()}
    sheet.set("paused_clock", {"scene": table.scene, "left": left})
    if not table.state.get(GAME, "paused"):
        resume_clock(sheet)


def pause_clock(sheet: Sheet) -> None:
    table, timers = sheet.table, running(sheet)
    left = {
        name: sum(
            (min(end, timers[name]) - start).total_seconds()
            for start, end in _stretches(table, until=timers[name])
        )
        for name in (TURN_REMINDER, TURN_DEADLINE)
        if name in timers
    }
    if left:
        stop_turn_clock(sheet)
        sheet.set("paused_clock", {"scene": sheet.get("fight"), "left": left})


def resume_clock(sheet: Sheet) -> None:
    if clock := sheet.get("paused_clock"):
        sheet.set("paused_clock", None)
        for name, seconds in clock["left"].items():
            set_timer(sheet, name, _after(sheet.table, timedelta(seconds=seconds)), clock["scene"])


def _after(table: Table, length: timedelta) -> datetime:
    for start, end in _stretches(table):
        if length <= end - start:
            return start + length
        length -= end - start
    raise AssertionError("Time does not run out.")


def _stretches(table: Table, until: datetime | None = None) -> Iterator[tuple[datetime, datetime]]:
    """The rest of today and each later day on which clocks run.

    They are in UTC, so that a day on which the clocks change has its real length.
    """
    settings = table.game.settings
    start, day = table.now.astimezone(UTC), table.now.astimezone(settings.zone).date()
    while until is None or start < until:
        end = datetime.combine(day + timedelta(days=1), time(), settings.zone).astimezone(UTC)
        if not (settings.skip_weekends and day.weekday() >= _SATURDAY):
            yield start, end
        start, day = end, day + timedelta(days=1)
