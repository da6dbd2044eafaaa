"""Finds every mistake in a ruleset that is well formed: section by section."""

from collections.abc import Mapping

from rules.files import Problem, key, suggest
from rules.files.problems import KeyPath
from rules.formulas import Formula
from rules.ruleset.forms import Form, Slot
from rules.ruleset.formula_checks import ENTRY_FACTS, Variables
from rules.ruleset.schema import Action, Activity, Condition, SheetRules, Timer
from rules.ruleset.step_checks import StepChecker

# What a trigger's steps are told about the event.
_EVENT_VARIABLES = {"damaged": ("amount", "source"), "another acts": ("actor",)}


class Checker(StepChecker):
    def everything(self) -> list[Problem]:
        ruleset, file = self.ruleset, self.ruleset.file
        self.problems += ruleset.vocabulary.problems
        self.definitions()
        self._tables()
        self._budget()
        self._turns()
        for index, kind in enumerate(file.equipment):
            self.known(kind, "kind", ruleset.vocabulary.kinds, ("equipment", index))
        for name, condition in file.conditions.items():
            self._condition(condition, ("conditions", name))
        for name, timer in file.timers.items():
            self.timer(timer, ("timers", name))
        for name, trigger in file.triggers.items():
            given: Variables = {
                each: None for on in trigger.on for each in _EVENT_VARIABLES.get(on, ())
            }
            self.formula(trigger.condition, ("triggers", name, "if"), given)
            self.steps(trigger.steps, ("triggers", name, "steps"), given)
        self.actions()
        self._sheet_rules(file.creation, "creation", {})
        self._sheet_rules(file.advancement, "advancement", {"before": ruleset.readable})
        return list(dict.fromkeys(self.problems))

    def actions(self) -> Variables:
        """Returns every name that any action gives, which a catalog entry's steps may use."""
        ruleset, given = self.ruleset, set[str]()
        for name, action in ruleset.file.actions.items():
            given.update(self._action(action, ruleset.forms[name], ("actions", name)))
        for name, action in ruleset.file.gm_actions.items():
            forms, path = ruleset.gm_forms[name], ("gm_actions", name)
            if not all(any(slot.type == "character" for slot in form.slots) for form in forms):
                self.report((*path, "forms"), "Each form of a GM's action needs WHO in it.")
            self._action(action, forms, path)
        return dict.fromkeys(given)

    def _action(self, action: Action, forms: list[Form], path: KeyPath) -> Variables:
        variables: Variables = {}
        if not forms:
            return variables  # Its steps would only repeat the mistake in its form.
        for slot in {slot for form in forms for slot in form.slots}:
            self.give(slot.name, (*path, "forms"), variables)
            variables[slot.name] = self._fields_of(slot)
        if action.type and key(action.type) not in self.ruleset.action_types:
            if key(action.type).isidentifier() and not action.type.startswith("if "):
                hint = suggest(action.type, self.ruleset.action_types)
                self.report((*path, "type"), f"There is no action type called {action.type}.{hint}")
            else:
                self.written(action.type, (*path, "type"), variables)
        self.costs(action.cost, (*path, "cost"), variables)
        self.formula(action.harms, (*path, "harms"), variables)
        self.steps(action.steps, (*path, "steps"), variables)
        return variables

    def _fields_of(self, slot: Slot) -> frozenset[str] | None:
        if slot.type == "character":
            return self.ruleset.readable
        kinds = [self.ruleset.vocabulary.kinds[kind] for kind in slot.kinds]
        return frozenset(ENTRY_FACTS).union(*kinds) if kinds else None

    def _tables(self) -> None:
        for name, table in self.ruleset.tables.items():
            self.problems += table.problems
            for row in table.rows:
                if not isinstance(row.gives, str):
                    self.formula(row.gives, ("tables", name, row.key), {})

    def _budget(self) -> None:
        file = self.ruleset.file
        for name, budget in file.budget.items():
            self.formula(budget.amount, ("budget", name), {})
            for fallback in budget.fallbacks:
                self.known(fallback, "budget", file.budget, ("budget", name, "or"))
        for name, action_type in file.action_types.items():
            self.costs(action_type.cost, ("action_types", name, "cost"), {})
        for name, pool in file.pools.items():
            if pool.shield:
                self.known(pool.shield, "pool", file.pools, ("pools", name, "shield"))

    def _turns(self) -> None:
        file = self.ruleset.file
        turns, rolled = file.turns, Variables()
        for name, formula in turns.roll.items():
            self.formula(formula, ("turns", "roll", name), rolled)
            self.give(name, ("turns", "roll", name), rolled)
        for index, formula in enumerate(turns.rank):
            self.formula(formula, ("turns", "rank", index), rolled)
        for word in ("ties", "every_round", "first"):
            self.formula(getattr(turns, word), ("turns", word), {})
        self.formula(file.distances.default, ("distances", "default"), {})

    def _condition(self, condition: Condition, path: KeyPath) -> None:
        self.formula(condition.when, (*path, "when"), {})
        self.formula(condition.lasts.amount if condition.lasts else None, (*path, "lasts"), {})
        self.bonuses(condition.bonuses, (*path, "bonuses"))
        self.costs(condition.upkeep, (*path, "upkeep"), {})
        for word in ("allows", "forbids"):
            for action in getattr(condition, word) or ():
                self.known(action, "action", self.ruleset.file.actions, (*path, word))

    def bonuses(self, bonuses: Mapping[str, Formula], path: KeyPath) -> None:
        numbers = [
            field.name
            for field in self.fields.values()
            if field.type == "number" and field.role != "pool" and not field.parameters
        ]
        for name, bonus in bonuses.items():
            self.known(name, "stat or formula", numbers, (*path, name))
            self.formula(bonus, (*path, name), {})

    def timer(self, timer: Timer | Activity, path: KeyPath) -> None:
        if not timer.lasts.in_real_time:
            self.report((*path, "lasts"), "A timer lasts a real time, such as 8 hours.")
        if isinstance(timer, Timer) and timer.automatic and not timer.condition:
            self.report(path, "An automatic timer needs `while`, to say when it runs.")
        if isinstance(timer, Timer):
            self.formula(timer.restarted_if, (*path, "restarted_if"), {})
        self.formula(timer.lasts.amount, (*path, "lasts"), {})
        self.formula(timer.condition, (*path, "while"), {})
        self.steps(timer.steps, (*path, "steps" if isinstance(timer, Timer) else "reward"), {})

    def _sheet_rules(self, rules: SheetRules | None, section: str, given: Variables) -> None:
        if rules is None:
            return
        names = [*self.fields, *self.ruleset.vocabulary.lists]
        for index, name in enumerate(rules.fields):
            self.known(name, "stat or group", names, (section, "fields", index))
        self.steps(rules.steps, (section, "steps"), given)
