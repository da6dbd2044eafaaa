"""How a formula came by its value."""

from collections.abc import Callable, Sequence

from rules.formulas.rendering import render
from rules.formulas.run import Run
from rules.formulas.tree import Constant, Node
from rules.formulas.values import Evaluator, Scope, Value


class Working:
    """One part of a formula as it was worked out.

    `parts` are those of its own parts that were worked out, in order. `nested` are the other
    formulas that it set off, such as a table's entry. It is `secret` if anything in it was.
    """

    __slots__ = ("faces", "nested", "node", "notation", "parts", "rolled", "secret", "value")

    def __init__(self, node: Node) -> None:
        self.node = node
        self.value: Value = None
        self.secret = False
        self.rolled = False
        self.parts: list[Working] = []
        self.nested: list[Working] = []
        self.notation = ""
        self.faces: Sequence[str] = ()

    def note_dice(self, notation: str, faces: list[str]) -> None:
        self.rolled = True
        self.notation = notation
        self.faces = faces

    def render(self, reveal: bool = False) -> str:
        """One line that ends in the result. Hidden values are `?` unless `reveal`."""
        return render(self, reveal)


type Explainer = Callable[[Scope, Run], Working]


def given(constant: Constant) -> Evaluator:
    """Records a part whose working is the same every time."""
    working = Working(constant)
    working.value = constant.value

    def evaluate(_: Scope, run: Run) -> Value:
        if run.working is not None:
            run.working.parts.append(working)
        return working.value

    return evaluate


def recorder(node: Node, evaluate: Evaluator, *, whole: bool = False) -> Explainer:
    """Evaluates a part, or a `whole` formula, and adds its working to the one in progress."""

    def record(scope: Scope, run: Run) -> Working:
        outer, was_secret = run.working, run.secret
        working = run.working = Working(node)
        run.secret = False
        try:
            working.value = evaluate(scope, run)
        finally:
            working.secret = run.secret
            run.working, run.secret = outer, was_secret or run.secret
        if outer is not None:
            (outer.nested if whole else outer.parts).append(working)
            outer.rolled |= working.rolled
        return working

    return record
