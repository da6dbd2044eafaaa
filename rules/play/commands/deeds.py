"""Doing what an action asks: one of the ruleset's, an everyday one, or an invented one."""

from collections.abc import Callable
from functools import partial

from rules.catalog import Entry
from rules.play import keys
from rules.play.combat import fights
from rules.play.commands import actions
from rules.play.commands.everyday import Deed
from rules.play.commands.fallbacks import Intent, targets
from rules.play.commands.matching import Match
from rules.play.effects import budget, downtime
from rules.play.effects.act import Act
from rules.play.errors import HoldError, RefusalError
from rules.play.sheets import presence, timers
from rules.play.sheets.sheet import Sheet
from rules.play.tasks import Task, is_automatic
from rules.rulings import Post, Span


def do(act: Act, post: Post, task: Task, intent: Intent | None) -> None:
    if intent is None:
        _invent(act, task)
        return
    # Whoever wrote orders or a fallback did not mean to strike the fallen.
    is_planned = is_automatic(post) or len(intent.options) > 1
    intent.carry_out(act, partial(_do_one, task=task, is_planned=is_planned))


def _do_one(act: Act, found: Match, *, task: Task, is_planned: bool) -> None:
    act.source = found.form.action
    if deed := _DEEDS.get(act.source):
        deed(act, found)
        return
    actions.check_conditions(act.me, act.source)
    spared = [each.id for each in targets(found)] if is_planned else task.aimed_at
    actions.resolve(act, found, actions.priced(act.me, task.price) if task.price else None, spared)


def is_anytime(actor: Sheet, found: Match) -> bool:
    """Downtime is refused in a fight, which is better said at once."""
    is_moot = found.form.action in (Deed.BEGIN, Deed.ABANDON, Deed.JOIN)
    return is_moot or actions.is_anytime(actor, found)


def _invent(act: Act, task: Task) -> None:
    actions.check_conditions(act.me, act.source)
    if not task.approved:
        raise HoldError("It is not one of the ruleset's actions, so the GM decides.")
    budget.pay(act, actions.priced(act.me, task.price))
    timers.disturb(act.me, "action")
    act.result(Span("approved", tone="good"))


def _activity(found: Match) -> Entry | None:
    return entry if isinstance(entry := found.values.get("activity"), Entry) else None


def _begin(act: Act, found: Match) -> None:
    if (entry := _activity(found)) and entry.activity:
        # An activity that lasts while a character is unconscious must be open to one who is.
        lasts_while = entry.activity.condition
        excused = [each.name for each in lasts_while.references] if lasts_while else []
        actions.check_conditions(act.me, act.source, excused)
        with actions.discreet_refusals(act):
            downtime.begin(act, entry, entry.activity)


def _join(act: Act, found: Match) -> None:
    sheet = act.me
    if not sheet.table.fight:
        raise RefusalError("There is no fight here.")
    if sheet.get(keys.FIGHT):
        raise RefusalError(f"{sheet.name} is in the fight already.")
    actions.check_conditions(sheet, act.source)
    if not act.approved:
        raise HoldError("The GM decides who joins a fight.")
    fights.join(sheet.table, [sheet])


def _leave(act: Act, found: Match) -> None:
    sheet = act.me
    if not sheet.fighting:
        raise RefusalError(f"{sheet.name} is not in a fight.")
    actions.check_conditions(sheet, act.source)
    if not act.approved:
        raise HoldError("The GM decides who gets away.")
    presence.leave_fight(sheet)


_DEEDS: dict[str, Callable[[Act, Match], None]] = {
    Deed.PASS: lambda act, found: None,
    Deed.BEGIN: _begin,
    Deed.ABANDON: lambda act, found: downtime.abandon(act.me, _activity(found)),
    Deed.JOIN: _join,
    Deed.LEAVE: _leave,
}
