"""A ruleset with one game's house rules, catalog and settings."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from rules.catalog import Entry, read_catalog
from rules.files import InvalidError, key
from rules.formulas import Formula
from rules.names import fold, spoken
from rules.ruleset.dependencies import Dependencies
from rules.ruleset.fields import Field
from rules.ruleset.formula_checks import FormulaChecker
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.schema import Timer
from rules.ruleset.vocabulary import COMMON_FIELDS, split_signature
from rules.settings import Settings


class Game:
    """Never changed once built, so one serves every thread."""

    def __init__(
        self,
        ruleset: Ruleset,
        house_rules: Mapping[str, Any],
        catalog: Mapping[str, Any],
        settings: Settings,
    ) -> None:
        self.ruleset = ruleset
        self.rules = ruleset.file
        self.settings = settings
        self.fields = dict(ruleset.vocabulary.fields)
        checker = FormulaChecker(ruleset, self.fields)
        for name, value in house_rules.items():
            self._override(name, value, checker)
        if house_rules:
            checker.definitions()
        try:
            self.catalog = read_catalog(ruleset, catalog)
        except InvalidError as error:
            checker.problems += error.problems
        if checker.problems:
            raise InvalidError(checker.problems)
        self.activities = {
            activity_timer(entry): entry for entry in self.catalog.values() if entry.activity
        }
        self.timers = self.rules.timers | {
            name: _timer_of(entry) for name, entry in self.activities.items()
        }
        self.bands = ruleset.vocabulary.bands
        self.band_numbers = ruleset.vocabulary.band_numbers
        self.gear_bonuses = frozenset().union(*(entry.bonuses for entry in self.catalog.values()))
        self.sheet_fields: dict[str, Field] = {
            name: field
            for name, field in self.fields.items()
            if field.role != "house rule" and not field.parameters
        }

    def may_roll(self, formula: Formula) -> bool:
        """With dice of its own, or by reading a formula, table, bonus or field that has some."""
        return formula.rolls or not self._rolling.isdisjoint(formula.names)

    @cached_property
    def _rolling(self) -> set[str]:
        vocabulary = self.ruleset.vocabulary
        groups = (self.fields, vocabulary.scene_fields, *vocabulary.kinds.values())
        dice = (name for group in groups for name, field in group.items() if field.type == "dice")
        bonuses = (pair for entry in self.catalog.values() for pair in entry.bonuses.items())
        rolled = (name for name, bonus in bonuses if bonus.rolls)
        return Dependencies(self.ruleset, self.fields).rolling((*dice, *rolled))

    def timer_name(self, timer: str) -> str:
        return self.activities[timer].name if timer in self.activities else spoken(timer)

    def _override(self, typed: str, value: object, checker: FormulaChecker) -> None:
        """A house rule may replace any named formula or default, not only the listed ones."""
        name, parameters = split_signature(key(typed))
        path = ("house_rules", typed)
        open_to_change = [
            each.name
            for each in self.fields.values()
            if each.role != "pool" and each.name not in COMMON_FIELDS
        ]
        if value is None or not checker.known(name, "house rule", open_to_change, path):
            return
        field = self.fields[name]
        if parameters and len(parameters) != len(field.parameters):
            checker.report(path, f"Write this as {name}({', '.join(field.parameters)}).")
            return
        try:
            default = field.accept(value)
        except ValueError as error:
            checker.report(path, str(error))
            return
        parameters = parameters or field.parameters
        self.fields[name] = replace(
            field, default=default, parameters=parameters, required=False, path=path
        )


def activity_timer(entry: Entry) -> str:
    return f"activity.{fold(entry.name)}"


def _timer_of(entry: Entry) -> Timer:
    shared = {name: value for name, value in entry.activity or () if name in Timer.model_fields}
    return Timer.model_construct(label=f"finishes {entry.name}", **shared)
