"""One action by one character: checking, paying for and resolving it."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from rules.catalog import Entry
from rules.files import key, suggest
from rules.formulas import Formula, FormulaError, parse, show
from rules.names import listed, spoken
from rules.play.commands.fallbacks import is_gone, targets
from rules.play.commands.groups import is_arriving
from rules.play.commands.matching import Match
from rules.play.effects import budget
from rules.play.effects.act import Act
from rules.play.effects.harm import hold_if_unsanctioned
from rules.play.effects.steps import fire, perform
from rules.play.errors import HoldError, RefusalError
from rules.play.report import masked
from rules.play.sheets import timers
from rules.play.sheets.sheet import Given, Sheet
from rules.play.tasks import is_automatic
from rules.ruleset.schema import ActionType
from rules.rulings import Span

_COUNTED_TYPE = re.compile(r"(?:an?_)?(?:(\d{1,3})_)?(.*)")


def is_anytime(actor: Sheet, found: Match) -> bool:
    action = actor.game.rules.actions.get(found.form.action)
    return action is not None and (action.anytime or _type_of(actor, found).anytime)


def resolve(
    act: Act, found: Match, price: Mapping[str, Formula] | None, spared: Collection[str]
) -> None:
    """`price` is a GM's, in place of the action's own. The `spared` are not struck once fallen."""
    actor, name = act.me, found.form.action
    action, victims = actor.game.rules.actions[name], targets(found)
    act.variables.update(found.values)
    _check_slots(actor, found)
    harms = act.holds(action.harms) if action.harms else _may_damage(actor, found)
    act.may_harm = act.approved or action.harms is not None
    if harms and victims and all(each.id in spared and is_gone(actor, each) for each in victims):
        fate = "left the fight" if victims[-1].standing else "fallen"
        raise RefusalError(f"{victims[-1].name} has {fate}, so nothing was spent. Choose again.")
    with discreet_refusals(act):
        budget.pay(act, _type_of(actor, found).cost if price is None else price)
        budget.pay(act, action.cost)
        if harms and not act.approved:
            hold_if_unsanctioned(actor, victims)
        timers.disturb(actor, "action")
        perform(act, action.steps)
    used = actor.turn.get("used", {})
    actor.update_turn(used={**used, name: used.get(name, 0) + 1})
    if actor.game.ruleset.triggers.get("another acts"):
        for other in actor.table.combatants() if actor.fighting else actor.table.present():
            if other is not actor and other.fighting == actor.fighting:
                fire(other, "another acts", act.run, actor=actor)


def check_conditions(actor: Sheet, action: str, excused: Collection[str] = ()) -> None:
    """An invented action has no name, so any condition with `allows` stops it."""
    limiting = actor.conditions(lambda each: each.out or each.forbids or each.allows is not None)
    # The gravest first: "dead" says more than "downed".
    for name, condition in reversed(limiting.items()):
        allows = () if condition.out and condition.allows is None else condition.allows
        is_barred = action in condition.forbids or (allows is not None and action not in allows)
        if is_barred and name not in excused:
            only = f", and can only {listed(map(spoken, allows), 'or')}" if allows else ""
            about = f" {condition.about}" if condition.about else ""
            raise RefusalError(f"{actor.name} is {condition.label or spoken(name)}{only}.{about}")


def priced(actor: Sheet, typed: str | None) -> Mapping[str, Formula]:
    """What a GM's `as swift`, `as 2 actions` or `as free` costs. Without it, one basic action."""
    ruleset = actor.game.ruleset
    types = ruleset.action_types
    if not (parts := _COUNTED_TYPE.fullmatch(key(typed or ruleset.basic_action))):
        raise RefusalError("Name an action type after `as`.")
    word = re.sub(r"_actions?$", "", parts[2])
    basic = ruleset.basic_action if word in ("basic", "action", "actions") else ""
    names = (word, f"{word}s", word.removesuffix("s"), basic)
    if not (name := next((each for each in names if each in types), None)):
        hint = suggest(word, types) or f" It may be {listed(map(spoken, types), 'or')}."
        raise RefusalError(f"There is no action type called {typed}.{hint}")
    return {
        each: parse(f"{parts[1] or 1} * ({cost.text})") for each, cost in types[name].cost.items()
    }


@contextmanager
def discreet_refusals(act: Act) -> Iterator[None]:
    """Which rule stopped a hidden character would tell of its numbers, so only the GM learns."""
    actor, table = act.me, act.me.table
    try:
        yield
    except RefusalError as error:
        if not actor.hidden or isinstance(error, HoldError):
            raise
        reason = error.reason.secret or error.reason.text
        if table.post and not is_automatic(table.post):
            table.report.whisper([(Span(f"{actor.name}: {act.block.title} is refused. {reason}"),)])
        raise RefusalError(masked(f"{actor.name} can't do that now.", reason)) from error


def _type_of(actor: Sheet, found: Match) -> ActionType:
    ruleset = actor.game.ruleset
    action, types = ruleset.file.actions[found.form.action], ruleset.action_types
    written = ruleset.type_of(action)
    name = key(written)
    if name not in types:
        given = {
            slot.name: None for form in ruleset.forms[found.form.action] for slot in form.slots
        }
        scope = Given(actor, given | found.values)
        name = key(show(parse(written).evaluate(scope, actor.table.run("type"))))
    if name not in types:
        raise FormulaError(f"There is no action type called {name}.")
    return types[name]


def _may_damage(actor: Sheet, found: Match) -> bool:
    """By its own steps, or by those of an entry that it names."""
    ruleset, name = actor.game.ruleset, found.form.action
    return name in ruleset.damaging or any(
        ruleset.damages(ruleset.file.actions[name].steps, value.effects)
        for value in found.values.values()
        if isinstance(value, Entry) and value.effects
    )


def _check_slots(actor: Sheet, found: Match) -> None:
    for slot in found.form.slots:
        value = found.values[slot.name]
        if slot.type.startswith("character") and not value:
            raise RefusalError("Nobody is left who fits that.")
        if isinstance(value, Entry) and slot.owned and value not in actor.entries("has"):
            raise RefusalError(f"{actor.name} doesn't have {value.name}.")
    for target in targets(found):
        if is_arriving(target):
            raise RefusalError(f"{target.name} does not enter the fight until the next round.")
