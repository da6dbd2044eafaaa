"""What each operator does with values whose dice have been rolled."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules.formulas.limits import MAX_TEXT, FormulaError
from rules.formulas.run import Run
from rules.formulas.values import (
    Number,
    Value,
    entries_of,
    equal,
    exact,
    kind_of,
    new_list,
    number,
)

type Operator = Callable[[Value, Value, Run], Value]


def position(entries: Value, wanted: Value, run: Run) -> int:
    """Where `wanted` first comes in the list, from 1; 0 if it is absent."""
    for place, entry in enumerate(entries_of(entries, run), 1):
        if equal(entry, wanted, run):
            return place
    return 0


def divisor(value: Value) -> Number:
    if by := number(value):
        return by
    raise FormulaError("This divides by zero.")


def _on_numbers(operate: Callable[[Any, Any], Number]) -> Operator:
    def apply(left: Value, right: Value, _: Run) -> Value:
        if type(left) is int is type(right):
            return exact(operate(left, right))
        return exact(operate(number(left), number(right)))

    return apply


def _divide(top: Number, bottom: Number) -> Number:
    return Fraction(top, bottom) if top % divisor(bottom) else top // bottom


def _add(left: Value, right: Value, run: Run) -> Value:
    if type(left) is int and type(right) is int:
        return exact(left + right)
    if not isinstance(left, str | tuple) and not isinstance(right, str | tuple):
        return exact(number(left) + number(right))
    if isinstance(left, tuple | None) and isinstance(right, tuple | None):
        return new_list(entries_of(left, run) + entries_of(right, run), run)
    if isinstance(left, str | None) and isinstance(right, str | None):
        joined = (left or "") + (right or "")
        if len(joined) > MAX_TEXT:
            raise FormulaError(f"A text holds at most {MAX_TEXT:,} characters.")
        return joined
    raise FormulaError(f"+ can't join {kind_of(left)} and {kind_of(right)}.")


OPERATORS: dict[str, Operator] = {
    "+": _add,
    "-": _on_numbers(operator.sub),
    "*": _on_numbers(operator.mul),
    "/": _on_numbers(_divide),
    "<": lambda left, right, _: number(left) < number(right),
    "<=": lambda left, right, _: number(left) <= number(right),
    ">": lambda left, right, _: number(left) > number(right),
    ">=": lambda left, right, _: number(left) >= number(right),
    "=": equal,
    "!=": lambda left, right, run: not equal(left, right, run),
    "in": lambda left, right, run: position(right, left, run) > 0,
    "not in": lambda left, right, run: position(right, left, run) == 0,
}

PREFIXES: dict[str, Callable[[Value], Value]] = {
    "+": number,
    "-": lambda value: -number(value),
    "not": lambda value: not value,
}
