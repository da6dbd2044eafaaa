"""How characters and the turn order are shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from rules.formulas import show
from rules.names import spoken
from rules.play.combat import order
from rules.play.effects import durations
from rules.play.report import masked
from rules.play.sheets import timers
from rules.play.sheets.presence import TURN_DEADLINE
from rules.play.sheets.sheet import CONDITION, Sheet
from rules.play.sheets.table import GAME, Table
from rules.play.sheets.writing import maximum, own_number
from rules.rulings import Change, Line, Span

AWAY = "away.until"
_BAR_LENGTH = 10
MOST_GAUGES = 30
_OWN_TIMERS = {TURN_DEADLINE: "must post", AWAY: "is back"}


@dataclass(frozen=True, slots=True)
class Gauge:
    label: str
    value: int
    maximum: int | None

    def __str__(self) -> str:
        return f"{self.value}{'' if self.maximum is None else f'/{self.maximum}'} {self.label}"

    @property
    def bar(self) -> str:
        """Empty only at 0, and full only when nothing is lost."""
        if not self.maximum:
            return ""
        filled = max(self.value > 0, _BAR_LENGTH * self.value // self.maximum)
        return "█" * filled + "░" * (_BAR_LENGTH - filled)

    @property
    def word(self) -> str:
        """What the thread sees in place of hidden figures."""
        if self.value <= 0:
            return "down"
        if self.value >= (self.maximum or 0):
            return "unhurt"
        return "near death" if 4 * self.value <= (self.maximum or 0) else "wounded"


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
    pools = [
        gauge
        for name in table.game.rules.pools
        if (gauge := _gauge(sheet, name)).maximum
        or gauge.value
        or name == table.game.ruleset.health
    ]
    deadlines = [
        (_OWN_TIMERS.get(name) or timers.label(sheet, name), due)
        for name, due in timers.running(sheet).items()
        if name in _OWN_TIMERS
        or (name in table.game.timers and not table.game.timers[name].automatic)
    ]
    return Overview(sheet.name, sheet.player, sheet.hidden, pools, _conditions(sheet), deadlines)


def timer_label(table: Table, entity: str, name: str) -> str:
    """`Mira wakes`."""
    sheet = table.sheet(entity.partition("@")[0])
    return f"{sheet.name} {_OWN_TIMERS.get(name) or timers.label(sheet, name)}"


def status(sheet: Sheet) -> list[Line]:
    table = sheet.table
    seen = overview(table, sheet.id)
    lines = [_gauge_line(sheet, seen.pools)]
    facts = [
        f"{sheet.name} {label} on {table.when(due)}, in {_span(due - table.now)}"
        for label, due in seen.timers
    ]
    facts += [
        f"{spoken(what)} is cooling down {durations.remaining(sheet, durations.COOLDOWN + what)}"
        for what in table.state.under(sheet.entity, durations.COOLDOWN)
    ]
    if not sheet.hidden:
        facts += [
            f"{word.capitalize()}: {show(value)}"
            for word in ("wielding", "wearing", "has", "orders")
            if (value := sheet.value(word))
        ]
    return lines + [(Span(f"{fact[0].upper()}{fact[1:]}."),) for fact in facts]


def footer(table: Table, changes: Iterable[Change]) -> list[Line]:
    """The bars of those whom the changes touched, and who is up."""
    pools, health = table.game.rules.pools, table.game.ruleset.health
    touched: dict[str, set[str | None]] = {}
    for change in changes:
        if change.key in pools or change.key.startswith(CONDITION):
            touched.setdefault(change.entity.partition("@")[0], {health}).add(change.key)
    shown = [sheet for sheet in table.sheets(touched) if not sheet.get("draft")]
    lines = [
        _gauge_line(sheet, [_gauge(sheet, name) for name in pools if name in touched[sheet.id]])
        for sheet in shown[:MOST_GAUGES]
    ]
    if up := order.up(table):
        paused = " (the game is paused)" if table.state.get(GAME, "paused") else ""
        lines.append((Span(f"Up next: {_with_deadlines(up)}{paused}"),))
    return lines


def who_is_up(table: Table) -> list[str]:
    return [sheet.name for sheet in order.up(table)]


def _with_deadlines(sheets: list[Sheet]) -> str:
    by_deadline: dict[str, list[str]] = {}
    for sheet in sheets:
        due = timers.running(sheet).get(TURN_DEADLINE)
        by_deadline.setdefault(f", by {sheet.table.when(due)}" if due else "", []).append(
            sheet.name
        )
    return "; ".join(", ".join(names) + deadline for deadline, names in by_deadline.items())


def _gauge(sheet: Sheet, pool: str) -> Gauge:
    return Gauge(sheet.game.fields[pool].label, int(own_number(sheet, pool)), maximum(sheet, pool))


def _gauge_line(sheet: Sheet, gauges: list[Gauge]) -> Line:
    conditions = f" ({', '.join(held)})" if (held := _conditions(sheet)) else ""
    if not gauges:
        return (Span(sheet.name + conditions),)
    full = (
        " ".join(filter(None, (sheet.name, gauges[0].bar, ", ".join(map(str, gauges)))))
        + conditions
    )
    if not sheet.hidden:
        return (Span(full),)
    others = [each for each in held if each != gauges[0].word]
    return (masked(f"{sheet.name}: {', '.join([gauges[0].word, *others])}", full),)


def _conditions(sheet: Sheet) -> list[str]:
    """Of a hidden character's, those that follow from its numbers show only if they stop it."""
    return [
        " ".join(
            filter(
                None,
                (
                    condition.label or spoken(name),
                    _stacks(sheet, name),
                    durations.remaining(sheet, CONDITION + name),
                ),
            )
        )
        for name, condition in sheet.conditions(lambda each: not each.quiet).items()
        if not sheet.hidden or condition.out or sheet.get(CONDITION + name)
    ]


def _stacks(sheet: Sheet, name: str) -> str:
    return f"x{stacks}" if (stacks := sheet.get(CONDITION + name, 1)) > 1 else ""


def _span(left: timedelta) -> str:
    hours, minutes = divmod(max(1, round(left.total_seconds() / 60)), 60)
    parts = zip((*divmod(hours, 24), minutes), "dhm", strict=True)
    return " ".join(f"{count}{unit}" for count, unit in parts if count)
