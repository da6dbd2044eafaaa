"""Taking a ruleset's steps, and firing its triggers."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.catalog import Entry
from rules.formulas import Formula, FormulaError, Run, Value, parse
from rules.names import spoken
from rules.play.effects import assignments, budget, harm, lasting, summons, telling
from rules.play.effects.act import Act, one_or_each
from rules.play.errors import HoldError, RefusalError
from rules.play.report import Block
from rules.play.sheets import presence, timers
from rules.play.sheets.sheet import Sheet
from rules.ruleset import steps as kinds
from rules.ruleset.schema import Event, Trigger
from rules.ruleset.steps import BaseStep
from rules.rulings import Span

_DEEPEST = 16
_STEP_COST = 10


class _Finished(Exception):
    """Leaves the action, routine or turn of a loop."""


def perform(act: Act, steps: Iterable[BaseStep]) -> None:
    table = act.me.table
    if table.depth >= _DEEPEST:
        raise FormulaError(f"Triggers and routines set each other off more than {_DEEPEST} deep.")
    table.depth += 1
    try:
        with suppress(_Finished):
            _take(act, steps)
    finally:
        table.depth -= 1


def fire(sheet: Sheet, event: Event, run: Run | None = None, **given: Value) -> None:
    for name, trigger in sheet.game.ruleset.triggers.get(event, {}).items():
        _set_off(sheet, event, name, trigger, run, given)


def take_end_steps(sheet: Sheet, condition: str, run: Run | None = None) -> None:
    if steps := sheet.game.rules.conditions[condition].on_end:
        _set_off(sheet, "end", condition, Trigger.model_construct(on=(), steps=steps), run, {})


def hurt(
    act: Act, target: Sheet, amount: int, pool: str | None, source: Sheet | None, kind: Value = None
) -> None:
    """With no source it is a GM's figure, which is final."""
    could_fall = "falls" in target.game.ruleset.triggers and target.standing
    blow = {"damage_type": kind, "damage_pool": harm.pool_of(target, pool).name}
    if source and amount > 0:
        amount = _adjusted(act, target, amount, {"source": source, **blow})
    harm.damage(act, target, amount, pool, source)
    if amount <= 0:
        return
    timers.disturb(target, "damage")
    fire(target, "damaged", act.run, amount=amount, source=source, **blow)
    if source and source.id != target.id:
        fire(source, "deals damage", act.run, amount=amount, target=target, **blow)
    if could_fall and not target.standing:
        fire(target, "falls", act.run, source=source)


def mend(act: Act, target: Sheet, amount: int, pool: str | None, source: Sheet | None) -> None:
    harm.heal(act, target, amount, pool)
    if amount > 0 and pool in (None, target.game.ruleset.health):
        fire(target, "healed", act.run, amount=amount, source=source)


def _adjusted(act: Act, target: Sheet, rolled: int, blow: Mapping[str, Value]) -> int:
    """What the target's `before damage` triggers leave of it."""
    triggers, run, amount = target.game.ruleset.triggers.get("before damage", {}), act.run, rolled
    # That an amount was left alone would tell of a hidden character's armour too.
    secret = run.secret or (target.hidden and bool(triggers))
    for name, trigger in triggers.items():
        run.secret = secret
        if taken := _trigger(target, name, trigger, run, {**blow, "amount": amount}):
            amount = max(0, taken.rounded(taken.variables["amount"]))
            secret |= "amount" in taken.secrets
    if amount != rolled and not secret:
        act.say(f"{target.name} takes {amount} in place of {rolled}")
    run.secret = secret
    return amount


def _set_off(
    sheet: Sheet,
    event: str,
    name: str,
    trigger: Trigger,
    run: Run | None,
    given: Mapping[str, Value],
) -> None:
    """With the `run` of the action that set it off, a trigger shares its dice and its fate.

    Otherwise one that can't be worked out is reported and passed over, so the game goes on.
    """
    table = sheet.table
    if run:
        secret = run.secret
        _trigger(sheet, name, trigger, run, given)
        run.secret = secret
        return
    moment = table.round_id if sheet.fighting else sheet.turn.get("id")
    try:
        with table.atomic():
            _trigger(sheet, name, trigger, table.run(moment, sheet.id, event, name), given)
            timers.settle(table)
    except FormulaError as error:
        lead = f"The rules could not work out {spoken(name)} for {sheet.name}."
        table.report.note(table.mishap(lead, error))


def _trigger(
    sheet: Sheet, name: str, trigger: Trigger, run: Run, given: Mapping[str, Value]
) -> Act | None:
    """Returns the names that its steps left, if they were taken."""
    block = Block(sheet.name)
    act = Act(sheet, run, block, name, dict(given), {"amount"} if run.secret else set())
    if not sheet.exists or (trigger.condition and not act.holds(trigger.condition)):
        return None
    if trigger.condition and run.secret and all(map(telling.only_speaks, trigger.steps)):
        return None
    with suppress(RefusalError), sheet.table.atomic():
        sheet.table.report.add(block)
        perform(act, trigger.steps)
        telling.introduce(act, spoken(name))
        return act
    return None


def _take(act: Act, steps: Iterable[BaseStep]) -> None:
    for step in steps:
        act.run.spend(_STEP_COST)
        holds = step.condition is None or act.holds(step.condition)
        by_secret = step.condition is not None and act.run.secret
        if by_secret and telling.only_speaks(step):
            continue
        if isinstance(step, kinds.If):
            _take(act, step.then if holds else step.otherwise)
        elif holds:
            _STEPS[type(step)](act, step)
        if by_secret:
            for name in act.variables.keys() & telling.names_given(step):
                act.give(name, act.variables[name], secret=True)


def _let(act: Act, values: Mapping[str, Formula]) -> None:
    for name, formula in values.items():
        act.give(name, act.value(formula), secret=act.run.secret)


def _finish(act: Act, step: kinds.Finish) -> None:
    word = replace(act.fill(step.finish), tone=step.tone)
    if act.outcome is None or act.outcome.word != word:
        act.result(word)
    raise _Finished


def _check(act: Act, step: kinds.Check) -> None:
    passed = bool(act.shown(step.check))
    act.block.checks.append(passed)
    act.result(Span("success", tone="good") if passed else Span("failure", tone="bad"))
    _take(act, step.then if passed else step.otherwise)


def _require(act: Act, step: kinds.Require) -> None:
    if not act.holds(step.require):
        raise RefusalError(act.fill(step.otherwise))


def _hold(act: Act, step: kinds.Hold) -> None:
    if not act.approved:
        raise HoldError(act.fill(step.hold))


def _for_each(act: Act, step: kinds.ForEach) -> None:
    value = act.value(step.for_each.items)
    items = () if value is None else one_or_each(value)
    about, secret = act.about, act.run.secret
    for item in items:
        act.give(step.for_each.variable, item, secret=secret)
        if isinstance(item, Sheet) and len(items) > 1:
            act.about, act.outcome = item.name, None
        perform(act, step.steps)
    act.about = about


def _repeat(act: Act, step: kinds.Repeat) -> None:
    for _ in range(act.whole(step.repeat)):
        act.run.spend(_STEP_COST)
        perform(act, step.steps)


def _do(act: Act, step: kinds.Do) -> None:
    owner, _, field = step.do.rpartition(".")
    source = act.source
    if not owner:
        steps = act.me.game.rules.routines[step.do]
    elif isinstance(entry := act.value(parse(owner)), Entry):
        steps, source = entry.effects.get(field, ()), entry.name
    else:
        return
    if step.actor:
        actor = act.character(step.actor)
        act = replace(act, variables=dict(act.variables), secrets=set(act.secrets), outcome=None)
        _let(act, step.given)
        act.me, act.block = actor, actor.table.report.add(Block(actor.name))
    else:
        _let(act, step.given)
    outer, act.source = act.source, source
    perform(act, steps)
    act.source = outer


def _damage(act: Act, step: kinds.Damage) -> None:
    targets, pool = act.characters(step.to), harm.pool_named(act, step.pool)
    kind = act.value(step.type) if step.type else None
    if not act.may_harm:
        harm.hold_if_unsanctioned(act.me, targets)
    for target, amount in harm.shared_out(act, targets, step.damage):
        hurt(act, target, amount, pool, act.me, kind)


def _heal(act: Act, step: kinds.Heal) -> None:
    pool = harm.pool_named(act, step.pool)
    for target, amount in harm.shared_out(act, act.characters(step.to), step.heal):
        mend(act, target, amount, pool, act.me)


def _grant(act: Act, step: kinds.Grant) -> None:
    for name, amount in step.grant.items():
        budget.grant(act.me, name, act.whole(amount))


def _clear(act: Act, step: kinds.Clear) -> None:
    for sheet, condition in lasting.clear(act, step):
        take_end_steps(sheet, condition, act.run)


def _distance(act: Act, step: kinds.Distance) -> None:
    others, distance = act.characters(step.to), max(0, act.whole(step.distance))
    for other in others:
        act.say(presence.set_distance(act.me, other, distance))


_STEPS: dict[type[BaseStep], Callable[[Act, Any], object]] = {
    kinds.Let: lambda act, step: _let(act, step.let),
    kinds.Roll: telling.roll,
    kinds.Say: telling.say,
    kinds.Result: lambda act, step: act.result(replace(act.fill(step.result), tone=step.tone)),
    kinds.Finish: _finish,
    kinds.Check: _check,
    kinds.Require: _require,
    kinds.Hold: _hold,
    kinds.ForEach: _for_each,
    kinds.Repeat: _repeat,
    kinds.Do: _do,
    kinds.Damage: _damage,
    kinds.Heal: _heal,
    kinds.Set: lambda act, step: assignments.write(act, step.set, 0),
    kinds.Add: lambda act, step: assignments.write(act, step.add, 1),
    kinds.Take: lambda act, step: assignments.write(act, step.take, -1),
    kinds.Spend: lambda act, step: budget.pay(act, step.spend),
    kinds.Grant: _grant,
    kinds.Apply: lasting.apply,
    kinds.Clear: _clear,
    kinds.Start: lasting.start,
    kinds.Stop: lasting.stop,
    kinds.Cooldown: lasting.cool_down,
    kinds.LimitUses: lasting.limit,
    kinds.Reset: lasting.reset,
    kinds.Distance: _distance,
    kinds.Summon: summons.summon,
    kinds.Dismiss: summons.dismiss,
}
