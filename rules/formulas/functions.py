"""The built-in functions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import ceil, floor
from operator import add, mul
from typing import Any

from rules.files import key
from rules.formulas.limits import MAX_SIDES, FormulaError
from rules.formulas.operators import divisor, position
from rules.formulas.run import Run
from rules.formulas.values import (
    Number,
    Scope,
    Value,
    as_number,
    entries_of,
    exact,
    field_of,
    kind_of,
    number,
)

type Body = Callable[[Sequence[Value], Scope, Run], Value]

_SEVERAL = "a, b, ..."
_HALF = Fraction(1, 2)


@dataclass(frozen=True, slots=True)
class Function:
    parameters: str
    body: Body
    numeric: bool = False
    """Whether its arguments are numbers: they are rolled first, and shown in the working."""
    rolls: bool = False

    def accepts(self, arguments: int) -> bool:
        if self.parameters == _SEVERAL:
            return arguments > 0
        return arguments == self.parameters.count(",") + 1


def _of_numbers(parameters: str, work: Callable[..., Number]) -> Function:
    return Function(parameters, lambda given, _, __: exact(work(*map(number, given))), numeric=True)


def _of_several_numbers(work: Callable[[list[Number]], Number | None]) -> Function:
    def body(given: Sequence[Value], scope: Scope, run: Run) -> Value:
        return work([as_number(value, scope, run) for value in _several(given, run)])

    return Function(_SEVERAL, body, numeric=True)


def _several(given: Sequence[Value], run: Run) -> Sequence[Value]:
    """The arguments, or the entries of a list that is the only one."""
    if len(given) == 1 and isinstance(given[0], tuple | None):
        return entries_of(given[0], run)
    return given


def _running(
    operate: Callable[[Any, Any], Number], start: Number
) -> Callable[[list[Number]], Number]:
    """Each step is held within the limits, not only the result."""
    return lambda numbers: reduce(lambda so_far, each: exact(operate(so_far, each)), numbers, start)


_sum = _running(add, 0)


def _average(numbers: list[Number]) -> Number:
    return exact(Fraction(_sum(numbers), len(numbers))) if numbers else 0


def _between(given: Sequence[Value], _: Scope, run: Run) -> Value:
    low = floor(number(given[0]))
    high = max(low, floor(number(given[1])))
    result = run.take_dice(1).between(low, high)
    if run.working is not None:
        run.working.note_dice(f"{low}-{high}" if low >= 0 else f"{low} to {high}", [str(result)])
    return result


def _faces(given: Sequence[Value], _: Scope, run: Run) -> Value:
    count, sides = max(0, floor(number(given[0]))), floor(number(given[1]))
    if not 1 <= sides <= MAX_SIDES:
        raise FormulaError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    roller = run.take_dice(count)
    faces = tuple(roller.die(sides) for _ in range(count))
    if run.working is not None:
        run.working.note_dice(f"{count}d{sides}", list(map(str, faces)))
    return faces


def _item(given: Sequence[Value], scope: Scope, run: Run) -> Value:
    entries = entries_of(given[0], run)
    place = floor(as_number(given[1], scope, run))
    return entries[min(max(place, 1), len(entries)) - 1] if entries else None


def _stat(given: Sequence[Value], _: Scope, run: Run) -> Value:
    owner, field = given
    if field is None:
        return None
    if not isinstance(field, str):
        raise FormulaError(f"stat needs a field's name as text, not {kind_of(field)}.")
    was_secret = run.secret
    try:
        return field_of(owner, key(field), run)
    except FormulaError:
        if was_secret:
            raise FormulaError("stat couldn't read the field that it was given.") from None
        raise


FUNCTIONS: Mapping[str, Function] = {
    "floor": _of_numbers("number", floor),
    "ceil": _of_numbers("number", ceil),
    "round": _of_numbers("number", lambda value: floor(value + _HALF)),
    "abs": _of_numbers("number", abs),
    "clamp": _of_numbers("number, low, high", lambda value, low, high: max(low, min(value, high))),
    "mod": _of_numbers("number, divisor", lambda value, by: value % divisor(by)),
    "min": _of_several_numbers(lambda numbers: min(numbers, default=None)),
    "max": _of_several_numbers(lambda numbers: max(numbers, default=None)),
    "sum": _of_several_numbers(_sum),
    "product": _of_several_numbers(_running(mul, 1)),
    "average": _of_several_numbers(_average),
    "any": Function(_SEVERAL, lambda given, _, run: any(_several(given, run))),
    "all": Function(_SEVERAL, lambda given, _, run: all(_several(given, run))),
    "count": Function("list", lambda given, _, run: len(entries_of(given[0], run))),
    "first": Function("list", lambda given, scope, run: _item((given[0], 1), scope, run)),
    "item": Function("list, place", _item),
    "position": Function("list, entry", lambda given, _, run: position(given[0], given[1], run)),
    "stat": Function("character, 'field'", _stat),
    "between": Function("low, high", _between, numeric=True, rolls=True),
    "faces": Function("count, sides", _faces, numeric=True, rolls=True),
    # Its argument arrives rolled.
    "roll": Function("dice", lambda given, _, __: given[0], rolls=True),
}
