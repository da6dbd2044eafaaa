"""Finds every mistake in a ruleset that is well formed: section by section."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping

from rules.files import Problem, key, suggest
from rules.files.names import one_slip_from
from rules.files.problems import KeyPath
from rules.formulas import Formula
from rules.ruleset.forms import Form, Slot
from rules.ruleset.schema import Action, Activity, Condition, Event, SheetRules, Timer
from rules.ruleset.shapes import ANY, CHARACTER, LIST, NUMBER, TEXT, Shape, Variables
from rules.ruleset.step_checks import TARGETS, StepChecker
from rules.ruleset.steps import Apply, BaseStep, Do, Heal, Start

# What a trigger's steps are told about the event.
_BLOW = {"amount": NUMBER, "damage_type": ANY, "damage_pool": TEXT}
_EVENT_VARIABLES: dict[Event, Variables] = {
    "before damage": {**_BLOW, "source": CHARACTER},
    "damaged": {**_BLOW, "source": CHARACTER},
    "deals damage": {**_BLOW, "target": CHARACTER},
    "falls": {"source": CHARACTER},
    "healed": {"amount": NUMBER, "source": CHARACTER},
    "another acts": {"actor": CHARACTER},
}
_NEEDS_WHO = (
    "Each form of a GM's action needs WHO in it, like new day for WHO."
    " The GM can write all or party there."
)
# Whatever the ruleset, these alone are said to the referee. So is anything that starts with status.
_TABLE_TALK = ("help", "orders", "away", "back")
_SLOTS = {"character": CHARACTER, "characters": LIST, "number": NUMBER, "difficulty": NUMBER}


class Checker(StepChecker):
    def everything(self) -> list[Problem]:
        ruleset, file = self.ruleset, self.ruleset.file
        self.problems += ruleset.vocabulary.problems
        self.definitions()
        self._tables()
        self._budget()
        self._turns()
        self.steady(file.prose_counts, ("prose_counts",))
        for index, kind in enumerate(file.equipment):
            self.known(kind, "kind", ruleset.vocabulary.kinds, ("equipment", index))
        for kind in file.equipment_limits:
            self.known(kind, "kind of equipment", file.equipment, ("equipment_limits", kind))
        for name, condition in file.conditions.items():
            self._condition(condition, ("conditions", name))
        for name, timer in file.timers.items():
            self.timer(timer, ("timers", name))
            self._unstarted(name, timer)
        given = self.given_names()
        self._twins()
        self._sheet_rules(file.creation, "creation", {})
        self._sheet_rules(file.advancement, "advancement", {"before": CHARACTER})
        self._unused_routines(given)
        return list(dict.fromkeys(self.problems))

    def given_names(self) -> Variables:
        """Checks the actions and triggers. A catalog entry's steps may use any name of theirs."""
        ruleset, given = self.ruleset, set[str]()
        for name, trigger in ruleset.file.triggers.items():
            variables = dict(ChainMap(*(_EVENT_VARIABLES.get(on, {}) for on in trigger.on)))
            self.formula(trigger.condition, ("triggers", name, "if"), variables)
            self.steps(trigger.steps, ("triggers", name, "steps"), variables)
            given.update(variables)
        for name, action in ruleset.file.actions.items():
            given.update(self._action(action, ruleset.forms[name], ("actions", name)))
        for name, action in ruleset.file.gm_actions.items():
            forms, path = ruleset.gm_forms[name], ("gm_actions", name)
            if not all(any(slot.type == "character" for slot in form.slots) for form in forms):
                self.report((*path, "forms"), _NEEDS_WHO)
            for word in sorted(action.model_fields_set - {"about", "forms", "takes", "steps"}):
                self.report((*path, word), f"A GM's action has no `{word}`. Use a step for that.")
            given.update(self._action(action, forms, path))
        return dict.fromkeys(given, ANY)

    def _twins(self) -> None:
        """Only one of two actions that are written alike could ever be used."""
        owners: dict[object, str] = {}
        for name, forms in self.ruleset.forms.items():
            for form in forms:
                if (owner := owners.setdefault(form.parts, name)) != name:
                    message = f"The action {owner} is also written `{form.written}`."
                    self.report(("actions", name, "forms"), message)
                is_talk = form.lead[0] in _TABLE_TALK and len(form.parts) == 1
                if form.lead[0] == "status" or (is_talk and not form.omitted):
                    message = f"Every game has the command {form.lead[0]}. Choose another verb."
                    self.report(("actions", name, "forms"), message)

    def _action(self, action: Action, forms: list[Form], path: KeyPath) -> Variables:
        # A form with a mistake in it still names its parts, so that the steps can be checked.
        parts = re.findall(r"\b[A-Z_]{2,}\b", " ".join(action.forms))
        variables: Variables = dict.fromkeys(map(str.lower, parts), ANY)
        for slot in dict.fromkeys(slot for form in forms for slot in form.slots):
            is_its_list = slot.type == "word" and slot.name in self.ruleset.vocabulary.lists
            if slot.name in self.ruleset.readable and not is_its_list:
                message = f"The name {slot.name} is taken, so a form can't have it in capitals."
                self.report((*path, "forms"), f"{message} Choose another word.")
            variables[slot.name] = _shape_of(slot)
        if action.type and key(action.type) not in self.ruleset.action_types:
            if key(action.type).isidentifier() and not action.type.startswith("if "):
                hint = suggest(action.type, self.ruleset.action_types)
                self.report((*path, "type"), f"There is no action type called {action.type}.{hint}")
            else:
                self.written(action.type, (*path, "type"), variables)
        self.costs(action.cost, (*path, "cost"), variables)
        self.formula(action.harms, (*path, "harms"), variables)
        self.steps(action.steps, (*path, "steps"), variables)
        self._unaimed(action, path, variables)
        return variables

    def _unaimed(self, action: Action, path: KeyPath, variables: Variables) -> None:
        """A cure or a curse that never mentions its target would fall on its user."""
        aim = next((name for name in TARGETS if name in variables), None)
        steps = list(self.ruleset.reachable(action.steps))
        if not aim or any(_may_use(step, aim) for step in steps):
            return
        for index, step in enumerate(action.steps):
            if isinstance(step, Heal | Apply) and "to" not in step.model_fields_set:
                self.ask_whom((*path, "steps", index), aim)

    def _unused_routines(self, given: Variables) -> None:
        """A catalog entry may yet use one, so it is checked as that entry's steps would be."""
        for name, steps in self.ruleset.file.routines.items():
            if name not in self.routines_checked:
                variables = given | dict.fromkeys(self._values_for(steps), ANY)
                self.steps(steps, ("routines", name), variables, (name,))

    def _values_for(self, steps: Iterable[BaseStep]) -> Iterator[str]:
        """Names that a routine's user might give `with`: any that is no slip for a known one."""
        readable = self.ruleset.readable
        for step in self.ruleset.reachable(steps):
            for _, formula in step.formulas():
                names = (each.name for each in formula.references if each.name not in readable)
                yield from (name for name in names if not one_slip_from(name, readable))

    def _tables(self) -> None:
        for table in self.ruleset.tables.values():
            self.problems += table.problems
            for path, formula in table.formulas():
                self.formula(formula, path, {})

    def _budget(self) -> None:
        file = self.ruleset.file
        for name, budget in file.budget.items():
            self.steady(budget.amount, ("budget", name), NUMBER)
            for fallback in budget.fallbacks:
                self.known(fallback, "budget", file.budget, ("budget", name, "or"))
        for name, action_type in file.action_types.items():
            self.costs(action_type.cost, ("action_types", name, "cost"), {})
        for name, pool in file.pools.items():
            if pool.shield:
                self.known(
                    pool.shield, "other pool", file.pools.keys() - {name}, ("pools", name, "shield")
                )

    def _turns(self) -> None:
        file = self.ruleset.file
        turns = file.turns
        rolled: Variables = {}
        for name, formula in turns.roll.items():
            shape = self.formula(formula, ("turns", "roll", name), rolled)
            self.give(name, shape, ("turns", "roll", name), rolled)
        for index, formula in enumerate(turns.rank):
            self.formula(formula, ("turns", "rank", index), rolled, NUMBER)
        for word in ("ties", "every_round", "first"):
            self.formula(getattr(turns, word), ("turns", word), {})
        self.formula(file.distances.default, ("distances", "default"), {})

    def _condition(self, condition: Condition, path: KeyPath) -> None:
        self.steady(condition.when, (*path, "when"))
        if condition.lasts:
            self.formula(condition.lasts.amount, (*path, "lasts"), {}, NUMBER)
        self.bonuses(condition.bonuses, (*path, "bonuses"))
        self.costs(condition.upkeep, (*path, "upkeep"), {})
        for word in ("allows", "forbids"):
            for action in getattr(condition, word) or ():
                if (word, action) != ("allows", "pass"):
                    self.known(action, "action", self.ruleset.file.actions, (*path, word))
        if condition.when and (condition.on_end or condition.upkeep):
            self.report(path, "Only a condition without `when` can have `upkeep` or `on_end`.")
        self.steps(condition.on_end, (*path, "on_end"), {})

    def bonuses(self, bonuses: Mapping[str, Formula], path: KeyPath) -> None:
        numbers = [
            field.name
            for field in self.fields.values()
            if field.type == "number" and field.role != "pool" and not field.parameters
        ]
        for name, bonus in bonuses.items():
            if name in self.ruleset.file.pools:
                self.report((*path, name), f"A pool takes no bonus. Did you mean {name}_max?")
            elif name in self.ruleset.file.budget and name not in numbers:
                advice = f"Make its amount a formula, like {name}: 2 + hasted."
                self.report((*path, name), f"A budget takes no bonus. {advice}")
            else:
                self.known(name, "stat or formula", numbers, (*path, name))
            self.formula(bonus, (*path, name), {}, NUMBER)

    def timer(self, timer: Timer | Activity, path: KeyPath) -> None:
        if not timer.lasts.in_real_time:
            self.report((*path, "lasts"), "A timer lasts a real time, such as 8 hours.")
        if isinstance(timer, Timer) and timer.automatic and not timer.condition:
            self.report(path, "An automatic timer needs `while`. For always, write while: yes.")
        if isinstance(timer, Timer):
            self.steady(timer.restarted_if, (*path, "restarted_if"))
        self.formula(timer.lasts.amount, (*path, "lasts"), {}, NUMBER)
        self.steady(timer.condition, (*path, "while"))
        self.steps(timer.steps, (*path, "steps" if isinstance(timer, Timer) else "reward"), {})

    def _unstarted(self, name: str, timer: Timer) -> None:
        """`while` reads as if it would start a timer, and it only stops one."""
        if timer.automatic or not timer.condition or timer.stopped_by or timer.restarted_by:
            return
        started = {step.start for step in self.ruleset.all_steps if isinstance(step, Start)}
        if name not in started and not self.step_fields:
            advice = f"Give it `automatic: yes`, or give an action the step `start: {name}`."
            self.report(("timers", name), f"Nothing starts this timer. {advice}")

    def _sheet_rules(self, rules: SheetRules | None, section: str, given: Variables) -> None:
        if rules is None:
            return
        names = [*self.fields, *self.ruleset.vocabulary.lists]
        for index, name in enumerate(rules.fields):
            self.known(name, "stat or group", names, (section, "fields", index))
        self.steps(rules.steps, (section, "steps"), given)


def _shape_of(slot: Slot) -> Shape:
    if slot.type == "entry":
        return Shape("an entry", kinds=slot.kinds)
    return _SLOTS.get(slot.type) or Shape("text", frozenset(slot.words.values()))


def _may_use(step: BaseStep, name: str) -> bool:
    """A catalog entry's steps, which `do` may take, can use any name."""
    if isinstance(step, Do):
        return True
    return any(
        re.search(rf"\b{name}\b", str(place[-1]))
        or any(each.name == name for each in formula.references)
        for place, formula in step.formulas()
    )
