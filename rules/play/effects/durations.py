"""Things that run out: conditions, cooldowns, summons, and limits on use.

Each has a key on its character's record. Beside it is either a count under `lasting.`, or a timer.
"""

from datetime import datetime

from rules.formulas import as_number
from rules.names import counted, spoken
from rules.play import keys
from rules.play.effects.act import Act
from rules.play.errors import RefusalError
from rules.play.sheets import timers
from rules.play.sheets.facts import SOURCE
from rules.play.sheets.presence import dismiss
from rules.play.sheets.sheet import Sheet
from rules.ruleset.lengths import COOLDOWNS, Duration, Quota

_USES = "uses."


def begin(act: Act, sheet: Sheet, key: str, duration: Duration | None) -> None:
    _forget_duration(sheet, key)
    sheet.set(SOURCE + key, None)
    if duration is None:
        return
    amount = as_number(duration.amount, act, act.run)
    if duration.in_real_time:
        timers.set_timer(sheet, key, timers.due_after(sheet.table, duration, float(amount)))
    elif duration.unit in ("post", "round") and amount < 1:
        end(sheet, key)
    else:
        # The turn in which a character gives itself something does not count against it.
        own_turn = sheet.table.acting is sheet or sheet.turn.get("closed")
        spared = sheet.turn.get("id") if own_turn else None
        lasting = {"unit": duration.unit, "left": int(amount), "spared": spared}
        if duration.unit == "thread":
            lasting["scene"] = sheet.table.scene
        elif duration.unit in ("post", "next post") and _costs_turns(sheet, key):
            # The character will have no posts to count, so its lost turns are counted instead.
            lasting |= {"unit": "round", "left": max(1, int(amount))}
        sheet.set(keys.LASTING + key, lasting)


def _costs_turns(sheet: Sheet, key: str) -> bool:
    name = key.removeprefix(keys.CONDITION)
    condition = sheet.game.rules.conditions.get(name)
    return condition is not None and (condition.skips_turns or condition.out)


def end(sheet: Sheet, key: str) -> None:
    _forget_duration(sheet, key)
    sheet.set(key, None)
    if key == keys.SUMMONED:
        dismiss(sheet)


def remaining(sheet: Sheet, key: str) -> str:
    """`for 2 more posts`, `until Mon 4 Jan 10:00 UTC`, or nothing if it has no end."""
    if timer := sheet.get(keys.TIMER + key):
        return f"until {sheet.table.when(datetime.fromisoformat(timer['due']))}"
    match sheet.get(keys.LASTING + key):
        case {"unit": "fight"}:
            return "until the fight ends"
        case {"unit": "thread"}:
            return "for the rest of the thread"
        case {"unit": "next post"}:
            return "until the next post"
        case {"unit": unit, "left": left}:
            return f"for {counted(left, f'more {unit}')}"
    return ""


def apply(act: Act, sheet: Sheet, name: str, duration: Duration | None, stacks: int) -> None:
    """Applying it again adds stacks, up to the condition's most, and starts its time again."""
    condition, key = sheet.game.rules.conditions[name], keys.CONDITION + name
    if stacks > 0:
        sheet.set(key, min(condition.stacks, sheet.get(key, 0) + stacks))
        begin(act, sheet, key, duration or condition.lasts)
        sheet.set(SOURCE + key, act.me.id)


def clear(sheet: Sheet, name: str, stacks: int | None = None) -> None:
    left = 0 if stacks is None else sheet.get(keys.CONDITION + name, 0) - max(0, stacks)
    if left > 0:
        sheet.set(keys.CONDITION + name, left)
    else:
        end(sheet, keys.CONDITION + name)


def cool_down(act: Act, what: str, duration: Duration) -> None:
    sheet, key = act.me, keys.COOLDOWN + what
    if sheet.get(key) and (sheet.id, key) not in act.cooled:
        raise RefusalError(f"It is cooling down {remaining(sheet, key)}.")
    act.cooled.add((sheet.id, key))
    sheet.set(key, True)
    begin(act, sheet, key, duration)


def use_once(act: Act, what: str, quota: Quota) -> None:
    sheet, table = act.me, act.me.table
    today = table.now.astimezone(table.game.settings.zone).date()
    periods = {
        "post": sheet.turn.get("id"),
        "turn": sheet.turn.get("id"),
        "round": table.round_id or sheet.turn.get("id"),
        "fight": table.fight["id"] if table.fight else sheet.get(keys.LAST_FIGHT),
        "day": today.isoformat(),
        "week": "{}-{}".format(*today.isocalendar()),
        "month": f"{today:%Y-%m}",
    }
    key = f"{_USES}{what}.{quota.period}" + (f".{table.scene}" if quota.period == "thread" else "")
    period, uses = periods.get(quota.period), sheet.get(key, {})
    count = uses.get("count", 0) if uses.get("period") == period else 0
    if count >= (times := act.whole(quota.times)):
        often = {1: "once", 2: "twice"}.get(times, f"{times} times")
        if act.run.secret:
            often = "only so often"
        raise RefusalError(f"It can be used {often} per {spoken(quota.period)}.")
    sheet.set(key, {"period": period, "count": count + 1})


def reset(sheet: Sheet, period: str) -> None:
    state = sheet.table.state
    if period == COOLDOWNS:
        for what in state.under(sheet.entity, keys.COOLDOWN):
            end(sheet, keys.COOLDOWN + what)
    for limit in state.under(sheet.entity, _USES):
        if f".{period}." in f"{limit}.":
            sheet.set(_USES + limit, None)


def _forget_duration(sheet: Sheet, key: str) -> None:
    sheet.set(keys.LASTING + key, None)
    timers.set_timer(sheet, key, None)
