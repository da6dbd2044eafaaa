"""The steps that speak, and how they are kept from telling of hidden numbers."""

from collections.abc import Iterator

from rules.play.effects.act import Act
from rules.ruleset import steps as kinds
from rules.ruleset.steps import BaseStep
from rules.rulings import Span


def roll(act: Act, step: kinds.Roll) -> None:
    workings = []
    for name, formula in step.roll.items():
        act.run.secret = False
        workings.append(working := formula.explain(act, act.run))
        act.give(name, working.value, secret=working.secret)
    public = ", ".join(working.render() for working in workings)
    full = ", ".join(working.render(reveal=True) for working in workings)
    if step.label:
        label, act.block.is_worded = act.fill(step.label), True
        public, full = f"{label.text} {public}", f"{label.secret or label.text} {full}"
    if step.note:
        note = act.fill(step.note)
        public += "" if note.secret else f" ({note.text})"
        full += f" ({note.secret or note.text})"
    act.say(public, full)


def say(act: Act, step: kinds.Say) -> None:
    text, act.block.is_worded = act.fill(step.say), True
    act.say(text.text, text.secret)


def introduce(act: Act, trigger: str) -> None:
    """A trigger's line names its character once, and its cause where its steps gave none."""
    block = act.block
    if block.outcomes and not block.is_worded:
        block.details.insert(0, Span(trigger))
    elif block.details and block.details[0].text.startswith((f"{block.title} ", f"{block.title}'")):
        block.title = ""


def _inner(step: BaseStep) -> list[BaseStep]:
    return [each for _, branch in kinds.branches(step) for each in branch]


def only_speaks(step: BaseStep) -> bool:
    """Such a step is left out where a hidden number decides it, as taking it would tell."""
    if isinstance(step, kinds.If):
        return all(map(only_speaks, _inner(step)))
    return isinstance(step, kinds.Say)


def names_given(step: BaseStep) -> Iterator[str]:
    """In any branch, taken or not."""
    if isinstance(step, kinds.Let):
        yield from step.let
    for each in _inner(step):
        yield from names_given(each)
