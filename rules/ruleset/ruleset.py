"""A ruleset, ready to play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Any

from rules.files import key, validate
from rules.formulas import Formula, parse
from rules.names import spoken
from rules.ruleset.grammar import by_verb, forms_of
from rules.ruleset.schema import Action, ActionType, Event, RulesetFile, Trigger
from rules.ruleset.steps import BaseStep, Damage, Do, Spend, branches
from rules.ruleset.tables import Lookup
from rules.ruleset.vocabulary import FACTS, Vocabulary

type Effects = Mapping[str, tuple[BaseStep, ...]]
"""The steps in a catalog entry, by field."""


class Ruleset:
    """Its names are checked once, by `load_ruleset`, and not each time a snapshot is opened."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self.file = file = validate(RulesetFile, data)
        self.name = file.name
        self.example_count = len(file.examples)
        self.vocabulary = vocabulary = Vocabulary(file)
        self.tables = {name: Lookup(("tables", name), rows) for name, rows in file.tables.items()}
        self.forms = forms_of("actions", file.actions, vocabulary)
        self.gm_forms = forms_of("gm_actions", file.gm_actions, vocabulary)
        self.grammar = by_verb(chain.from_iterable(self.forms.values()))
        self.readable = frozenset(
            chain(FACTS, vocabulary.fields, vocabulary.lists, file.conditions, file.timers)
        ).union(map(key, vocabulary.band_numbers))
        self.action_types = {
            **{name: ActionType.model_construct(cost={name: parse("1")}) for name in file.budget},
            "free": ActionType(),
            **file.action_types,
        }
        self.basic_action = next(iter(self.action_types))
        self.health = next(iter(file.pools), None)
        self.triggers: dict[Event, dict[str, Trigger]] = defaultdict(dict)
        for name, trigger in file.triggers.items():
            for event in trigger.on:
                self.triggers[event][name] = trigger
        self.bonuses: dict[str, list[tuple[str, Formula]]] = defaultdict(list)
        for name, condition in file.conditions.items():
            for field, bonus in condition.bonuses.items():
                self.bonuses[field].append((name, bonus))
        self.damaging = {name for name, each in file.actions.items() if self.damages(each.steps)}

    @property
    def labels(self) -> tuple[str, ...]:
        """The action types that make a command of a line. One lone budget has no need of them."""
        several = len(self.file.budget) + len(self.file.action_types) > 1
        return tuple(spoken(name) for name in self.action_types) if several else ()

    @cached_property
    def all_steps(self) -> list[BaseStep]:
        """Every step in the file, but for those in its catalog."""
        file = self.file
        sections = (file.actions, file.gm_actions, file.triggers, file.timers)
        lists = (
            *(each.steps for section in sections for each in section.values()),
            *(each.steps for each in (file.creation, file.advancement) if each),
            *(each.on_end for each in file.conditions.values()),
            *file.routines.values(),
        )
        return list(self.reachable(chain.from_iterable(lists)))

    def type_of(self, action: Action) -> str:
        """An action type's name, or a formula that gives one."""
        has_own_price = any(name in self.file.budget for name in action.cost)
        if action.type and key(action.type) in self.action_types:
            return key(action.type)
        return action.type or ("free" if has_own_price else self.basic_action)

    def usages(self, kind: str) -> list[str]:
        """For each action that takes an entry of the kind, the first form that does."""
        usages: dict[str, str] = {}
        for form in chain.from_iterable(self.forms.values()):
            if any(kind in slot.kinds for slot in form.slots):
                usages.setdefault(form.action, form.usage)
        return list(usages.values())

    def spends(self, action: Action) -> bool:
        return any(isinstance(step, Spend) for step in self.reachable(action.steps))

    def damages(self, steps: Iterable[BaseStep], effects: Effects | None = None) -> bool:
        """Whether the steps might damage anyone but the character who takes them."""
        return any(
            isinstance(step, Damage) and step.to.text != "me"
            for step in self.reachable(steps, effects)
        )

    def reachable(
        self, steps: Iterable[BaseStep], effects: Effects | None = None
    ) -> Iterator[BaseStep]:
        """Every step that these might lead to, with each routine's or effect's once."""
        waiting, seen = list(steps), set()
        while waiting:
            yield (step := waiting.pop())
            waiting += (inner for _, branch in branches(step) for inner in branch)
            if isinstance(step, Do) and step.do not in seen:
                seen.add(step.do)
                owner, _, name = step.do.rpartition(".")
                waiting += ((effects or {}) if owner else self.file.routines).get(name, ())
