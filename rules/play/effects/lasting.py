"""The steps that begin and end what lasts: conditions, timers, cooldowns and limits."""

from collections.abc import Iterable, Iterator
from itertools import product

from rules.files import key
from rules.formulas import Formula, FormulaError, parse, show
from rules.names import fold, spoken
from rules.play import keys
from rules.play.effects import durations
from rules.play.effects.act import Act, one_or_each
from rules.play.sheets import timers
from rules.play.sheets.sheet import Sheet
from rules.ruleset import steps as kinds
from rules.ruleset.lengths import period_named


def apply(act: Act, step: kinds.Apply) -> None:
    names = list(_conditions(act, step.apply))
    for sheet, name in product(act.characters(step.to) if names else (), names):
        durations.apply(act, sheet, name, step.lasting, act.whole(step.stacks))
        condition, held = sheet.game.rules.conditions[name], keys.CONDITION + name
        if (stacks := sheet.get(held)) and not condition.quiet:
            label = (condition.label or spoken(name)) + (f" x{stacks}" if stacks > 1 else "")
            act.say(f"{sheet.name} is {label} {durations.remaining(sheet, held)}".rstrip())


def clear(act: Act, step: kinds.Clear) -> Iterator[tuple[Sheet, str]]:
    """Yields each character and condition as it ends."""
    stacks = act.whole(step.stacks) if step.stacks else None
    for sheet, name in product(act.anyone(step.who), _conditions(act, step.clear)):
        had = sheet.get(keys.CONDITION + name)
        durations.clear(sheet, name, stacks)
        if had and not sheet.get(keys.CONDITION + name):
            if not (condition := sheet.game.rules.conditions[name]).quiet:
                act.say(f"{sheet.name} is no longer {condition.label or spoken(name)}")
            yield sheet, name


def start(act: Act, step: kinds.Start) -> None:
    for sheet in act.characters(step.who):
        timers.start(sheet, step.start, act, act.run)


def stop(act: Act, step: kinds.Stop) -> None:
    for sheet in act.anyone(step.who):
        timers.stop(sheet, step.stop)


def cool_down(act: Act, step: kinds.Cooldown) -> None:
    durations.cool_down(act, _what(act, step.of), step.cooldown)


def limit(act: Act, step: kinds.LimitUses) -> None:
    durations.use_once(act, _what(act, step.of), step.limit)


def reset(act: Act, step: kinds.Reset) -> None:
    for sheet, period in product(act.characters(step.who), step.reset):
        durations.reset(sheet, period_named(period))


def _conditions(act: Act, written: Iterable[str]) -> Iterator[str]:
    """Each is a condition's name, or a value such as `move.inflicts` that holds names."""
    known = act.me.game.rules.conditions
    for each in written:
        for word in filter(None, one_or_each(each if each in known else act.value(parse(each)))):
            if (name := key(show(word))) not in known:
                raise FormulaError(f"There is no condition called {show(word)}.")
            yield name


def _what(act: Act, of: Formula | None) -> str:
    return fold(act.source if of is None else show(act.value(of)))
