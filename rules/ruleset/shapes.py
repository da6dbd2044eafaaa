"""What kind of value a formula gives, as far as that can be told before it is played.

It finds a word used as a number, and a comparison that could never hold. Where a kind can't be
told it is `ANY`, which fits everywhere.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Literal

from rules.files import suggest
from rules.formulas import FUNCTIONS, Formula, show, tree
from rules.names import listed
from rules.ruleset.fields import Field
from rules.ruleset.ruleset import Ruleset

type Kind = Literal["anything", "a number", "text", "a list", "a character", "an entry"]


@dataclass(frozen=True, slots=True)
class Shape:
    kind: Kind
    words: frozenset[str] = frozenset()
    """All that a text, or the items of a list, can be. Empty if that is not known."""
    kinds: tuple[str, ...] = ()
    """Those that an entry can be. Empty if that is not known."""
    whole: bool = False
    """Whether a number that is wanted will be rounded down."""

    def __or__(self, other: Shape) -> Shape:
        if self.kind != other.kind:
            return ANY
        words = self.words | other.words if self.words and other.words else frozenset()
        return Shape(self.kind, words, self.kinds if self.kinds == other.kinds else ())


ANY, NUMBER, TEXT = Shape("anything"), Shape("a number"), Shape("text")
WHOLE = Shape("a number", whole=True)
LIST, CHARACTER, ENTRY = Shape("a list"), Shape("a character"), Shape("an entry")
type Variables = dict[str, Shape]
"""The names that slots and steps have given so far."""

_FIELDS = {
    **dict.fromkeys(("number", "yes/no"), NUMBER),
    **{"text": TEXT, "list": LIST, "entries": LIST, "character": CHARACTER, "entry": ENTRY},
}
_FACTS = {
    **dict.fromkeys(("me", "base", "summoner"), CHARACTER),
    **dict.fromkeys(("everyone", "others", "allies", "enemies", "fallen", "summons"), LIST),
    **dict.fromkeys(("is_player", "standing", "in_combat", "round", "words", "by_gm"), NUMBER),
    "name": TEXT,
}


def of_field(field: Field) -> Shape:
    if field.type == "number" and isinstance(field.default, str):
        return ANY  # A formula can give any kind of value.
    return Shape(_FIELDS.get(field.type, ANY).kind, frozenset(field.choices.values()))


def misfit(shape: Shape, wanted: Shape, what: str) -> str:
    """Why a value can't stand where the other is wanted, or nothing if it may."""
    if ANY in (shape, wanted):
        return ""
    if shape.kind == wanted.kind:
        return _never_among(shape, wanted, what)
    message = f"{what} is {shape.kind}, and {wanted.kind} is needed here."
    if (shape.kind, wanted.kind) == ("text", "a number") and not what.startswith("'"):
        return (
            f"{message} If it names a stat, write stat(me, {what})."
            f" For its place in a list, write position(THE_LIST, {what})."
        )
    if (shape.kind, wanted.kind) == ("a list", "a number"):
        return f"{message} For how many it holds, write count({what})."
    return message


def _never_among(shape: Shape, wanted: Shape, what: str) -> str:
    allowed = set(map(str.casefold, wanted.words))
    if not shape.words or not allowed or allowed.intersection(map(str.casefold, shape.words)):
        return ""
    words = sorted(wanted.words)
    hint = suggest(min(shape.words), words) or f" It may be {listed(words, 'or')}."
    return f"{what} is not one of the words that can be here.{hint}"


class Shapes:
    """Works out the shapes of one formula's parts, and tells `complain` of each that can't fit."""

    def __init__(
        self, ruleset: Ruleset, fields: Mapping[str, Field], complain: Callable[[str], None]
    ) -> None:
        self._ruleset, self._fields, self._complain = ruleset, fields, complain

    def of(self, formula: Formula, variables: Variables, wanted: Shape = ANY) -> Shape:
        if wanted.whole:
            self._no_percentage(formula.tree)
        return self._needing(wanted, formula.tree, variables)

    def _needing(self, wanted: Shape, node: tree.Node, variables: Variables) -> Shape:
        shape = self._shape(node, variables)
        self._check(shape, wanted, node)
        return shape

    def _check(self, shape: Shape, wanted: Shape, node: tree.Node) -> None:
        if message := misfit(shape, wanted, _spelling(node)):
            self._complain(message)

    def _shape(self, node: tree.Node, variables: Variables) -> Shape:
        match node:
            case tree.Constant(str(word)):
                return Shape("text", frozenset({word}))
            case tree.Name(name):
                return variables.get(name) or self._on_sheet(name)
            case tree.Fields():
                return self._dotted(node, variables)
            case tree.Rolled(operand, reads_text=False):
                return self._shape(operand, variables)
            case tree.Operation():
                return self._operation(node, variables)
            case tree.Choice(branches, otherwise):
                self._each((condition for condition, _ in branches), variables)
                results = [*(result for _, result in branches), otherwise]
                return reduce(Shape.__or__, self._each(results, variables))
            case tree.ListOf(entries):
                items = self._each(entries, variables)
                return Shape("a list", reduce(Shape.__or__, items).words) if items else LIST
            case tree.Comprehension(entry, variable, source, condition):
                self._needing(LIST, source, variables)
                self._each(filter(None, (entry, condition)), {**variables, variable: ANY})
                return LIST
        return self._worked_out(node, variables)

    def _worked_out(self, node: tree.Node, variables: Variables) -> Shape:
        match node:
            case tree.Prefixed(sign, _, operand):
                self._needing(ANY if sign == "not" else NUMBER, operand, variables)
            case tree.VariableDice():
                self._each(node.variable_parts(), variables, NUMBER)
            case tree.BuiltInCall(name, arguments):
                shapes = self._each(arguments, variables)
                if name == "position":
                    self._among(arguments, shapes[::-1])
                if name == "faces":
                    return LIST
                return NUMBER if FUNCTIONS[name].numeric or name in ("count", "position") else ANY
            case tree.ScopeCall(_, arguments):
                self._each(arguments, variables)
                return ANY
            case tree.Constant(value):
                return NUMBER if isinstance(value, int | Fraction) else ANY
            case tree.Rolled():
                return ANY
        return NUMBER

    def _each(
        self, nodes: Iterable[tree.Node], variables: Variables, wanted: Shape = ANY
    ) -> list[Shape]:
        return [self._needing(wanted, node, variables) for node in nodes]

    def _operation(self, node: tree.Operation, variables: Variables) -> Shape:
        shapes, sign = self._each(node.operands, variables), node.signs[0]
        if sign == "or":
            return reduce(Shape.__or__, shapes)
        if sign in ("=", "!="):
            self._alike(node.operands, shapes)
        elif sign in ("in", "not in"):
            self._among(node.operands[::-1], shapes)
        elif {*node.signs} == {"+"} and NUMBER not in shapes:
            return Shape(reduce(Shape.__or__, shapes).kind)
        elif sign != "and":
            for operand, shape in zip(node.operands, shapes, strict=True):
                self._check(shape, NUMBER, operand)
        if node.binding == tree.Binding.COMPARISON and any(map(self._is_whole, node.operands)):
            for operand in node.operands:
                self._no_percentage(operand)
        return NUMBER

    def _is_whole(self, node: tree.Node) -> bool:
        name = _spelling(node).rpartition(".")[2]
        return isinstance(node, tree.FixedDice) or name in self._ruleset.file.pools

    def _no_percentage(self, node: tree.Node) -> None:
        """Where a whole number is meant, 30% would be less than any."""
        if isinstance(node, tree.Constant) and (typed := node.spelling).endswith("%"):
            self._complain(
                f"{typed} is the number {show(node.value)}. For a share of something, write"
                f" {typed} * hp_max; for a chance, d100 <= {typed[:-1]}."
            )

    def _alike(self, nodes: Collection[tree.Node], shapes: list[Shape]) -> None:
        """A character or an entry equals its name, so those can be compared with text."""
        (node, one), (other_node, other) = sorted(
            zip(nodes, shapes, strict=True), key=lambda side: len(side[1].words)
        )
        kinds = {one.kind, other.kind}
        if len(kinds) == 1:
            self._check(one, other, node)
        elif ANY.kind not in kinds and kinds & {NUMBER.kind, LIST.kind}:
            advice = " To look in a list, use `in`." if LIST.kind in kinds else ""
            self._complain(
                f"{_spelling(node)} is {one.kind} and {_spelling(other_node)} is {other.kind},"
                f" so they are never equal.{advice}"
            )

    def _among(self, nodes: Iterable[tree.Node], shapes: list[Shape]) -> None:
        (list_node, item_node), (item, items) = nodes, shapes
        self._check(items, LIST, list_node)
        if item.kind == "text" and items.kind == "a list":
            self._check(item, Shape("text", items.words), item_node)

    def _on_sheet(self, name: str) -> Shape:
        file = self._ruleset.file
        if name in self._fields:
            return of_field(self._fields[name])
        if words := self._ruleset.vocabulary.lists.get(name):
            return Shape("a list", frozenset(word.split("/")[0] for word in words))
        return NUMBER if name in file.conditions or name in file.timers else _FACTS.get(name, ANY)

    def _dotted(self, node: tree.Fields, variables: Variables) -> Shape:
        shape, vocabulary = self._shape(node.owner, variables), self._ruleset.vocabulary
        if _spelling(node.owner) == "scene" and node.fields[0] in vocabulary.scene_fields:
            return of_field(vocabulary.scene_fields[node.fields[0]]) if not node.fields[1:] else ANY
        if shape.kind in ("a number", "text", "a list"):
            advice = " Go through it with `for`." if shape.kind == "a list" else ""
            self._complain(f"{_spelling(node.owner)} is {shape.kind}, so it has no fields.{advice}")
        for name in node.fields:
            fields = list(self._entry_fields(shape, name))
            found = reduce(Shape.__or__, map(of_field, fields)) if fields else ANY
            shape = self._on_sheet(name) if shape == CHARACTER else found
        return shape

    def _entry_fields(self, shape: Shape, name: str) -> Iterator[Field]:
        kinds = self._ruleset.vocabulary.kinds
        return (kinds[kind][name] for kind in shape.kinds if name in kinds[kind])


def _spelling(node: tree.Node) -> str:
    match node:
        case tree.Name(name):
            return name
        case tree.Constant(value, spelling):
            return f"'{value}'" if isinstance(value, str) else spelling
        case tree.Fields(owner, fields):
            return ".".join((_spelling(owner), *fields))
        case tree.Rolled(operand):
            return _spelling(operand)
    return "A part of this"
