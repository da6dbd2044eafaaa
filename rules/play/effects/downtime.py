"""Timed activities: training, crafting, travel, recovery."""

from rules.catalog import Entry
from rules.formulas import Value, show
from rules.game import activity_timer
from rules.play.effects import budget
from rules.play.effects.act import Act
from rules.play.effects.steps import perform
from rules.play.errors import HoldError, RefusalError
from rules.play.sheets import timers
from rules.play.sheets.sheet import TIMER


def begin(act: Act, entry: Value) -> None:
    sheet, post = act.me, act.me.table.post
    if not isinstance(entry, Entry) or not (activity := entry.activity):
        raise RefusalError(f"{show(entry)} is not an activity.")
    if sheet.get("fight"):
        raise RefusalError(f"{sheet.name} is in a fight.")
    if busy := [each for name, each in sheet.game.activities.items() if sheet.get(TIMER + name)]:
        raise RefusalError(
            f"{sheet.name} is busy with {busy[0].name}. To give it up: abandon {busy[0].name}."
        )
    if activity.condition and not act.holds(activity.condition):
        raise RefusalError(f"{entry.name} is only possible while {activity.condition.text}.")
    if post and not post.by_gm and post.words < activity.words:
        raise RefusalError(f"It takes a post of {activity.words} words, and this has {post.words}.")
    budget.pay(act, activity.cost)
    if activity.approval and not act.approved:
        raise HoldError(f"{entry.name} needs the GM's approval.")
    timers.disturb(sheet, "action")
    timers.start(sheet, activity_timer(entry), act, act.run)


def abandon(act: Act, entry: Value) -> None:
    if not isinstance(entry, Entry) or not act.me.get(TIMER + activity_timer(entry)):
        raise RefusalError(f"{act.me.name} is not busy with {show(entry)}.")
    timers.stop(act.me, activity_timer(entry))


def reward(act: Act, timer: str) -> None:
    """A GM writes only the reward's steps, so the notice names what they changed."""
    sheet = act.me
    act.say(f"{sheet.name} {timers.label(sheet, timer)}")
    before = dict(sheet.table.state.record(sheet.entity))
    perform(act, sheet.game.timers[timer].steps)
    for name, field in sheet.game.sheet_fields.items():
        if field.role == "stat" and sheet.get(name) != before.get(name) and not sheet.hidden:
            act.say(f"{field.label}: {show(sheet.value(name))}")
