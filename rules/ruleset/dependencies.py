"""Which of a sheet's names are worked out from which."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from rules.formulas import Formula, FormulaError, parse
from rules.ruleset.fields import Field
from rules.ruleset.ruleset import Ruleset


class Dependencies:
    def __init__(self, ruleset: Ruleset, fields: Mapping[str, Field]) -> None:
        self._ruleset, self._fields = ruleset, fields

    def behind(self, names: Iterable[str]) -> set[str]:
        """The names, and all that are read to work them out."""
        return _closure(names, lambda name: self._needs.get(name, ()))

    def rolling(self, besides: Iterable[str] = ()) -> set[str]:
        """The names that may roll dice whenever they are read, given some that are known to."""
        users, rolling = defaultdict(list), list(besides)
        for name in (*self._fields, *self._ruleset.tables):
            for formula in self._formulas_of(name):
                rolling += [name] if formula.rolls else []
                for used in names_in(formula):
                    users[used].append(name)
        return _closure(rolling, users.__getitem__)

    def circles(self) -> Iterator[list[str]]:
        """Each starts and ends with the same name. A table may use itself: a row can end that."""
        needs = {name: set(needed) for name, needed in self._needs.items()}
        while True:
            try:
                TopologicalSorter(needs).prepare()
            except CycleError as error:
                yield (circle := error.args[1][::-1])
                needs[circle[0]].discard(circle[1])
            else:
                return

    @cached_property
    def _needs(self) -> dict[str, set[str]]:
        names = (*self._fields, *self._ruleset.file.conditions)
        return {name: set(self._needed_by(name)) for name in names}

    def _needed_by(self, name: str) -> Iterator[str]:
        field = self._fields.get(name)
        if field and field.role == "pool" and field.default is None:
            yield f"{name}_max"
        yield from (condition for condition, _ in self._ruleset.bonuses.get(name, ()))
        given = (field.each or field).parameters if field else ()
        for formula in self._formulas_of(name):
            yield from (used for used in names_in(formula) if used not in given)

    def _formulas_of(self, name: str) -> Iterator[Formula]:
        if field := self._fields.get(name):
            yield from default_formula(field.each or field)
            yield from (bonus for _, bonus in self._ruleset.bonuses.get(name, ()))
        elif table := self._ruleset.tables.get(name):
            yield from (formula for _, formula in table.formulas())
        elif when := self._ruleset.file.conditions[name].when:
            yield when


def names_in(formula: Formula) -> Iterator[str]:
    """Those that it reads on its own character's sheet."""
    for reference in formula.references:
        if reference.name == "me":
            yield from reference.fields[:1]
        elif not reference.bound:
            yield reference.name


def default_formula(field: Field) -> Iterator[Formula]:
    if field.type == "number" and isinstance(field.default, str):
        with suppress(FormulaError):
            yield parse(field.default)


def _closure(names: Iterable[str], following: Callable[[str], Iterable[str]]) -> set[str]:
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += following(name)
    return found
