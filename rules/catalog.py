"""A game's weapons, spells and other things, read against its ruleset's kinds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from rules.files import InvalidError, Problem, key, suggest, validate
from rules.files.names import nearest
from rules.files.problems import KeyPath
from rules.formulas import Formula, FormulaError, Run, Value, as_number, parse
from rules.names import fold
from rules.ruleset.checking import Checker
from rules.ruleset.dependencies import names_in
from rules.ruleset.fields import Field, find_field
from rules.ruleset.formula_checks import NO_DICE
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.schema import Activity
from rules.ruleset.shapes import Variables
from rules.ruleset.steps import Apply, BaseStep, Clear, Effect
from rules.ruleset.values import formula, one_or_more
from rules.ruleset.vocabulary import ACTIVITY, BESTIARY

LONGEST_NAME = 80
_BLANK: dict[str, Value] = {"number": 0, "yes/no": False, "list": (), "entries": ()}


@dataclass(eq=False, slots=True)
class Entry:
    name: str
    kind: str
    values: dict[str, Value] = field(default_factory=dict)
    bonuses: dict[str, Formula] = field(default_factory=dict)
    effects: dict[str, tuple[BaseStep, ...]] = field(default_factory=dict)
    sheet: Mapping[str, Any] | None = None
    activity: Activity | None = None

    def read(self, field: str, run: Run) -> Value:
        """A field that this kind lacks is nothing, so one formula can sum over all of `has`."""
        return self.values.get(field)


def read_catalog(ruleset: Ruleset, written: Mapping[str, Any]) -> dict[str, Entry]:
    """The ruleset's starter entries and then the game's own, by folded name."""
    return _starter_entries(ruleset) | _read_entries(ruleset, written)


@lru_cache(maxsize=32)
def _starter_entries(ruleset: Ruleset) -> dict[str, Entry]:
    """Checking their steps is most of the cost of opening a game, and many games share them."""
    return _read_entries(ruleset, ruleset.file.catalog)


def _read_entries(ruleset: Ruleset, written: Mapping[str, Any]) -> dict[str, Entry]:
    reader = _Reader(ruleset, ruleset.vocabulary.fields)
    catalog: dict[str, Entry] = {}
    seen = set()
    for name, fields in written.items():
        if fold(name) in seen:
            reader.report(("catalog", name), f"The catalog has {name} twice.")
        seen.add(fold(name))
        if entry := reader.entry(name, fields, ("catalog", name)):
            catalog[fold(name)] = entry
    if reader.problems:
        raise InvalidError(dict.fromkeys(reader.problems))
    return catalog


def check_name(name: str) -> str:
    """A character's or an entry's name, tidied. Raises ValueError if nobody could type it."""
    if not any(letter.isalnum() for letter in fold(name)):
        raise ValueError("A name needs a letter or a digit in it.")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"A name may have {LONGEST_NAME} letters at most.")
    return " ".join(name.split())


class _Reader(Checker):
    @cached_property
    def _given(self) -> Variables:
        return Checker(self.ruleset, self.fields).given_names()

    @cached_property
    def _condition_fields(self) -> set[str]:
        """Those that hold conditions' names, as `inflicts` does for `apply: move.inflicts`."""
        steps = (step for step in self.ruleset.all_steps if isinstance(step, Apply | Clear))
        names = (name for s in steps for name in (s.apply if isinstance(s, Apply) else s.clear))
        return {name.rpartition(".")[2] for name in names if "." in name}

    def entry(self, name: str, written: object, path: KeyPath) -> Entry | None:
        kinds = self.ruleset.vocabulary.kinds
        given = {key(k): v for k, v in written.items()} if isinstance(written, dict) else {}
        if not (kind := key(str(given.pop("kind", None) or ""))):
            self.report(path, f"{name} needs a kind: {', '.join(kinds)}.")
            return None
        if not self.known(kind, "kind", kinds, (*path, "kind")):
            return None
        entry = Entry(name, kind)
        entry.values = {"name": name, "kind": kind, "about": str(given.pop("about", None) or "")}
        try:
            entry.name = check_name(name)
            self._bonuses(entry, given.pop("bonuses", None) or {}, (*path, "bonuses"))
        except ValueError as error:
            self.report(path, str(error))
        if kind == BESTIARY and "sheet" not in given:
            given = {"sheet": given}
        if kind == ACTIVITY:
            entry.activity = self._activity(given, path)
        else:
            self._fill(entry, kinds[kind], given, path)
        return entry

    def _activity(self, written: object, path: KeyPath) -> Activity | None:
        try:
            activity = validate(Activity, written)
        except InvalidError as error:
            self.problems += [Problem((*path, *p.path), p.message) for p in error.problems]
            return None
        self.timer(activity, path)
        self.costs(activity.cost, (*path, "cost"), {})
        return activity

    def _fill(
        self, entry: Entry, fields: dict[str, Field], given: dict[str, Any], path: KeyPath
    ) -> None:
        values = {}
        for name, typed in given.items():
            if found := find_field(fields, name):
                values[found.name] = typed
            else:
                as_bonus = (
                    " A bonus to a sheet goes under `bonuses`." if name in self.fields else ""
                )
                hint = (
                    as_bonus
                    or suggest(name, [*fields, "bonuses"])
                    or f" It has: {', '.join(fields)}."
                )
                self.report((*path, name), f"A {entry.kind} has no field called {name}.{hint}")
        for each in fields.values():
            typed = each.default if values.get(each.name) is None else values[each.name]
            try:
                if typed is None and each.required:
                    raise ValueError(f"{entry.name} needs its {each.label}.")
                entry.values[each.name] = self._value(entry, each, typed, (*path, each.name))
            except (ValueError, FormulaError) as error:
                self.report((*path, each.name), str(error))

    def _value(self, entry: Entry, field: Field, typed: object, path: KeyPath) -> Value:
        value = field.accept(typed)
        if value is None:
            return _BLANK.get(field.type)
        match field.type:
            case "number":
                if parse(str(value)).rolls:
                    raise ValueError(f"{field.label} holds a number. {_as_dice(field)}")
                return as_number(parse(str(value)), _Constants(field), Run(None))
            case "dice":
                self.written(value, path, self._given if isinstance(value, str) else {})
                return parse(value) if isinstance(value, str) else int(value)
            case "steps":
                entry.effects[field.name] = self._effect(value, path)
                return True
            case "sheet":
                if not isinstance(value, dict):
                    raise ValueError("A sheet is a set of keys, such as {level: 2}.")
                entry.sheet = value
                return True
            case "text" | "list" if field.name in self._condition_fields:
                self._condition_names(one_or_more(value), path)
        return tuple(value) if isinstance(value, list) else value

    def _condition_names(self, names: list[str], path: KeyPath) -> None:
        """Only a near miss is sure to be wrong, as an `if` may keep `none` from being applied."""
        conditions = self.ruleset.file.conditions
        for name in map(key, names):
            if name != "none" and nearest(name, conditions):
                self.known(name, "condition", conditions, path)

    def _effect(self, written: object, path: KeyPath) -> tuple[BaseStep, ...]:
        try:
            steps = validate(Effect, {"steps": written}).steps
        except InvalidError as error:
            self.problems += [Problem((*path, *p.path[1:]), p.message) for p in error.problems]
            return ()
        self.steps_checked = 0
        self.steps(steps, path, dict(self._given))
        return steps

    def _bonuses(self, entry: Entry, written: object, path: KeyPath) -> None:
        if not isinstance(written, dict):
            raise ValueError("Write bonuses like {str: 2}.")
        entry.bonuses = {key(name): formula(str(bonus)) for name, bonus in written.items()}
        self.bonuses(entry.bonuses, path)
        for name, bonus in entry.bonuses.items():
            if name in self.dependencies.behind(names_in(bonus)):
                advice = f"For the value without bonuses, write base.{name}."
                self.report((*path, name), f"This bonus to {name} depends on {name}. {advice}")
            if bonus.rolls and name in self._never_rolled:
                self.report((*path, name), NO_DICE)

    @cached_property
    def _never_rolled(self) -> set[str]:
        """What a pool's maximum, a budget or a condition's `when` is worked out from."""
        file = self.ruleset.file
        amounts = (name for budget in file.budget.values() for name in names_in(budget.amount))
        maximums = (f"{pool}_max" for pool in file.pools)
        return self.dependencies.behind((*maximums, *amounts, *file.conditions))


def _as_dice(field: Field) -> str:
    return f"For dice or a formula, write `{field.name}: dice` under `kinds`."


@dataclass(frozen=True, slots=True)
class _Constants:
    """The scope of a catalog number, which is the same for everyone."""

    field: Field

    def read(self, name: str, run: Run) -> Value:
        raise FormulaError(
            f"{self.field.label} should be a number, not {name}. {_as_dice(self.field)}"
        )

    def call(self, name: str, arguments: Sequence[Value], run: Run) -> Value:
        return self.read(name, run)
