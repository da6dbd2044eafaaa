"""Taking a ruleset's steps, and firing its triggers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from rules.catalog import Entry
from rules.files import InvalidError, key
from rules.formulas import Formula, FormulaError, Run, Value, parse, show
from rules.names import fold, spoken
from rules.play.effects import budget, durations, harm
from rules.play.effects.act import Act
from rules.play.errors import HoldError, RefusalError
from rules.play.report import Block
from rules.play.sheets import characters, presence, timers, writing
from rules.play.sheets.sheet import CONDITION, Scene, Sheet, as_sheet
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
    moment = (
        f"{table.fight['id']}:{table.fight['round']}"
        if table.fight and sheet.fighting
        else sheet.turn.get("id")
    )
    try:
        with table.atomic():
            _trigger(sheet, name, trigger, table.run(moment, sheet.id, event, name), given)
    except FormulaError as error:
        table.report.note(f"The rules could not work out {spoken(name)} for {sheet.name}. {error}")


def _trigger(
    sheet: Sheet, name: str, trigger: Trigger, run: Run, given: Mapping[str, Value]
) -> None:
    block = Block(sheet.name)
    act = Act(sheet, run, block, name, dict(given), {"amount"} if run.secret else set())
    if sheet.exists and (not trigger.condition or act.holds(trigger.condition)):
        with suppress(RefusalError), sheet.table.atomic():
            sheet.table.report.add(block)
            perform(act, trigger.steps)


def _take(act: Act, steps: Iterable[BaseStep]) -> None:
    for step in steps:
        act.run.spend(_STEP_COST)
        if isinstance(step, kinds.If):
            _take(
                act, step.then if step.condition and act.holds(step.condition) else step.otherwise
            )
        elif step.condition is None or act.holds(step.condition):
            _STEPS[type(step)](act, step)


def _let(act: Act, values: Mapping[str, Formula]) -> None:
    for name, formula in values.items():
        act.give(name, act.value(formula), secret=act.run.secret)


def _roll(act: Act, step: kinds.Roll) -> None:
    workings = []
    for name, formula in step.roll.items():
        act.run.secret = False
        workings.append(working := formula.explain(act, act.run))
        act.give(name, working.value, secret=working.secret)
    public = ", ".join(working.render() for working in workings)
    full = ", ".join(working.render(reveal=True) for working in workings)
    if step.label:
        label = act.fill(step.label)
        public, full = f"{label.text} {public}", f"{label.secret or label.text} {full}"
    if step.note:
        note = act.fill(step.note)
        public += "" if note.secret else f" ({note.text})"
        full += f" ({note.secret or note.text})"
    act.say(public, full)


def _amount(act: Act, formula: Formula) -> int:
    return max(0, act.rounded(act.shown(formula)))


def _say(act: Act, step: kinds.Say) -> None:
    text = act.fill(step.say)
    act.say(text.text, text.secret)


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
        act.give(step.for_each.variable, item, secret=secret and not isinstance(item, Sheet))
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


def _write(act: Act, places: Mapping[str, Formula], sign: int) -> None:
    """`sign` is 1 to add, -1 to take and 0 to set."""
    for place, formula in places.items():
        owner, _, name = place.rpartition(".")
        holder, value = act.value(parse(owner or "me")), act.shown(formula)
        if isinstance(holder, Scene):
            _write_scene(act, holder, name, value, sign)
        elif sign:
            writing.shift(as_sheet(holder), act.me.game.fields[name], value, sign, act.run)
        else:
            writing.put(as_sheet(holder), act.me.game.fields[name], value, act.run)


def _write_scene(act: Act, scene: Scene, name: str, value: Value, sign: int) -> None:
    table = act.me.table
    field = table.game.ruleset.vocabulary.scene_fields[name]
    if field.type == "number":
        number = act.rounded(value)
        number = act.rounded(scene.read(name, act.run)) + sign * number if sign else number
        stored: Any = writing.within(number, field.minimum, field.maximum)
    elif sign:
        raise FormulaError(f"The scene's {field.label} is no number, so use `set` to change it.")
    else:
        stored = writing.as_stored(field, value)
    table.state.set(table.scene, f"value.{name}", stored)


def _grant(act: Act, step: kinds.Grant) -> None:
    for name, amount in step.grant.items():
        budget.grant(act.me, name, act.whole(amount))


def _apply(act: Act, step: kinds.Apply) -> None:
    for sheet, name in product(act.characters(step.to), _conditions(act, step.apply)):
        durations.apply(act, sheet, name, step.lasting, act.whole(step.stacks))
        condition, held = sheet.game.rules.conditions[name], CONDITION + name
        if (stacks := sheet.get(held)) and not condition.quiet:
            label = (condition.label or spoken(name)) + (f" x{stacks}" if stacks > 1 else "")
            act.say(f"{sheet.name} is {label} {durations.remaining(sheet, held)}".rstrip())


def _clear(act: Act, step: kinds.Clear) -> None:
    stacks = act.whole(step.stacks) if step.stacks else None
    for sheet, name in product(act.characters(step.who), _conditions(act, step.clear)):
        had = sheet.get(CONDITION + name)
        durations.clear(sheet, name, stacks)
        if had and not sheet.get(CONDITION + name):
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


def _summon(act: Act, step: kinds.Summon) -> None:
    summoner, table, entry = act.me, act.me.table, act.value(step.summon)
    if isinstance(entry, str):
        entry = table.game.catalog.get(fold(entry))
    if not isinstance(entry, Entry):
        raise FormulaError("Only a catalog entry can be summoned.")
    [name] = characters.free_names(table, entry.name, 1)
    sheet = characters.new_character(table, name, summoner.player)
    try:
        characters.fill(sheet, {"side": summoner.side, **(entry.sheet or {})})
    except InvalidError as error:
        raise FormulaError(error.problems[0].message) from error
    table.enter(sheet)
    sheet.set("summoner", [summoner.id])
    sheet.set(durations.SUMMONED, True)
    summoner.set("summons", [*summoner.get("summons", ()), sheet.id])
    if summoner.fighting:
        presence.join_fight(sheet)
    durations.begin(act, sheet, durations.SUMMONED, step.lasting)
    act.say(f"{name} {'joins the fight next round' if sheet.fighting else 'appears'}")


def _dismiss(act: Act, step: kinds.Dismiss) -> None:
    if not (sheet := act.character(step.dismiss)).get(durations.SUMMONED):
        raise RefusalError(f"{sheet.name} was not summoned.")
    presence.dismiss(sheet)


_STEPS: dict[type[BaseStep], Callable[[Act, Any], object]] = {
    kinds.Let: lambda act, step: _let(act, step.let),
    kinds.Roll: _roll,
    kinds.Say: _say,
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
    kinds.Set: lambda act, step: _write(act, step.set, 0),
    kinds.Add: lambda act, step: _write(act, step.add, 1),
    kinds.Take: lambda act, step: _write(act, step.take, -1),
    kinds.Spend: lambda act, step: budget.pay(act, step.spend),
    kinds.Grant: _grant,
    kinds.Apply: _apply,
    kinds.Clear: _clear,
    kinds.Start: _start,
    kinds.Stop: _stop,
    kinds.Cooldown: lambda act, step: durations.cool_down(act, _what(act, step.of), step.cooldown),
    kinds.LimitUses: lambda act, step: durations.use_once(act, _what(act, step.of), step.limit),
    kinds.Distance: _distance,
    kinds.Summon: _summon,
    kinds.Dismiss: _dismiss,
}
