"""Checks that a formula names only what exists, and that none depends on itself."""

from collections.abc import Collection, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

from rules.files import Problem, suggest
from rules.files.problems import KeyPath
from rules.formulas import FUNCTIONS, Formula, Reference, parse
from rules.ruleset.fields import Field
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.values import formula as parse_written
from rules.ruleset.vocabulary import ENGINE_FUNCTIONS

Variables: TypeAlias = dict[str, Collection[str] | None]
"""The names that slots and steps have given so far, each with its fields where those are known."""

ENTRY_FACTS = ("name", "kind", "about")


class FormulaChecker:
    def __init__(self, ruleset: Ruleset, fields: Mapping[str, Field]) -> None:
        self.ruleset = ruleset
        self.fields = fields
        self.problems: list[Problem] = []
        file, vocabulary = ruleset.file, ruleset.vocabulary
        self._any_field = ruleset.readable.union(ENTRY_FACTS, *vocabulary.kinds.values())
        self._parts: dict[str, Collection[str]] = {
            **dict.fromkeys(("left", "spent", "allowed"), file.budget),
            **dict.fromkeys(("me", "base", "summoner"), ruleset.readable),
            "used": file.actions,
            "scene": vocabulary.scene_fields,
        }

    def report(self, path: KeyPath, message: str) -> None:
        self.problems.append(Problem(path, message))

    def known(self, name: str, what: str, names: Collection[str], path: KeyPath) -> bool:
        if name not in names:
            self.report(path, f"There is no {what} called {name}.{suggest(name, names)}")
        return name in names

    def formula(self, formula: Formula | None, path: KeyPath, variables: Variables) -> None:
        for reference in formula.references if formula else ():
            if reference.arguments is not None:
                self._call(reference.name, reference.arguments, path)
            elif reference.bound or self._name(reference.name, path, variables):
                self._fields(reference, path, variables)

    def written(self, text: object, path: KeyPath, variables: Variables) -> None:
        """Checks a number or dice as a record holds it."""
        try:
            self.formula(parse_written(text) if isinstance(text, str) else None, path, variables)
        except ValueError as error:
            self.report(path, str(error))

    def definitions(self) -> None:
        before = len(self.problems)
        for field in self.fields.values():
            if field.type in ("number", "dice"):
                self.written(field.default, field.path, dict.fromkeys(field.parameters))
        if len(self.problems) == before:
            self._circles()

    def _name(self, name: str, path: KeyPath, variables: Variables) -> bool:
        if name in variables:
            return True
        if name in self.ruleset.tables or (name in self.fields and self.fields[name].parameters):
            self.report(path, f"{name} needs a value in brackets after it, like {name}(level).")
        elif name not in self.ruleset.readable:
            hint = suggest(name, [*variables, *self.ruleset.readable])
            hint = hint or f" If it is just a word, write '{name}'."
            self.report(path, f"Nothing is called {name}.{hint}")
        return name in self.ruleset.readable

    def _fields(self, reference: Reference, path: KeyPath, variables: Variables) -> None:
        owner = reference.name
        allowed = None if reference.bound else variables.get(owner, self._parts.get(owner))
        for field in reference.fields:
            allowed = self._any_field if allowed is None else allowed
            if field not in allowed:
                self.report(path, f"{owner} has nothing called {field}.{suggest(field, allowed)}")
                return
            owner, allowed = field, self._parts.get(field)

    def _call(self, name: str, given: int, path: KeyPath) -> None:
        takes = {
            **{
                each.name: (len(each.parameters),)
                for each in self.fields.values()
                if each.parameters
            },
            **dict.fromkeys(self.ruleset.tables, (1,)),
            **ENGINE_FUNCTIONS,
        }
        if name not in takes:
            self.known(name, "table or function", [*takes, *FUNCTIONS], path)
        elif given not in takes[name]:
            self.report(path, f"{name} takes {takes[name][-1]} in its brackets, and has {given}.")

    def _circles(self) -> None:
        needs = {
            name: {*self._needs(name)} for name in (*self.fields, *self.ruleset.file.conditions)
        }
        while True:
            try:
                TopologicalSorter(needs).prepare()
            except CycleError as error:
                circle = error.args[1][::-1]
                paths = [self.fields[name].path for name in circle if name in self.fields]
                # A game's own override is the likelier culprit than what it overrides.
                paths.sort(key=lambda path: path[0] != "house_rules")
                where = paths[0] if paths else ("conditions", circle[0])
                self.report(where, f"These go round in a circle: {' needs '.join(circle)}.")
                needs[circle[0]].discard(circle[1])
            else:
                return

    def _needs(self, name: str) -> Iterator[str]:
        formulas = []
        if field := self.fields.get(name):
            if field.type == "number" and isinstance(field.default, str):
                formulas.append(parse(field.default))
            for condition, bonus in self.ruleset.bonuses.get(name, ()):
                formulas.append(bonus)
                yield condition
        elif when := self.ruleset.file.conditions[name].when:
            formulas.append(when)
        for reference in (each for formula in formulas for each in formula.references):
            if reference.name == "me":
                yield from reference.fields[:1]
            elif not reference.bound and reference.name not in (field.parameters if field else ()):
                yield reference.name
