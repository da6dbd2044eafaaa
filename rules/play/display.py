"""How characters and the turn order are shown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice

from rules.formulas import FormulaError, show
from rules.names import counted, spoken
from rules.play import keys
from rules.play.combat import order
from rules.play.effects import durations
from rules.play.gauges import Gauge, gauge
from rules.play.report import masked
from rules.play.sheets import timers
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import Waiting
from rules.ruleset.vocabulary import GEAR
from rules.rulings import Change, Line, Span

MOST_GAUGES = 30
_OWN_TIMERS = {keys.TURN_DEADLINE: "must post", keys.AWAY: "is back"}


@dataclass(frozen=True, slots=True)
class Overview:
    name: str
    player: str | None
    hidden: bool
    """If so, only a GM may see the pools' figures."""
    pools: list[Gauge]
    conditions: list[str]
    timers: list[tuple[str, datetime]]


def overview(table: Table, entity: str) -> Overview:
    sheet = table.sheet(entity)
    game = table.game
    gauges = {name: gauge(sheet, name) for name in game.rules.pools}
    pools = [g for name, g in gauges.items() if g.maximum or g.value or name == game.ruleset.health]
    deadlines = [
        (label, due)
        for name, due in timers.running(sheet).items()
        if (label := _shown_label(sheet, name))
    ]
    return Overview(sheet.name, sheet.player, sheet.hidden, pools, _conditions(sheet), deadlines)


def timer_label(table: Table, entity: str, name: str) -> str:
    """`Mira wakes`."""
    sheet = table.owner_of(entity)
    return f"{sheet.name} {_OWN_TIMERS.get(name) or timers.label(sheet, name)}"


def status(sheet: Sheet) -> list[Line]:
    seen = overview(sheet.table, sheet.id)
    return [_gauge_line(sheet, seen.pools), *((Span(f"{fact}."),) for fact in _facts(sheet, seen))]


def footer(table: Table, changes: Sequence[Change]) -> list[Line]:
    """The bars of those whom the changes touched, and who is up."""
    pools = table.game.rules.pools
    touched: dict[Sheet, set[str | None]] = {}
    for change in _but_for_resets(table, changes):
        sheet = table.owner_of(change.entity)
        if sheet.entity == change.entity and _shows(sheet, change):
            shown = touched.setdefault(sheet, {table.game.ruleset.health})
            # A pool that is first stored as its sheet is made has not changed.
            if change.before is not None or f"{change.key}_max" not in table.game.fields:
                shown.add(change.key)
    lines = [
        _gauge_line(sheet, [gauge(sheet, name) for name in pools if name in changed])
        for sheet, changed in islice(touched.items(), MOST_GAUGES)
    ]
    return lines + [(Span(text),) for text in _whose_turn(table)]


def who_is_up(table: Table) -> list[str]:
    return [sheet.name for sheet in order.up(table)]


def time_span(left: timedelta) -> str:
    hours, minutes = divmod(max(1, round(left.total_seconds() / 60)), 60)
    parts = zip((*divmod(hours, 24), minutes), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count)


def _shown_label(sheet: Sheet, name: str) -> str | None:
    timer = sheet.game.timers.get(name)
    return timers.label(sheet, name) if timer and not timer.automatic else _OWN_TIMERS.get(name)


def _facts(sheet: Sheet, seen: Overview) -> Iterator[str]:
    table = sheet.table
    for label, due in seen.timers:
        yield f"{sheet.name} {label} in {time_span(due - table.now)}, on {table.when(due)}"
    for what in table.state.under(sheet.entity, keys.COOLDOWN):
        left = durations.remaining(sheet, keys.COOLDOWN + what)
        entry = sheet.game.catalog.get(what)
        yield f"{entry.name if entry else spoken(what).capitalize()} is cooling down {left}"
    if sheet.get(keys.FIGHT) and not sheet.fighting:
        yield "In a fight in another thread"
    if queued := sheet.get(keys.QUEUED):
        yield f"Queued: {'; '.join(task.echo for task in Waiting.from_record(queued).tasks)}"
    if sheet.hidden:
        return
    if stats := [field for field in sheet.game.sheet_fields.values() if field.shown]:
        text = ", ".join(f"{field.label} {show(sheet.value(field.name))}" for field in stats)
        yield text[0].upper() + text[1:]
    for word in (*GEAR, keys.ORDERS):
        if value := sheet.value(word):
            yield f"{word.capitalize()}: {show(value)}"


def _but_for_resets(table: Table, changes: Sequence[Change]) -> Iterator[Change]:
    """Points that only count in a fight go back to 0 as it ends, which is no news."""
    leavers = {each.entity for each in changes if each.key == keys.FIGHT and not each.after}
    for each in changes:
        is_reset = each.after == 0 and f"{each.key}_max" not in table.game.fields
        if not (is_reset and each.entity in leavers):
            yield each


def _shows(sheet: Sheet, change: Change) -> bool:
    """A hidden character's line must not come and go with changes that the thread can't see."""
    key, game = change.key, sheet.game
    is_public = key.startswith(keys.CONDITION) or key in (keys.HIDDEN, keys.LAST_STRUCK)
    if not (is_public or key in game.rules.pools) or not sheet.exists or sheet.is_draft:
        return False
    if is_public or not sheet.hidden:
        return True
    if key != game.ruleset.health:
        return False
    now = gauge(sheet, key)
    return change.before is None or replace(now, value=change.before).word != now.word


def _whose_turn(table: Table) -> Iterator[str]:
    if up := order.up(table):
        yield f"Up next: {_with_deadlines(up)}{' (the game is paused)' if table.paused else ''}"
    if order.is_won(table):
        yield 'Nobody is left to fight. The GM can "end combat".'
    elif order.is_deserted(table):
        silence = f"Nobody has posted for {order.silent_rounds(table)} rounds"
        yield f'{silence}, so the fight waits for an action, or for the GM to "resume".'
    elif table.round and not up:
        yield 'Nobody can take a turn. The GM can "end combat".'


def _with_deadlines(sheets: list[Sheet]) -> str:
    by_deadline: dict[str, list[str]] = defaultdict(list)
    for sheet in sheets:
        due = timers.running(sheet).get(keys.TURN_DEADLINE)
        by_deadline[f", by {sheet.table.when(due)}" if due else ""].append(sheet.name)
    return "; ".join(", ".join(names) + deadline for deadline, names in by_deadline.items())


def _gauge_line(sheet: Sheet, gauges: list[Gauge]) -> Line:
    held = _conditions(sheet)
    conditions = f" ({', '.join(held)})" if held else ""
    if not gauges:
        return (Span(sheet.name + conditions),)
    health = gauges[0]
    full = (
        " ".join(filter(None, (sheet.name, health.bar, ", ".join(map(str, gauges))))) + conditions
    )
    public = f"{sheet.name}: {health.word}{conditions}" if sheet.hidden else full
    return (masked(public, full),)


def _conditions(sheet: Sheet) -> list[str]:
    """Of a hidden character's, those that follow from its numbers show only if they stop it."""
    return [
        _condition(sheet, name, condition.label)
        for name, condition in sheet.game.rules.conditions.items()
        if not condition.quiet and _is_known_to_hold(sheet, name)
        if not sheet.hidden or condition.out or sheet.get(keys.CONDITION + name)
    ]


def _is_known_to_hold(sheet: Sheet, condition: str) -> bool:
    """A ruleset's formula that fails here must not cost the thread its reply."""
    try:
        return bool(sheet.value(condition))
    except FormulaError:
        return False


def _condition(sheet: Sheet, name: str, label: str | None) -> str:
    key = keys.CONDITION + name
    stacks = f" x{count}" if (count := sheet.get(key, 1)) > 1 else ""
    return f"{label or spoken(name)}{stacks} {durations.remaining(sheet, key)}".rstrip()
