"""Taking a ruleset's steps, and firing its triggers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from rules.catalog import Entry
from rules.files import key
from rules.formulas import Formula, FormulaError, Run, Value, parse, show
from rules.names import fold, spoken
from rules.play import keys
from rules.play.effects import assignments, budget, durations, harm, summons, telling
from rules.play.effects.act import Act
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


def hurt(act: Act, target: Sheet, amount: int, pool: str | None, source: Sheet | None) -> None:
    could_fall = "falls" in target.game.ruleset.triggers and target.standing
    harm.damage(act, target, amount, pool, source)
    if amount <= 0:
        return
    timers.disturb(target, "damage")
    fire(target, "damaged", act.run, amount=amount, source=source)
    if source and source.id != target.id:
        fire(source, "deals damage", act.run, amount=amount, target=target)
    if could_fall and not target.standing:
        fire(target, "falls", act.run, source=source)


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
    except FormulaError as error:
        lead = f"The rules could not work out {spoken(name)} for {sheet.name}."
        table.report.note(table.mishap(lead, error))


def _trigger(
    sheet: Sheet, name: str, trigger: Trigger, run: Run, given: Mapping[str, Value]
) -> None:
    block = Block(sheet.name)
    act = Act(sheet, run, block, name, dict(given), {"amount"} if run.secret else set())
    if not sheet.exists or (trigger.condition and not act.holds(trigger.condition)):
        return
    if trigger.condition and run.secret and all(map(telling.only_speaks, trigger.steps)):
        return
    with suppress(RefusalError), sheet.table.atomic():
        sheet.table.report.add(block)
        perform(act, trigger.steps)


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


def _amount(act: Act, formula: Formula) -> int:
    return max(0, act.rounded(act.shown(formula)))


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
    items = value if isinstance(value, tuple) else () if value is None else (value,)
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
    if owner:
        entry = act.value(parse(owner))
        steps = entry.effects.get(field, ()) if isinstance(entry, Entry) else ()
    else:
        steps = act.me.game.rules.routines[step.do]
    if not step.actor:
        _let(act, step.given)
        perform(act, steps)
        return
    actor = act.character(step.actor)
    other = replace(act, variables=dict(act.variables), secrets=set(act.secrets), outcome=None)
    _let(other, step.given)
    other.me, other.block = actor, actor.table.report.add(Block(actor.name))
    perform(other, steps)


def _damage(act: Act, step: kinds.Damage) -> None:
    targets = act.characters(step.to)
    if not act.may_harm:
        harm.hold_if_unsanctioned(act.me, targets)
    for target, amount in _shared_out(act, targets, step.damage):
        hurt(act, target, amount, step.pool, act.me)


def _heal(act: Act, step: kinds.Heal) -> None:
    for target, amount in _shared_out(act, act.characters(step.to), step.heal):
        harm.heal(act, target, amount, step.pool)


def _shared_out(act: Act, targets: list[Sheet], formula: Formula) -> Iterator[tuple[Sheet, int]]:
    """One roll serves them all, and each has its own part of the headline."""
    amount = _amount(act, formula) if targets else 0
    about, secret = act.about, act.run.secret
    for target in targets:
        if len(targets) > 1:
            act.about, act.outcome = target.name, None
        act.run.secret = secret
        yield target, amount
    act.about = about


def _grant(act: Act, step: kinds.Grant) -> None:
    for name, amount in step.grant.items():
        budget.grant(act.me, name, act.whole(amount))


def _apply(act: Act, step: kinds.Apply) -> None:
    for sheet, name in product(act.characters(step.to), _conditions(act, step.apply)):
        durations.apply(act, sheet, name, step.lasting, act.whole(step.stacks))
        condition, held = sheet.game.rules.conditions[name], keys.CONDITION + name
        if (stacks := sheet.get(held)) and not condition.quiet:
            label = (condition.label or spoken(name)) + (f" x{stacks}" if stacks > 1 else "")
            act.say(f"{sheet.name} is {label} {durations.remaining(sheet, held)}".rstrip())


def _clear(act: Act, step: kinds.Clear) -> None:
    stacks = act.whole(step.stacks) if step.stacks else None
    for sheet, name in product(act.characters(step.who), _conditions(act, step.clear)):
        had = sheet.get(keys.CONDITION + name)
        durations.clear(sheet, name, stacks)
        if had and not sheet.get(keys.CONDITION + name):
            take_end_steps(sheet, name, act.run)


def _conditions(act: Act, written: Iterable[str]) -> Iterator[str]:
    """Each is a condition's name, or a value such as `move.inflicts` that holds names."""
    known = act.me.game.rules.conditions
    for each in written:
        value = each if each in known else act.value(parse(each))
        for word in filter(None, value if isinstance(value, tuple) else (value,)):
            if (name := key(show(word))) not in known:
                raise FormulaError(f"There is no condition called {show(word)}.")
            yield name


def _start(act: Act, step: kinds.Start) -> None:
    for sheet in act.characters(step.who):
        timers.start(sheet, step.start, act, act.run)


def _stop(act: Act, step: kinds.Stop) -> None:
    for sheet in act.characters(step.who):
        timers.stop(sheet, step.stop)


def _what(act: Act, of: Formula | None) -> str:
    return act.source if of is None else fold(show(act.value(of)))


def _distance(act: Act, step: kinds.Distance) -> None:
    other, distance = act.character(step.to), max(0, act.whole(step.distance))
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
    kinds.Apply: _apply,
    kinds.Clear: _clear,
    kinds.Start: _start,
    kinds.Stop: _stop,
    kinds.Cooldown: lambda act, step: durations.cool_down(act, _what(act, step.of), step.cooldown),
    kinds.LimitUses: lambda act, step: durations.use_once(act, _what(act, step.of), step.limit),
    kinds.Distance: _distance,
    kinds.Summon: summons.summon,
    kinds.Dismiss: summons.dismiss,
}
