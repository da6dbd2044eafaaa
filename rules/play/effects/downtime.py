"""Timed activities: training, crafting, travel, recovery."""

from collections import Counter

from rules.catalog import Entry
from rules.formulas import show
from rules.game import activity_timer
from rules.names import listed
from rules.play import keys
from rules.play.effects import budget
from rules.play.effects.act import Act
from rules.play.effects.steps import perform
from rules.play.errors import HoldError, RefusalError
from rules.play.sheets import timers
from rules.play.sheets.sheet import Sheet
from rules.ruleset.schema import Activity


def begin(act: Act, entry: Entry, activity: Activity) -> None:
    sheet, post = act.me, act.me.table.post
    _check_is_free(sheet)
    if activity.condition and not act.holds(activity.condition):
        raise RefusalError(f"{entry.name} is only possible while {activity.condition.text}.")
    if post and not post.by_gm and post.words < activity.words:
        raise RefusalError(
            f"It takes a post of {activity.words} words of story, and this has {post.words}."
        )
    budget.pay(act, activity.cost)
    if activity.approval and not act.approved:
        raise HoldError(f"{entry.name} needs the GM's approval.")
    for name in () if sheet.hidden else activity.cost:
        if (field := sheet.game.fields.get(name)) and field.role != "pool":
            act.say(f"{field.label} left: {show(sheet.value(name))}")
    timers.disturb(sheet, "action")
    timers.start(sheet, activity_timer(entry), act, act.run)


def abandon(sheet: Sheet, entry: Entry | None) -> None:
    """Nothing that it cost comes back."""
    busy = current(sheet)
    if busy is None or entry not in (None, busy):
        raise RefusalError(f"{sheet.name} is not busy{f' with {entry.name}' if entry else ''}.")
    timers.stop(sheet, activity_timer(busy))


def current(sheet: Sheet) -> Entry | None:
    activities = sheet.game.activities.items()
    return next((entry for timer, entry in activities if sheet.get(keys.TIMER + timer)), None)


def reward(act: Act, timer: str) -> None:
    """A GM writes only the reward's steps, so the notice names what they changed."""
    sheet = act.me
    act.say(f"{sheet.name} {timers.label(sheet, timer)}")
    before = dict(sheet.table.state.record(sheet.entity))
    perform(act, sheet.game.timers[timer].steps)
    for name, field in () if sheet.hidden else sheet.game.sheet_fields.items():
        was, now = before.get(name), sheet.get(name)
        if field.role == "pool" or now == was:
            continue
        if gained := isinstance(now, list) and Counter(now) - Counter(was or ()):
            act.say(f"Gained: {listed(gained.elements())}")
        else:
            act.say(f"{field.label} is now {show(sheet.value(name))}")


def _check_is_free(sheet: Sheet) -> None:
    if sheet.get(keys.FIGHT):
        raise RefusalError(f"{sheet.name} is in a fight.")
    if sheet.table.sparring:
        raise RefusalError("Nothing lasts in a sparring thread. Begin it in another.")
    if busy := current(sheet):
        raise RefusalError(
            f"{sheet.name} is busy with {busy.name}. To give it up: abandon {busy.name}."
        )
