"""The names that a formula uses, so that a file can be checked before anything is played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.formulas import tree


@dataclass(frozen=True, slots=True)
class Reference:
    name: str
    fields: tuple[str, ...] = ()
    """The dotted chain after the name or call."""
    arguments: int | None = None
    """How many it is called with, or None if it is not called."""
    bound: bool = False
    """Whether the name is a comprehension's variable, so that only its fields can be checked."""


def references(node: tree.Node, bound: frozenset[str] = frozenset()) -> Iterator[Reference]:
    fields: tuple[str, ...] = ()
    while isinstance(node, tree.Fields):
        fields = node.fields + fields
        node = node.owner
    match node:
        case tree.Name(name):
            yield Reference(name, fields, bound=name in bound)
        case tree.ScopeCall(name, arguments):
            yield Reference(name, fields, len(arguments))
        case tree.Comprehension(_, variable, source):
            yield from references(source, bound)
            bound |= {variable}
    for part in _parts(node):
        yield from references(part, bound)


def _parts(node: tree.Node) -> Sequence[tree.Node]:
    match node:
        case tree.Prefixed() | tree.Rolled():
            return [node.operand]
        case tree.Operation(operands=parts) | tree.ListOf(parts):
            return parts
        case tree.BuiltInCall() | tree.ScopeCall():
            return node.arguments
        case tree.Choice(branches, otherwise):
            return [*(part for branch in branches for part in branch), otherwise]
        case tree.Comprehension(entry, condition=condition):
            return [entry] if condition is None else [entry, condition]
        case tree.VariableDice():
            return node.variable_parts()
    return []
