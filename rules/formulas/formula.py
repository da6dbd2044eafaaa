"""A formula that has been read, ready to be worked out any number of times."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from rules.formulas.limits import MAX_FORMULA_DEPTH, FormulaError
from rules.formulas.references import Reference, references
from rules.formulas.run import Run
from rules.formulas.scanner import normalise
from rules.formulas.tree import Node

if TYPE_CHECKING:
    from rules.formulas.values import Evaluator, Scope, Value
    from rules.formulas.working import Explainer, Working


_TOO_DEEP = "Formulas are nested too deeply here. Does one of them use itself?"


class Formula:
    """Made by `parse`. As a value it stands for dice that have not been rolled yet."""

    def __init__(
        self,
        text: str,
        tree: Node,
        rolls: bool,
        steps: int,
        make_evaluator: Callable[[Node], Evaluator],
        make_explainer: Callable[[Node], Explainer],
    ) -> None:
        self.text = text
        self.rolls = rolls
        self.tree = tree
        self._steps = steps
        self._make_evaluator = make_evaluator
        self._make_explainer = make_explainer
        # Most formulas only ever need one of these, and `cached_property` costs more than either.
        self._evaluator: Evaluator | None = None
        self._explainer: Explainer | None = None

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def normal_text(self) -> str:
        return normalise(self.text)

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        return tuple(dict.fromkeys(references(self.tree)))

    @cached_property
    def names(self) -> frozenset[str]:
        """Every name and field that it reads."""
        return frozenset(name for each in self.references for name in (each.name, *each.fields))

    def evaluate(self, scope: Scope, run: Run) -> Value:
        if run.working is not None:
            # Another formula is being explained, and any dice in this one belong in its working.
            return self.explain(scope, run).value
        if self._evaluator is None:
            self._evaluator = self._make_evaluator(self.tree)
        return self._within_limits(self._evaluator, scope, run)

    def explain(self, scope: Scope, run: Run) -> Working:
        if self._explainer is None:
            self._explainer = self._make_explainer(self.tree)
        return self._within_limits(self._explainer, scope, run)

    def _within_limits[Result](
        self, work: Callable[[Scope, Run], Result], scope: Scope, run: Run
    ) -> Result:
        run.spend(self._steps)
        if run.depth >= MAX_FORMULA_DEPTH:
            raise FormulaError(_TOO_DEEP)
        run.depth += 1
        try:
            return work(scope, run)
        except RecursionError:
            # Deep brackets in each of many nested formulas can fill the stack within both limits.
            raise FormulaError(_TOO_DEEP) from None
        finally:
            run.depth -= 1
