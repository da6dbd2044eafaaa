"""Real-time deadlines on a character: starting, stopping and disturbing them."""

from datetime import UTC, datetime, time, timedelta

from rules.formulas import FormulaError, Run, Scope, as_number, truthy
from rules.names import spoken
from rules.play import keys
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.writing import hold_pools_in_bounds
from rules.ruleset.lengths import Duration
from rules.ruleset.schema import Disturbance
from rules.rulings import Record

_LONGEST = timedelta(days=3660)
# An automatic timer starts again as it fires, so a short one would never let the referee rest.
_SHORTEST_AUTOMATIC = timedelta(minutes=1)


def due_after(table: Table, duration: Duration, amount: float) -> datetime:
    if duration.unit == "second":
        if amount > _LONGEST.total_seconds():
            raise FormulaError("Nothing can last more than ten years.")
        return table.now + timedelta(seconds=max(1, amount))
    zone = table.game.settings.zone
    today = table.now.astimezone(zone).date()
    days = 1 if duration.unit == "midnight" else (int(amount) - today.weekday() - 1) % 7 + 1
    return datetime.combine(today + timedelta(days), time(), zone)


def timer_record(due: datetime | None, scene: str) -> Record | None:
    return {"due": due.astimezone(UTC).isoformat(), "scene": scene} if due else None


def set_timer(sheet: Sheet, name: str, due: datetime | None) -> None:
    sheet.set(keys.TIMER + name, timer_record(due, sheet.table.scene))


def nudge(sheet: Sheet, notice: str | None = None) -> None:
    """Has a ruling of its own move the sheet's fight on, from a thread that is not the fight's."""
    timer = timer_record(sheet.table.now, sheet.table.scene) or {}
    sheet.set(keys.TIMER + keys.TURN_NUDGE, {**timer, "notice": notice})


def running(sheet: Sheet) -> dict[str, datetime]:
    timers = sheet.table.state.under(sheet.entity, keys.TIMER)
    return {name: datetime.fromisoformat(timer["due"]) for name, timer in timers.items()}


def start(sheet: Sheet, name: str, scope: Scope | None = None, run: Run | None = None) -> None:
    table, timer = sheet.table, sheet.game.timers[name]
    run = run or table.run("length", sheet.id, name, table.now.timestamp())
    amount = float(as_number(timer.lasts.amount, scope or sheet, run))
    due = due_after(table, timer.lasts, amount)
    if timer.automatic:
        set_timer(sheet, name, max(due, table.now + _SHORTEST_AUTOMATIC))
        return
    set_timer(sheet, name, due)
    sheet.set(keys.LENGTH + name, amount)
    _announce(sheet, name, due)


def stop(sheet: Sheet, name: str) -> None:
    if not sheet.get(keys.TIMER + name):
        return
    forget(sheet, name)
    if (timer := sheet.game.timers.get(name)) and not timer.automatic:
        stopped = f"{sheet.name} breaks off {sheet.game.timer_name(name)}."
        sheet.table.report.note(stopped, key=(sheet.id, name))


def forget(sheet: Sheet, name: str) -> None:
    set_timer(sheet, name, None)
    sheet.set(keys.LENGTH + name, None)


def disturb(sheet: Sheet, by: Disturbance) -> None:
    for name, timer in sheet.game.timers.items():
        if not (record := sheet.get(keys.TIMER + name)):
            continue
        # Nobody can be at rest in one thread and in a fight in another.
        called_away = by == "combat" and record["scene"] != sheet.table.scene
        if by in timer.stopped_by or (called_away and "action" in timer.stopped_by):
            stop(sheet, name)
        elif by in timer.restarted_by:
            _restart(sheet, name)


def settle(table: Table) -> None:
    """Brings pools, timers and fights in other threads into line with whatever has changed."""
    unsettled = table.state.unsettled
    for entity in list(unsettled):
        sheet = table.owner_of(entity)
        if table.state.get(sheet.id, "name") and sheet.entity == entity:
            hold_pools_in_bounds(sheet)
            _follow_conditions(sheet)
            _tell_its_fight(sheet)
    unsettled.clear()


def label(sheet: Sheet, name: str) -> str:
    return sheet.game.timers[name].label or f"finishes {spoken(name)}"


def _restart(sheet: Sheet, name: str) -> None:
    """For as long as before: a length that was rolled is not rolled again."""
    timer, length = sheet.game.timers[name], sheet.get(keys.LENGTH + name)
    if timer.restarted_if and not truthy(timer.restarted_if.evaluate(sheet, Run(None))):
        return
    if length is None:
        start(sheet, name)
        return
    # A post that arrives out of order must not bring the deadline forward.
    due = max(due_after(sheet.table, timer.lasts, length), running(sheet)[name])
    set_timer(sheet, name, due)
    _announce(sheet, name, due)


def _announce(sheet: Sheet, name: str, due: datetime) -> None:
    quiet = "post" in sheet.game.timers[name].restarted_by
    text = f"{sheet.name} {label(sheet, name)} on {sheet.table.when(due)}."
    warning = " Posting in character before then starts the wait again." if quiet else ""
    sheet.table.report.note(text + warning, key=(sheet.id, name))


def _tell_its_fight(sheet: Sheet) -> None:
    """One who falls, say, by something said in another thread, must not hold the fight up."""
    scene = sheet.get(keys.FIGHT)
    if scene and not sheet.fighting and not sheet.get(keys.TIMER + keys.TURN_NUDGE):
        nudge(sheet.table.at(scene).sheet(sheet.id))


def _follow_conditions(sheet: Sheet) -> None:
    for name, timer in sheet.game.timers.items():
        is_running = bool(sheet.get(keys.TIMER + name))
        if timer.condition and (is_running or timer.automatic):
            if not truthy(timer.condition.evaluate(sheet, Run(None))):
                stop(sheet, name)
            elif not is_running:
                start(sheet, name)
