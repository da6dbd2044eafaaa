"""What a formula can give, and how one kind of value stands in for another."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Protocol

from rules.formulas.formula import Formula
from rules.formulas.limits import (
    MAX_DENOMINATOR,
    MAX_ENTRIES,
    MAX_NESTING,
    MAX_NUMBER,
    FormulaError,
)
from rules.formulas.run import Run
from rules.formulas.scanner import normalise

_PLACES_SHOWN = 4
_CHARACTERS_A_STEP = 100


class Subject(Protocol):
    """Something with fields: a character or a catalog entry."""

    @property
    def name(self) -> str: ...

    def read(self, field: str, run: Run, /) -> Value: ...


type Number = int | Fraction
type Value = int | Fraction | bool | str | tuple[Value, ...] | Formula | Subject | None


class Scope(Protocol):
    """What a formula's names mean. Names arrive in lower case."""

    def read(self, name: str, run: Run, /) -> Value: ...

    def call(self, name: str, arguments: Sequence[Value], run: Run, /) -> Value:
        """A function that is not built in, such as one of the ruleset's tables."""


type Evaluator = Callable[[Scope, Run], Value]


def truthy(value: Value) -> bool:
    return bool(value)


def show(value: Value) -> str:
    """The value as a player reads it."""
    if type(value) is int or isinstance(value, str):
        return str(value)
    if isinstance(value, int):
        return "yes" if value else "no"
    if value is None:
        return "nothing"
    if isinstance(value, tuple):
        return ", ".join(map(show, value)) or "nothing"
    if isinstance(value, Fraction):
        return _decimal(value)
    return value.text if isinstance(value, Formula) else value.name


def _decimal(number: Fraction) -> str:
    """Exact if it is short, or else cut off with an ellipsis: never rounded up past a threshold."""
    if 10**_PLACES_SHOWN % number.denominator == 0:
        return f"{Decimal(number.numerator) / number.denominator:f}"
    whole, hundredths = divmod(int(abs(number) * 100), 100)
    return f"{'-' if number < 0 else ''}{whole}.{hundredths:02}…"


def kind_of(value: Value) -> str:
    """For error messages, which must not give the value away."""
    match value:
        case bool():
            return "a yes or no"
        case int() | Fraction():
            return "a number"
        case str():
            return "text"
        case tuple():
            return "a list"
        case Formula():
            return "dice"
    return "nothing" if value is None else "a character or catalog entry"


def exact(number: Number) -> Number:
    """The number as an int if it is whole, provided that it is within the limits."""
    if type(number) is not int:
        if number.denominator == 1:
            number = number.numerator
        elif number.denominator > MAX_DENOMINATOR:
            raise FormulaError("A fraction here has too many digits. Round it along the way.")
    if not -MAX_NUMBER <= number <= MAX_NUMBER:
        raise FormulaError(f"A number here is too big: the limit is {MAX_NUMBER:,}.")
    return number


def number(value: Value) -> Number:
    """A value whose dice, if any, have been rolled, as a number."""
    if type(value) is int:
        return value
    if value is None:
        return 0
    if isinstance(value, int | Fraction):
        return exact(value)
    raise FormulaError(f"A number is needed here, not {kind_of(value)}.")


def as_number(value: Value, scope: Scope, run: Run) -> Number:
    """The value as a number, rolling it first if it is dice."""
    return number(value.evaluate(scope, run) if isinstance(value, Formula) else value)


def entries_of(value: Value, run: Run) -> tuple[Value, ...]:
    """The value as a list, paying for one pass over it."""
    if value is None:
        return ()
    if not isinstance(value, tuple):
        raise FormulaError(f"A list is needed here, not {kind_of(value)}.")
    run.spend(len(value))
    return value


def new_list(entries: Sequence[Value], run: Run) -> tuple[Value, ...]:
    """Lists within it count in full, or a list of lists could double in size at each step."""
    size, level = 0, entries
    for _ in range(MAX_NESTING):
        inner = [entry for entry in level if isinstance(entry, tuple)]
        size += len(level)
        if size + sum(map(len, inner)) > MAX_ENTRIES:
            raise FormulaError(f"A list holds at most {MAX_ENTRIES:,} entries.")
        if not inner:
            run.spend(size - len(entries))
            return tuple(entries)
        level = [entry for entries in inner for entry in entries]
    raise FormulaError(f"Lists are nested more than {MAX_NESTING} levels deep.")


def field_of(owner: Value, field: str, run: Run) -> Value:
    if owner is None:
        return None
    if isinstance(owner, int | str | tuple | Formula | Fraction):
        raise FormulaError(f"Only a character or catalog entry has fields, not {kind_of(owner)}.")
    return owner.read(field, run)


def equal(left: Value, right: Value, run: Run) -> bool:
    if isinstance(left, tuple) or isinstance(right, tuple):
        return _equal_lists(left, right, run)
    if left is None or right is None:
        return left is right
    if isinstance(left, Formula) or isinstance(right, Formula):
        return _as_dice(left, run) == _as_dice(right, run)
    return _comparable(left, run) == _comparable(right, run)


def _equal_lists(left: Value, right: Value, run: Run) -> bool:
    if not (isinstance(left, tuple | None) and isinstance(right, tuple | None)):
        return False
    ours, theirs = entries_of(left, run), entries_of(right, run)
    return len(ours) == len(theirs) and all(
        equal(one, other, run) for one, other in zip(ours, theirs, strict=True)
    )


def _as_dice(value: Value, run: Run) -> str:
    return value.normal_text if isinstance(value, Formula) else normalise(_paid_for(value, run))


def _comparable(value: Value, run: Run) -> Number | str:
    if isinstance(value, int | Fraction):
        return value
    return _paid_for(value, run).casefold().replace("’", "'")


def _paid_for(value: Value, run: Run) -> str:
    text = show(value)
    run.spend(len(text) // _CHARACTERS_A_STEP)
    return text
