"""Checks a list of steps, following the names that each step gives to the next."""

from collections.abc import Collection, Iterable, Mapping

from rules.files.problems import KeyPath
from rules.formulas import Formula
from rules.ruleset import steps as kinds
from rules.ruleset.formula_checks import FormulaChecker, Variables
from rules.ruleset.steps import BaseStep

TARGETS = ("target", "targets", "ally")
_MOST_STEPS = 20_000
_DEEPEST_ROUTINES = 12


class StepChecker(FormulaChecker):
    _checked = 0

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
            self._checked += 1
            if self._checked >= _MOST_STEPS:
                if self._checked == _MOST_STEPS:
                    self.report(here, f"With its routines this has over {_MOST_STEPS:,} steps.")
                return
            self._values(step, here, variables)
            self._names(step, here, variables)
            if isinstance(step, kinds.Do):
                self._routine(step, (*here, "do"), variables, callers)
            for word, branch in kinds.branches(step):
                self.steps(branch, (*here, word), variables, callers)

    def give(self, name: str, path: KeyPath, variables: Variables) -> None:
        if name in self.ruleset.readable and not (
            name in self.fields and self.fields[name].parameters
        ):
            self.report(path, f"The name {name} is taken. Choose another, or change it with `set`.")
        elif not name.isidentifier():
            self.report(path, f"{name} can't be a name. Use a word, like attack_roll.")
        variables[name] = None

    def costs(self, costs: Mapping[str, Formula], path: KeyPath, variables: Variables) -> None:
        payable = [*self.ruleset.file.budget, *self._writable("number")]
        for name, amount in costs.items():
            self.known(name, "budget, pool or stat", payable, (*path, name))
            self.formula(amount, (*path, name), variables)

    def ask_whom(self, path: KeyPath, aim: str) -> None:
        self.report(path, f"Say whom this is for: add `to: {aim}`, or else `to: me`.")

    def _values(self, step: BaseStep, path: KeyPath, variables: Variables) -> None:
        for place, formula in step.formulas():
            self.formula(formula, (*path, *place), variables)
            if place[0] in ("let", "roll", "with"):
                self.give(str(place[1]), (*path, *place), variables)

    def _names(self, step: BaseStep, path: KeyPath, variables: Variables) -> None:
        file = self.ruleset.file
        match step:
            case kinds.ForEach():
                self.give(step.for_each.variable, path, variables)
            case kinds.Set(set=places) | kinds.Add(add=places) | kinds.Take(take=places):
                for place in places:
                    self._place(place, path, variables)
            case kinds.Spend():
                self.costs(step.spend, (*path, "spend"), variables)
            case kinds.Grant():
                for name in step.grant:
                    self.known(name, "budget", file.budget, (*path, "grant", name))
            case kinds.Damage() | kinds.Heal():
                self._harm(step, path, variables)
            case kinds.Apply(apply=names) | kinds.Clear(clear=names):
                self._conditions(names, path, variables)
            case kinds.Start(start=name) | kinds.Stop(stop=name):
                self.known(name, "timer", file.timers, path)

    def _harm(self, step: kinds.Damage | kinds.Heal, path: KeyPath, variables: Variables) -> None:
        pool = step.pool or self.ruleset.health or "hp"
        self.known(pool, "pool", self.ruleset.file.pools, (*path, "pool"))
        aim = next((name for name in TARGETS if name in variables), None)
        if aim and isinstance(step, kinds.Damage) and "to" not in step.model_fields_set:
            self.ask_whom(path, aim)

    def _conditions(self, names: Iterable[str], path: KeyPath, variables: Variables) -> None:
        conditions = self.ruleset.file.conditions
        for name in names:
            if name not in conditions and ("." in name or name in variables):
                self.written(name, path, variables)
            else:
                self.known(name, "condition", conditions, path)

    def _place(self, place: str, path: KeyPath, variables: Variables) -> None:
        owner, _, name = place.rpartition(".")
        if owner:
            self.written(owner, path, variables)
        names = self.ruleset.vocabulary.scene_fields if owner == "scene" else self._writable()
        if name not in names and name in self.ruleset.readable:
            self.report(path, f"{name} is worked out, so a step can't change it.")
        else:
            self.known(name, "stat or pool", names, path)

    def _writable(self, of_type: str | None = None) -> Collection[str]:
        return [
            field.name
            for field in self.fields.values()
            if field.role in ("stat", "pool") and of_type in (None, field.type)
        ]

    def _routine(
        self, step: kinds.Do, path: KeyPath, variables: Variables, callers: tuple[str, ...]
    ) -> None:
        routines = self.ruleset.file.routines
        if "." in step.do:
            self.written(step.do, path, variables)
        elif step.do in callers:
            self.report(
                path, f"Routines go round in a circle: {' does '.join((*callers, step.do))}."
            )
        elif len(callers) >= _DEEPEST_ROUTINES:
            self.report(path, f"Routines go more than {_DEEPEST_ROUTINES} deep here.")
        elif self.known(step.do, "routine", routines, path):
            self.steps(routines[step.do], ("routines", step.do), variables, (*callers, step.do))
