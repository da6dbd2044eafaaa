"""Checks a list of steps, following the names that each step gives to the next."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from rules.files import key, suggest
from rules.files.problems import KeyPath
from rules.names import spoken
from rules.ruleset import steps as kinds
from rules.ruleset.fields import Field
from rules.ruleset.lengths import COOLDOWNS, HOW_OFTEN, PERIODS, period_named
from rules.ruleset.place_checks import PlaceChecker
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.shapes import ANY, CHARACTER, NUMBER, TEXT, WHOLE, Shape, Variables
from rules.ruleset.steps import BaseStep

TARGETS = ("target", "targets", "ally")
_ONLY_ADDS = re.compile(r"[\w.]+(?: *[-+] *[\w.]+)*")
_MOST_STEPS = 20_000
_DEEPEST_ROUTINES = 12
# The keys of steps, by what their formulas are for.
_NUMBERS = ("damage", "heal", "repeat", "stacks", "distance", "grant", "cooldown", "limit")
_CHARACTERS = ("to", "from", "as", "dismiss")
_NAMED = ("let", "roll", "with")
_PLACES = ("set", "add", "take", "spend")


class StepChecker(PlaceChecker):
    def __init__(self, ruleset: Ruleset, fields: Mapping[str, Field]) -> None:
        super().__init__(ruleset, fields)
        self.steps_checked = 0
        self.routines_checked: set[str] = set()

    def steps(
        self,
        steps: Iterable[BaseStep],
        path: KeyPath,
        variables: Variables,
        callers: tuple[str, ...] = (),
    ) -> None:
        """Adds the names that the steps give to `variables`."""
        for index, step in enumerate(steps):
            here = (*path, index)
            self.steps_checked += 1
            if self.steps_checked >= _MOST_STEPS:
                if self.steps_checked == _MOST_STEPS:
                    self.report(here, f"With its routines this has over {_MOST_STEPS:,} steps.")
                return
            self._values(step, here, variables)
            self._names(step, here, variables)
            if isinstance(step, kinds.Do):
                self._routine(step, (*here, "do"), variables, callers)
            for word, branch in kinds.branches(step):
                self.steps(branch, (*here, word), variables, callers)

    def give(self, name: str, shape: Shape, path: KeyPath, variables: Variables) -> None:
        if name in self.ruleset.readable and not (
            name in self.fields and self.fields[name].parameters
        ):
            self.report(path, f"The name {name} is taken. Choose another, or change it with `set`.")
        elif not name.isidentifier():
            self.report(path, f"{name} can't be a name. Use a word, like attack_roll.")
        # In a branch the name may keep what it held, and in a loop it may get other words later.
        variables[name] = variables.get(name, shape) | replace(shape, words=frozenset())

    def ask_whom(self, path: KeyPath, aim: str) -> None:
        self.report(path, f"Say whom this is for: add `to: {aim}`, or else `to: me`.")

    def _values(self, step: BaseStep, path: KeyPath, variables: Variables) -> None:
        for (word, *name), formula in step.formulas():
            here = (*path, word, *name)
            if word in _PLACES:
                self.change(str(word), str(name[0]), formula, here, variables)
                continue
            shape = self.formula(formula, here, variables, WHOLE if word in _NUMBERS else ANY)
            if word in _NAMED:
                self.give(str(name[0]), shape, here, variables)
            elif word in _CHARACTERS and shape.kind in (NUMBER.kind, TEXT.kind, "an entry"):
                self.report(here, f"`{word}` takes {CHARACTER.kind}, and this is {shape.kind}.")

    def _names(self, step: BaseStep, path: KeyPath, variables: Variables) -> None:
        file = self.ruleset.file
        match step:
            case kinds.ForEach():
                self.give(step.for_each.variable, ANY, path, variables)
            case kinds.Grant():
                for name in step.grant:
                    self.known(name, "budget", file.budget, (*path, "grant", name))
            case kinds.Damage() | kinds.Heal():
                self._harm(step, path, variables)
            case kinds.Apply(apply=names) | kinds.Clear(clear=names):
                self._conditions(names, path, variables)
            case kinds.Start(start=name) | kinds.Stop(stop=name):
                self.known(name, "timer", file.timers, path)
            case kinds.LimitUses() | kinds.Reset():
                self._periods(step, path)
            case kinds.Check(check=test) if test.rolls and _ONLY_ADDS.fullmatch(test.text):
                self.report(path, f"Say what the roll must reach, like {test.text} >= 10.")
            case kinds.Hold() if path[0] in ("triggers", "timers", "conditions"):
                self.report(path, "Only an action can be held for the GM. Here, `say` it instead.")

    def _harm(self, step: kinds.Damage | kinds.Heal, path: KeyPath, variables: Variables) -> None:
        self._pool(step.pool or self.ruleset.health or "hp", (*path, "pool"), variables)
        if not isinstance(step, kinds.Damage):
            return
        aim = next((name for name in TARGETS if name in variables), None)
        if aim and "to" not in step.model_fields_set:
            self.ask_whom(path, aim)
        health = self.ruleset.file.pools.get(name := self.ruleset.health or "")
        if not step.pool and health and health.start and health.starts_empty and not health.fills:
            self.report(
                ("pools", name),
                f"Damage comes off the first pool, and {name} starts at 0."
                " If damage adds to it, give it `fills: yes`.",
            )

    def _pool(self, written: str, path: KeyPath, variables: Variables) -> None:
        """A pool's name, or a formula that gives one."""
        pools = self.ruleset.file.pools
        if written.isidentifier() and written not in variables and written not in self.fields:
            self.known(key(written), "pool", pools, path)
        elif key(written) not in pools:
            self.written(written, path, variables, Shape("text", frozenset(pools)))

    def _conditions(self, names: Iterable[str], path: KeyPath, variables: Variables) -> None:
        conditions = self.ruleset.file.conditions
        for name in names:
            holds_names = name in variables or name in self.ruleset.vocabulary.lists
            if name not in conditions and (holds_names or "." in name or "(" in name):
                self.written(name, path, variables)
            else:
                self.known(name, "condition", conditions, path)

    def _periods(self, step: kinds.LimitUses | kinds.Reset, path: KeyPath) -> None:
        limited, reset = self._own_periods
        if isinstance(step, kinds.LimitUses):
            if (period := step.limit.period) not in (*PERIODS, *reset):
                hint = suggest(period, (*PERIODS, *reset)) or f" {HOW_OFTEN}"
                self.report(path, f"Nothing starts a new {spoken(period)}.{hint}")
            return
        known = (*PERIODS, COOLDOWNS, *limited, *(reset if self.step_fields else ()))
        for period in map(period_named, step.reset):
            if period not in known:
                self.report(path, f"No `limit` is per {spoken(period)}.{suggest(period, known)}")

    @cached_property
    def _own_periods(self) -> tuple[set[str], set[str]]:
        """Those that the ruleset's limits name, and those that it resets."""
        steps = self.ruleset.all_steps
        resets = (step.reset for step in steps if isinstance(step, kinds.Reset))
        return (
            {step.limit.period for step in steps if isinstance(step, kinds.LimitUses)},
            {period_named(period) for periods in resets for period in periods},
        )

    @cached_property
    def step_fields(self) -> set[str]:
        fields = self.ruleset.vocabulary.kinds.values()
        return {field.name for kind in fields for field in kind.values() if field.type == "steps"}

    def _routine(
        self, step: kinds.Do, path: KeyPath, variables: Variables, callers: tuple[str, ...]
    ) -> None:
        routines = self.ruleset.file.routines
        if "." in step.do:
            owner, _, name = step.do.rpartition(".")
            self.written(owner, path, variables)
            self.known(name, "field of steps", self.step_fields, path)
        elif step.do in callers:
            self.report(
                path, f"Routines go round in a circle: {' does '.join((*callers, step.do))}."
            )
        elif len(callers) >= _DEEPEST_ROUTINES:
            self.report(path, f"Routines go more than {_DEEPEST_ROUTINES} deep here.")
        elif self.known(step.do, "routine", routines, path):
            self.routines_checked.add(step.do)
            # Another action may bring the routine other words, and other kinds of entry.
            variables |= {name: Shape(shape.kind) for name, shape in variables.items()}
            self.steps(routines[step.do], ("routines", step.do), variables, (*callers, step.do))
