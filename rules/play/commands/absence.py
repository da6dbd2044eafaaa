"""A player who is away until a date, and whose characters' turns do not wait meanwhile."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta

from dateutil import parser as dates
from dateutil.relativedelta import relativedelta

from rules.names import NUMBER_WORDS, fold, listed
from rules.play import keys
from rules.play.commands.actors import all_characters
from rules.play.errors import RefusalError, UnclearError
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.timers import nudge, timer_record

_HOW = "Write it like: away until 14 March, away until Monday or away for 5 days."
_LONGEST = timedelta(days=366)
_UNITS = {
    "hour": relativedelta(hours=1),
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
}
_UNIT_BY_LETTER = {name[0]: length for name, length in _UNITS.items()}
_LENGTH = re.compile(rf"(\d{{1,4}}|{'|'.join(NUMBER_WORDS)}) ?(?:({'|'.join(_UNITS)})s?|([hdw]))")
_DAY_OR_MONTH_FIRST = re.compile(r"(\d{1,2})[/.-](\d{1,2})(?:[/.-](\d{2,4}))?")
_MONTHS = 12


def go_away(sheets: Sequence[Sheet], typed: str) -> list[str]:
    """Returns the sentences for the reply."""
    table = sheets[0].table
    until = _return_date(table, typed)
    for sheet in sheets:
        _set(sheet, until)
        _move_other_fights_on(sheet)
    covers = (
        f"{sheet.name} will {'follow standing orders' if sheet.get(keys.ORDERS) else 'pass'}"
        for sheet in sheets
    )
    return [f"{_are(sheets)} away until {table.when(until)}", f"In a fight, {listed(covers)}"]


def come_back(sheets: Iterable[Sheet]) -> str | None:
    """Returns the sentence for the reply, if any of them was away."""
    absent = [sheet for sheet in sheets if sheet.away]
    for sheet in absent:
        _set(sheet, None)
    return f"{_are(absent)} back" if absent else None


def welcome_back(table: Table, account: str) -> None:
    if told := come_back(all_characters(table, account)):
        table.report.note(f"{told}.")


def _are(sheets: Sequence[Sheet]) -> str:
    return f"{listed(sheet.name for sheet in sheets)} {'is' if len(sheets) == 1 else 'are'}"


def _move_other_fights_on(sheet: Sheet) -> None:
    for scene in sheet.table.with_fights():
        if scene.scene != sheet.table.scene and (there := scene.sheet(sheet.id)).fighting:
            nudge(there)


def _set(sheet: Sheet, until: datetime | None) -> None:
    """On the real record, as a player is away from sparring too."""
    table = sheet.table
    table.state.set(sheet.id, keys.TIMER + keys.AWAY, timer_record(until, table.scene))


def _return_date(table: Table, typed: str) -> datetime:
    now, text = table.now.astimezone(table.game.settings.zone), fold(typed)
    if not text:
        raise UnclearError(f"Say for how long. {_HOW}")
    if text.isdecimal():
        raise UnclearError(f"{typed} could be a length or a date. {_HOW}")
    if numbers := _DAY_OR_MONTH_FIRST.fullmatch(text):
        day, month = sorted(map(int, numbers.groups()[:2]), reverse=True)
        if month < day <= _MONTHS:
            raise UnclearError(f"{typed} could have the day or the month first. {_HOW}")
        text = "/".join(filter(None, (str(month), str(day), numbers[3])))
    try:
        until = _after_length(now, text) or _next_date(now, text)
    except (ValueError, OverflowError) as error:
        raise UnclearError(f"{typed} is not a date. {_HOW}") from error
    if not now < until <= now + _LONGEST:
        raise RefusalError("The date must be within the coming year.")
    return until


def _after_length(now: datetime, text: str) -> datetime | None:
    text = {"tomorrow": "1 day", "next week": "1 week", "next month": "1 month"}.get(text, text)
    if not (length := _LENGTH.fullmatch(text)):
        return None
    count = NUMBER_WORDS.get(length[1]) or int(length[1])
    return now + _UNIT_BY_LETTER[(length[2] or length[3])[0]] * count


def _next_date(now: datetime, text: str) -> datetime:
    """The first day to come that fits: `Monday`, `the 14th`, `14 March`, `March`."""
    text = re.sub(r"\b(?:next|this|the)\b", "", text)
    tomorrow = datetime.combine(now.date() + timedelta(days=1), time())
    next_month = tomorrow + relativedelta(months=1, day=1)
    defaults = (tomorrow, next_month, tomorrow + relativedelta(years=1))
    names_a_day = re.search(r"\d|\b(?:mon|tue|wed|thu|fri|sat|sun)", text)
    fitting = []
    for default in defaults:
        with suppress(ValueError):  # The 31st may be in none but the next month.
            date = dates.parse(text, default=default, ignoretz=True).replace(tzinfo=now.tzinfo)
            fitting.append(date if names_a_day else date.replace(day=1))
    if not fitting:
        raise ValueError(text)
    return next((date for date in fitting if date > now), fitting[0])
