"""A formula as the parser understood it. Runs of operators are flat, so length adds no depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from rules.formulas.pools import Modifier, Pool


class Binding(IntEnum):
    """How tightly an operator holds its operands."""

    LOOSEST = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    SIGN = 7
    ATOM = 8


class Node:
    __slots__ = ()


@dataclass(slots=True)
class Constant(Node):
    value: int | Fraction | bool | str | None
    spelling: str


@dataclass(slots=True)
class Name(Node):
    name: str


@dataclass(slots=True)
class Fields(Node):
    owner: Node
    fields: tuple[str, ...]


@dataclass(slots=True)
class Prefixed(Node):
    sign: str
    binding: Binding
    operand: Node


@dataclass(slots=True)
class Operation(Node):
    """Operands with operators of one binding between them, worked from left to right."""

    binding: Binding
    signs: Sequence[str]
    operands: Sequence[Node]


@dataclass(slots=True)
class Choice(Node):
    """`if`, with each `else if` as a further condition and result."""

    branches: Sequence[tuple[Node, Node]]
    otherwise: Node


@dataclass(slots=True)
class ListOf(Node):
    entries: Sequence[Node]


@dataclass(slots=True)
class Comprehension(Node):
    entry: Node
    variable: str
    source: Node
    condition: Node | None
    steps_each: int


@dataclass(slots=True)
class BuiltInCall(Node):
    name: str
    arguments: Sequence[Node]
    numeric: bool


@dataclass(slots=True)
class ScopeCall(Node):
    name: str
    arguments: Sequence[Node]


@dataclass(slots=True)
class FixedDice(Node):
    pool: Pool


@dataclass(slots=True)
class VariableDice(Node):
    """Dice with a part that has to be worked out first, such as `(level)d6`."""

    count: Node | int | None
    sides: Node | int | str
    modifiers: Sequence[tuple[Modifier, Node | int | None]]

    def variable_parts(self) -> list[Node]:
        parts = [self.count, self.sides, *(operand for _, operand in self.modifiers)]
        return [part for part in parts if isinstance(part, Node)]


@dataclass(slots=True)
class Rolled(Node):
    """A place where unrolled dice get rolled; for `roll()`, also dice written as text."""

    operand: Node
    reads_text: bool = False


_NEVER_UNROLLED = frozenset(
    {Constant, Prefixed, ListOf, Comprehension, FixedDice, VariableDice, Rolled}
)


def rolled(node: Node) -> Node:
    """The node, marked to be rolled if its value could be unrolled dice."""
    is_worked_out = (
        type(node) in _NEVER_UNROLLED
        or (type(node) is Operation and node.binding > Binding.OR)
        or (type(node) is BuiltInCall and node.numeric)
    )
    return node if is_worked_out else Rolled(node)
