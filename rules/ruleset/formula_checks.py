"""Checks that a formula names only what exists, and that none depends on itself."""

from collections.abc import Collection, Mapping
from functools import cached_property, partial
from itertools import islice

from rules.files import Problem, suggest
from rules.files.problems import KeyPath
from rules.formulas import FUNCTIONS, Formula, Reference
from rules.names import counted
from rules.ruleset.dependencies import Dependencies, default_formula, names_in
from rules.ruleset.fields import AS_TEXT, Field
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.shapes import ANY, CHARACTER, NUMBER, Shape, Shapes, Variables
from rules.ruleset.tables import AS_WORDS
from rules.ruleset.values import formula as parse_written
from rules.ruleset.values import how_to_quote
from rules.ruleset.vocabulary import ENGINE_FUNCTIONS, ENTRY_FACTS

_MOST_CIRCLES = 20
NO_DICE = (
    "This is worked out again and again, so it can't roll dice."
    " Roll them in a step, and keep the result in a stat."
)


class FormulaChecker:
    def __init__(self, ruleset: Ruleset, fields: Mapping[str, Field]) -> None:
        self.ruleset = ruleset
        self.fields = fields
        self.dependencies = Dependencies(ruleset, fields)
        self.problems: list[Problem] = []
        file, vocabulary = ruleset.file, ruleset.vocabulary
        self._any_field = ruleset.readable.union(ENTRY_FACTS, *vocabulary.kinds.values())
        self._parts: dict[str, Collection[str]] = {
            **dict.fromkeys(("left", "spent", "allowed"), file.budget),
            **dict.fromkeys(("me", "base", "summoner"), ruleset.readable),
            "used": file.actions,
            "source_of": file.conditions,
            "scene": vocabulary.scene_fields,
        }

    def report(self, path: KeyPath, message: str) -> None:
        self.problems.append(Problem(path, message))

    def known(self, name: str, what: str, names: Collection[str], path: KeyPath) -> bool:
        if name not in names:
            self.report(path, f"There is no {what} called {name}.{suggest(name, names)}")
        return name in names

    def formula(
        self, formula: Formula | None, path: KeyPath, variables: Variables, wanted: Shape = ANY
    ) -> Shape:
        if formula is None:
            return ANY
        found = len(self.problems)
        for reference in formula.references:
            if reference.arguments is not None:
                self._call(reference.name, reference.arguments, path)
            elif reference.bound or self._is_known(reference.name, variables):
                self._fields(reference, path, variables)
            else:
                self._unknown(reference.name, formula, path, variables, wanted)
        if len(self.problems) > found:
            return ANY
        shapes = Shapes(self.ruleset, self.fields, partial(self.report, path))
        return shapes.of(formula, variables, wanted)

    def steady(self, formula: Formula | None, path: KeyPath, wanted: Shape = ANY) -> None:
        """Checks a formula that is worked out again and again, and so can't roll."""
        self.formula(formula, path, {}, wanted)
        self._no_dice(formula, path)

    def written(
        self, text: object, path: KeyPath, variables: Variables, wanted: Shape = ANY
    ) -> Shape:
        """Checks a number or dice as a record holds it."""
        try:
            formula = parse_written(text) if isinstance(text, str) else None
        except ValueError as error:
            self.report(path, str(error))
            return ANY
        return self.formula(formula, path, variables, wanted)

    def definitions(self) -> None:
        for whole in (*self.fields.values(), *self.ruleset.vocabulary.scene_fields.values()):
            if (field := whole.each or whole).type in ("number", "dice"):
                given = dict.fromkeys(field.parameters, ANY)
                self.written(field.default, field.path, given)
                for word, bound in field.moving_bounds.items():
                    self.formula(bound, (*field.path, word), given, NUMBER)
                    self._no_dice(bound, (*field.path, word))
        for pool in self.ruleset.file.pools:
            for field in filter(None, map(self.fields.get, (pool, f"{pool}_max"))):
                for formula in default_formula(field):
                    self._no_dice(formula, field.path)
        self._circles()

    def _no_dice(self, formula: Formula | None, path: KeyPath) -> None:
        if formula and formula.rolls:
            self.report(path, NO_DICE)
        elif formula and (named := self._rolling.intersection(names_in(formula))):
            self.report(path, f"{min(named)} rolls dice. {NO_DICE}")

    @cached_property
    def _rolling(self) -> set[str]:
        return self.dependencies.rolling()

    def _is_known(self, name: str, variables: Variables) -> bool:
        needs_brackets = name in self.fields and self.fields[name].parameters
        return name in variables or (name in self.ruleset.readable and not needs_brackets)

    def _unknown(
        self, name: str, within: Formula, path: KeyPath, variables: Variables, wanted: Shape
    ) -> None:
        if name in self._callable:
            self.report(path, f"{name} needs a value in brackets after it, like {name}(level).")
            return
        hint = suggest(name, [*variables, *self.ruleset.readable])
        advice = _advice(name, within, path, hint, wanted)
        self.report(path, f"Nothing is called {name}.{hint}{advice}")

    def _fields(self, reference: Reference, path: KeyPath, variables: Variables) -> None:
        owner = reference.name
        allowed = self._parts.get(owner)
        if reference.bound or owner in variables:
            allowed = None if reference.bound else self._fields_in(variables[owner])
        for field in reference.fields:
            allowed = self._any_field if allowed is None else allowed
            if field not in allowed:
                self.report(path, f"{owner} has nothing called {field}.{suggest(field, allowed)}")
                return
            owner, allowed = field, self._parts.get(field)

    def _fields_in(self, shape: Shape) -> Collection[str] | None:
        if shape == CHARACTER:
            return self.ruleset.readable
        kinds = [self.ruleset.vocabulary.kinds[kind] for kind in shape.kinds]
        return frozenset(ENTRY_FACTS).union(*kinds) if kinds else None

    def _call(self, name: str, given: int, path: KeyPath) -> None:
        if name not in (takes := self._callable):
            self.known(name, "table or function", [*takes, *FUNCTIONS], path)
        elif given not in takes[name]:
            wanted = counted(takes[name][-1], "value")
            self.report(path, f"{name} takes {wanted} in its brackets, and has {given}.")

    @cached_property
    def _callable(self) -> dict[str, tuple[int, ...]]:
        """Each name that takes brackets, with how many values may be in them."""
        fields = (field for field in self.fields.values() if field.is_called)
        return {
            **{field.name: (1, 2) if field.each else (len(field.parameters),) for field in fields},
            **{name: (table.dimensions,) for name, table in self.ruleset.tables.items()},
            **ENGINE_FUNCTIONS,
        }

    def _circles(self) -> None:
        for circle in islice(self.dependencies.circles(), _MOST_CIRCLES):
            paths = [self.fields[name].path for name in circle if name in self.fields]
            # A game's own override is the likelier culprit than what it overrides.
            paths.sort(key=lambda path: path[:1] != ("house_rules",))
            message = f"These go round in a circle: {' needs '.join(circle)}."
            if circle[0] == circle[1] and circle[0] in self.ruleset.bonuses:
                message += f" In a bonus, write base.{circle[0]}."
            self.report(paths[0] if paths else ("conditions", circle[0]), message)


def _advice(name: str, within: Formula, path: KeyPath, suggestion: str, wanted: Shape) -> str:
    """What the writer of an unknown name probably wanted."""
    if name in ("target", "targets"):
        if path[0] == "formulas":
            return " Give the formula its own brackets, like edge(foe), and use it as edge(target)."
        return f" Only an action with {name.upper()}, in capitals, in its `forms` has one."
    if within.text.casefold() != name:
        return "" if suggestion else f" If it is just a word, write '{name}'."
    if wanted.kind == NUMBER.kind:
        return ""
    by_section = {"tables": AS_WORDS, **dict.fromkeys(("stats", "scene", "house_rules"), AS_TEXT)}
    return f" {by_section.get(str(path[0])) or how_to_quote(within.text)}"
