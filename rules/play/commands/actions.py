"""One action by one character: reading it, then checking, paying for and resolving it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.catalog import Entry
from rules.files import key, suggest
from rules.formulas import Formula, FormulaError, parse, show
from rules.names import listed, spoken
from rules.play.commands.matching import Match, Words, match
from rules.play.commands.references import Finder, Found, is_arriving
from rules.play.effects import budget
from rules.play.effects.act import Act
from rules.play.effects.harm import hold_if_unsanctioned
from rules.play.effects.steps import fire, perform
from rules.play.errors import RefusalError, UnclearError
from rules.play.sheets import timers
from rules.play.sheets.sheet import Given, Sheet
from rules.ruleset.forms import Slot
from rules.ruleset.grammar import Grammar
from rules.ruleset.schema import ActionType

_ELSE = re.compile(r",?\s+(?:or\s+)?else\s+", re.IGNORECASE)
_COUNTED_TYPE = re.compile(r"(?:an?_)?(?:(\d{1,3})_)?(.*)")


@dataclass(frozen=True, slots=True)
class Intent:
    match: Match
    fallback: Match | None = None
    """What to do if the target has fallen."""

    def chosen(self) -> Match:
        fallen = any(not target.standing for target in targets(self.match))
        return self.fallback if self.fallback and fallen else self.match


def read_action(actor: Sheet, text: str, grammar: Grammar) -> Intent | None:
    """`attack A else B`, `attack A with X else B` and `attack A else cast Y at B` all work."""
    finder = Finder(actor.table, actor)
    main, *others = _ELSE.split(text, maxsplit=1)
    if not others or any(slot.type == "text" for slot in _slots_after_verb(main, grammar)):
        found = match(Words(text), grammar, finder)
        return Intent(_with_usual(actor, found)) if found else None
    if not (found := match(Words(main), grammar, finder)):
        return None
    found, other = _with_usual(actor, found), others[0]
    if fallback := match(Words(other), grammar, finder):
        return Intent(found, _with_usual(actor, fallback))
    slot = next((each for each in found.form.slots if each.type.startswith("character")), None)
    if slot and isinstance(named := finder.find(slot, other), Found):
        first = listed(target.name for target in targets(found))
        title = found.title.replace(first, named.text, 1)
        return Intent(
            found, replace(found, values={**found.values, slot.name: named.value}, title=title)
        )
    # `attack A else B with X`: the words after the second name belong to both.
    verb = " ".join(found.form.lead)
    if not (slot and (fallback := match(Words(f"{verb} {other}"), grammar, finder))):
        raise UnclearError("After `else`, name another target or another action.")
    fallback = _with_usual(actor, fallback)
    if slot.name not in fallback.values:
        return Intent(found, fallback)
    second, first = (listed(target.name for target in targets(each)) for each in (fallback, found))
    values = {**fallback.values, slot.name: found.values[slot.name]}
    return Intent(
        replace(fallback, values=values, title=fallback.title.replace(second, first, 1)), fallback
    )


def targets(found: Match) -> list[Sheet]:
    values = (
        v
        for value in found.values.values()
        for v in (value if isinstance(value, tuple) else [value])
    )
    return [value for value in values if isinstance(value, Sheet)]


def is_anytime(actor: Sheet, found: Match) -> bool:
    action = actor.game.rules.actions.get(found.form.action)
    return action is not None and (action.anytime or _type_of(actor, found).anytime)


def resolve(
    act: Act, found: Match, price: Mapping[str, Formula] | None, aimed_at: tuple[str, ...]
) -> None:
    """`price` is a GM's, in place of the action's own. `aimed_at` stood when it was queued."""
    actor, name = act.me, found.form.action
    action = actor.game.rules.actions[name]
    act.variables.update(found.values)
    _check_slots(actor, found)
    budget.pay(act, _type_of(actor, found).cost if price is None else price)
    budget.pay(act, action.cost)
    harms = act.holds(action.harms) if action.harms else _may_damage(actor, found)
    act.may_harm = act.approved or action.harms is not None
    for target in targets(found) if harms else ():
        if target.id in aimed_at and not any(each.standing for each in targets(found)):
            raise RefusalError(f"{target.name} has fallen since this was posted. What now?")
    if harms and not act.approved:
        hold_if_unsanctioned(actor, targets(found))
    timers.disturb(actor, "action")
    perform(act, action.steps)
    used = actor.turn.get("used", {})
    actor.update_turn(used={**used, name: used.get(name, 0) + 1})
    if actor.fighting and actor.game.ruleset.triggers.get("another acts"):
        for other in actor.table.combatants():
            if other is not actor:
                fire(other, "another acts", act.run, actor=actor)


def check_conditions(actor: Sheet, action: str) -> None:
    """An invented action has no name, so any condition with `allows` stops it."""
    limiting = actor.conditions(lambda each: each.out or each.forbids or each.allows is not None)
    # The gravest first: "dead" says more than "downed".
    for name, condition in reversed(limiting.items()):
        allows = () if condition.out and condition.allows is None else condition.allows
        if action in condition.forbids or (allows is not None and action not in allows):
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
    names = (
        word,
        f"{word}s",
        word.removesuffix("s"),
        ruleset.basic_action if word in ("basic", "action", "actions") else "",
    )
    if not (name := next((each for each in names if each in types), None)):
        hint = suggest(word, types) or f" It may be {listed(map(spoken, types), 'or')}."
        raise RefusalError(f"There is no action type called {typed}.{hint}")
    return {
        each: parse(f"{parts[1] or 1} * ({cost.text})") for each, cost in types[name].cost.items()
    }


def _slots_after_verb(text: str, grammar: Grammar) -> Iterator[Slot]:
    """Where a verb is followed by nothing but free text, `else` is just a word."""
    verb = next(iter(Words(text).folded), "")
    return (form.slots[0] for form in grammar.get(verb, ()) if len(form.slots) == 1)


def _with_usual(actor: Sheet, found: Match) -> Match:
    for slot in found.form.omitted:
        if slot.usual and (entry := _usual(actor, slot)):
            values = {**found.values, slot.name: entry}
            found = replace(found, values=values, title=f"{found.title} with {entry.name}")
    return found


def _usual(actor: Sheet, slot: Slot) -> Entry | None:
    wielded, owned = (
        [entry for entry in dict.fromkeys(actor.entries(place)) if entry.kind in slot.kinds]
        for place in ("wielding", "has")
    )
    if not wielded and len(owned) > 1:
        names = listed((entry.name for entry in owned), "or")
        raise UnclearError(f"Say which {spoken(slot.name)}: {names}.")
    return next(iter(wielded or owned), None)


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
