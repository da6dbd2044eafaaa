"""Checks what a step writes to, or a cost is paid from."""

from collections.abc import Mapping
from functools import cached_property

from rules.files import key
from rules.files.problems import KeyPath
from rules.formulas import Formula
from rules.ruleset.fields import Field
from rules.ruleset.formula_checks import FormulaChecker
from rules.ruleset.places import Place, place
from rules.ruleset.shapes import ANY, NUMBER, WHOLE, Shape, Variables, of_field


class PlaceChecker(FormulaChecker):
    def costs(self, costs: Mapping[str, Formula], path: KeyPath, variables: Variables) -> None:
        for written, amount in costs.items():
            self.change("spend", written, amount, (*path, written), variables)

    def change(
        self, step: str, written: str, value: Formula, path: KeyPath, variables: Variables
    ) -> None:
        """`step` is set, add, take or spend."""
        wanted = WHOLE if step == "spend" else ANY
        if step != "spend" or written not in self.ruleset.file.budget:
            try:
                field = self._field(step, place(written), path, variables)
            except ValueError as error:
                self.report(path, str(error))
            else:
                wanted = self._takes(step, field, path) if field else wanted
        self.formula(value, path, variables, wanted)

    def _field(self, step: str, where: Place, path: KeyPath, variables: Variables) -> Field | None:
        """None where it is only known in play."""
        name, vocabulary = where.name, self.ruleset.vocabulary
        owner = self.formula(where.owner, path, variables)
        self.formula(where.which, path, variables)
        if where.owner and where.owner.text == "scene":
            if step == "spend":
                raise ValueError("A cost is paid from a sheet. For the scene, use `take`.")
            self.known(name, "scene value", vocabulary.scene_fields, path)
            return vocabulary.scene_fields.get(name)
        if where.owner and (owner.kind == "an entry" or self._is_entry_field(owner, name)):
            if self.written(f"{where.owner.text}.{name}", path, variables) == NUMBER:
                raise ValueError(
                    "A catalog entry is the same for everyone, so a step can't change it."
                    f" Keep a figure for each in a stat with brackets: {name}({where.owner.text})."
                )
        elif field := self._writable.get(name):
            if where.which and not field.each:
                raise ValueError(f"To keep a figure for each name, write the stat as {name}(each).")
            return field.each if where.which else field
        elif name in variables or name in vocabulary.lists:
            self._holds_names(name, self.written(name, path, variables), path)
        else:
            self._unwritable(step, name, path)
        return None

    def _is_entry_field(self, owner: Shape, name: str) -> bool:
        kinds = self.ruleset.vocabulary.kinds.values()
        return owner == ANY and name not in self.fields and any(name in kind for kind in kinds)

    def _holds_names(self, name: str, shape: Shape, path: KeyPath) -> None:
        if shape.kind not in ("text", "a list", ANY.kind):
            raise ValueError(f"{name} is not on a sheet. To change it for later steps, use `let`.")
        if shape.words and self._writable.keys().isdisjoint(map(key, shape.words)):
            self.known(key(min(shape.words)), "stat or pool", self._writable, path)

    def _unwritable(self, step: str, name: str, path: KeyPath) -> None:
        file = self.ruleset.file
        if name in file.conditions:
            self.report(path, f"{name} is a condition. Give it with `apply`; end it with `clear`.")
        elif name in file.budget:
            self.report(path, f"{name} is a budget. Change it with `spend` or `grant`.")
        elif name in self.ruleset.readable:
            self.report(path, f"{name} is worked out, so a step can't change it.")
        elif step == "spend":
            self.known(name, "budget, pool or stat", [*file.budget, *self._writable], path)
        else:
            self.known(name, "stat or pool", self._writable, path)

    def _takes(self, step: str, field: Field, path: KeyPath) -> Shape:
        if field.type == "number":
            return WHOLE
        if field.each and step != "set":
            self.report(path, f"Say whose figure changes, in brackets: {field.name}(target).")
        elif step == "spend":
            self.report(path, f"{field.name} is no number, so nothing can be paid from it.")
        elif step != "set" and field.type not in ("list", "entries"):
            self.report(path, f"{field.name} is no number or list, so use `set` to change it.")
        elif field.type == "character" or (field.type == "text" and field.choices):
            return of_field(field)
        return ANY

    @cached_property
    def _writable(self) -> dict[str, Field]:
        return {name: each for name, each in self.fields.items() if each.role in ("stat", "pool")}
