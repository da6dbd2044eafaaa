"""A formula's tree to closures.

Each kind of node is compiled once here. To explain a formula, the same closures are built with a
recorder around each.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Any

from rules.formulas import tree
from rules.formulas.formula import Formula
from rules.formulas.functions import FUNCTIONS
from rules.formulas.limits import FormulaError
from rules.formulas.operators import OPERATORS, PREFIXES
from rules.formulas.parser import Parser
from rules.formulas.pools import Pool
from rules.formulas.run import Run
from rules.formulas.values import (
    Evaluator,
    Scope,
    Value,
    entries_of,
    exact,
    field_of,
    new_list,
    number,
)
from rules.formulas.working import Explainer, given, recorder

type Compile = Callable[[tree.Node], Evaluator]


@lru_cache(maxsize=2048)
def parse(text: str) -> Formula:
    parser = Parser(text)
    root = parser.formula()
    return Formula(text, root, parser.rolls, parser.steps_since(0), _plain, _explainer)


def _plain(node: tree.Node) -> Evaluator:
    return _COMPILERS[type(node)](node, _plain)


def _recorded(node: tree.Node) -> Evaluator:
    if type(node) is tree.Constant:
        return given(node)
    record = recorder(node, _COMPILERS[type(node)](node, _recorded))
    return lambda scope, run: record(scope, run).value


def _explainer(root: tree.Node) -> Explainer:
    return recorder(root, _COMPILERS[type(root)](root, _recorded), whole=True)


def _constant(node: tree.Constant, _: Compile) -> Evaluator:
    value = node.value
    return lambda _, __: value


def _name(node: tree.Name, _: Compile) -> Evaluator:
    name = node.name
    return lambda scope, run: scope.read(name, run)


def _fields(node: tree.Fields, build: Compile) -> Evaluator:
    owner, fields = build(node.owner), node.fields

    def evaluate(scope: Scope, run: Run) -> Value:
        value = owner(scope, run)
        for field in fields:
            value = field_of(value, field, run)
        return value

    return evaluate


def _prefixed(node: tree.Prefixed, build: Compile) -> Evaluator:
    operate, operand = PREFIXES[node.sign], build(node.operand)
    return lambda scope, run: operate(operand(scope, run))


def _operation(node: tree.Operation, build: Compile) -> Evaluator:
    first, *others = map(build, node.operands)
    if node.signs[0] in ("and", "or"):
        return _logic(node.signs[0], [first, *others])
    if len(others) == 1:
        only, second = OPERATORS[node.signs[0]], others[0]
        return lambda scope, run: only(first(scope, run), second(scope, run), run)
    steps = list(zip(map(OPERATORS.__getitem__, node.signs), others, strict=True))

    def evaluate(scope: Scope, run: Run) -> Value:
        value = first(scope, run)
        for operate, operand in steps:
            value = operate(value, operand(scope, run), run)
        return value

    return evaluate


def _logic(word: str, operands: list[Evaluator]) -> Evaluator:
    def every(scope: Scope, run: Run) -> Value:
        return all(operand(scope, run) for operand in operands)

    def first_true(scope: Scope, run: Run) -> Value:
        for operand in operands:
            if value := operand(scope, run):
                break
        return value

    return every if word == "and" else first_true


def _choice(node: tree.Choice, build: Compile) -> Evaluator:
    branches = [(build(condition), build(result)) for condition, result in node.branches]
    otherwise = build(node.otherwise)

    def evaluate(scope: Scope, run: Run) -> Value:
        for condition, result in branches:
            if condition(scope, run):
                return result(scope, run)
        return otherwise(scope, run)

    return evaluate


def _list(node: tree.ListOf, build: Compile) -> Evaluator:
    entries = list(map(build, node.entries))
    return lambda scope, run: new_list([entry(scope, run) for entry in entries], run)


@dataclass(slots=True)
class _EachEntry:
    """The scope inside a comprehension."""

    outer: Scope
    variable: str
    entry: Value = None

    def read(self, name: str, run: Run) -> Value:
        return self.entry if name == self.variable else self.outer.read(name, run)

    def call(self, name: str, arguments: Sequence[Value], run: Run) -> Value:
        return self.outer.call(name, arguments, run)


def _comprehension(node: tree.Comprehension, build: Compile) -> Evaluator:
    source, result = build(node.source), build(node.entry)
    condition = None if node.condition is None else build(node.condition)

    def evaluate(scope: Scope, run: Run) -> Value:
        inner = _EachEntry(scope, node.variable)
        entries = entries_of(source(scope, run), run)
        run.spend(len(entries) * node.steps_each)
        results = []
        for entry in entries:
            inner.entry = entry
            if condition is None or condition(inner, run):
                results.append(result(inner, run))
        return new_list(results, run)

    return evaluate


def _built_in_call(node: tree.BuiltInCall, build: Compile) -> Evaluator:
    body, arguments = FUNCTIONS[node.name].body, list(map(build, node.arguments))
    if len(arguments) == 1:
        (only,) = arguments
        return lambda scope, run: body((only(scope, run),), scope, run)
    return lambda scope, run: body([argument(scope, run) for argument in arguments], scope, run)


def _scope_call(node: tree.ScopeCall, build: Compile) -> Evaluator:
    name, arguments = node.name, list(map(build, node.arguments))
    return lambda scope, run: scope.call(name, [each(scope, run) for each in arguments], run)


def _fixed_dice(node: tree.FixedDice, _: Compile) -> Evaluator:
    roll = node.pool.roll
    return lambda _, run: roll(run)


def _variable_dice(node: tree.VariableDice, build: Compile) -> Evaluator:
    parts = list(map(build, node.variable_parts()))

    def evaluate(scope: Scope, run: Run) -> Value:
        numbers = iter([number(part(scope, run)) for part in parts])
        count = floor(next(numbers)) if isinstance(node.count, tree.Node) else node.count
        sides = floor(next(numbers)) if isinstance(node.sides, tree.Node) else node.sides
        modifiers = [
            (modifier, next(numbers) if isinstance(operand, tree.Node) else operand)
            for modifier, operand in node.modifiers
        ]
        return Pool(count, sides, modifiers).roll(run)

    return evaluate


def _rolled(node: tree.Rolled, build: Compile) -> Evaluator:
    operand, reads_text = build(node.operand), node.reads_text

    def evaluate(scope: Scope, run: Run) -> Value:
        value = operand(scope, run)
        if type(value) is int:
            return value
        if reads_text and isinstance(value, str):
            value = _parse_value(value, run)
        if type(value) is Formula:
            return value.evaluate(scope, run)
        return exact(value) if type(value) is Fraction else value

    return evaluate


def _parse_value(text: str, run: Run) -> Formula:
    run.spend(len(text))
    try:
        return parse(text)
    except FormulaError as error:
        detail = "" if run.secret else f" {error}"
        raise FormulaError(f"roll was given text that it can't roll.{detail}") from None


_COMPILERS: dict[type[tree.Node], Callable[[Any, Compile], Evaluator]] = {
    tree.Constant: _constant,
    tree.Name: _name,
    tree.Fields: _fields,
    tree.Prefixed: _prefixed,
    tree.Operation: _operation,
    tree.Choice: _choice,
    tree.ListOf: _list,
    tree.Comprehension: _comprehension,
    tree.BuiltInCall: _built_in_call,
    tree.ScopeCall: _scope_call,
    tree.FixedDice: _fixed_dice,
    tree.VariableDice: _variable_dice,
    tree.Rolled: _rolled,
}
