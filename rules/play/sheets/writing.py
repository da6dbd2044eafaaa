"""Changing the values on a sheet, within their bounds."""

import math
from collections import Counter
from typing import Any

from rules.formulas import Formula, FormulaError, Run, Value, as_number, show, truthy
from rules.names import counted, fold, listed, spoken
from rules.play.errors import RefusalError
from rules.play.sheets.sheet import Given, Sheet, as_sheet
from rules.ruleset.fields import Field
from rules.ruleset.vocabulary import GEAR

_LARGEST = 10**15
_LONGEST_LIST = 1000


def maximum(sheet: Sheet, pool: str) -> int | None:
    if f"{pool}_max" not in sheet.game.fields:
        return None
    run = Run(None)
    return max(0, math.floor(as_number(sheet.read(f"{pool}_max", run), sheet, run)))


def own_number(sheet: Sheet, name: str) -> Any:
    """Without bonuses, which a change must not write into the sheet."""
    run = Run(None)
    return as_number(sheet.without_bonuses().read(name, run), sheet, run)


def bounds(sheet: Sheet, field: Field, which: Value = None) -> tuple[int, int]:
    """`which` is the name in the brackets of a stat that has a figure for each."""
    one = field.each or field

    def worked_out(bound: int | Formula | None, otherwise: int) -> int:
        if isinstance(bound, Formula):
            scope = Given(sheet, dict.fromkeys(one.parameters, which))
            return math.floor(as_number(bound, scope, Run(None)))
        return otherwise if bound is None else bound

    return worked_out(one.minimum, -_LARGEST), worked_out(one.maximum, _LARGEST)


def within(number: int, sheet: Sheet, field: Field, which: Value = None) -> int:
    """A value that a moving bound has left outside it is not dragged in, but goes no further."""
    low, high = bounds(sheet, field, which)
    if (field.each or field).moving_bounds:
        run = Run(None)
        held = sheet.call(field.name, [which], run) if field.each else own_number(sheet, field.name)
        now = math.floor(as_number(held, sheet, run))
        low, high = min(low, now), max(high, now)
    return max(low, min(number, high))


def put_number(sheet: Sheet, field: Field, number: Any) -> None:
    high = maximum(sheet, field.name) if field.role == "pool" else None
    bounded = within(math.floor(number if high is None else min(number, high)), sheet, field)
    starts_at_zero = field.default is None and (field.role != "pool" or high is None)
    if bounded or not starts_at_zero or sheet.get(field.name) is not None:
        sheet.set(field.name, bounded)


def add_number(sheet: Sheet, field: Field, amount: int) -> None:
    put_number(sheet, field, own_number(sheet, field.name) + amount)


def put(sheet: Sheet, field: Field, value: Value, run: Run) -> None:
    if field.type == "number":
        put_number(sheet, field, as_number(value, sheet, run))
        return
    stored = as_stored(field, value)
    for name in stored or () if field.type == "entries" else ():
        if fold(name) not in sheet.game.catalog:
            raise FormulaError(f"The catalog has nothing called {name}.")
    sheet.set(field.name, stored)
    if field.name == "has":
        _unequip_lost(sheet)
    elif field.name in GEAR and (excess := overequipped(sheet)):
        raise RefusalError(excess)


def put_figure(sheet: Sheet, field: Field, which: Value, number: int) -> None:
    name = show(which)
    others = [
        kept
        for kept in sheet.get(field.name, ())
        if fold(field.split_figure(kept)[0]) != fold(name)
    ]
    new = f"{name} {within(number, sheet, field, which)}"
    sheet.set(field.name, as_stored(field, (*others, new)))


def shift(sheet: Sheet, field: Field, value: Value, sign: int, run: Run) -> None:
    """Adds to or takes from a number; puts on or takes off a list."""
    if field.type == "number":
        add_number(sheet, field, sign * math.floor(as_number(value, sheet, run)))
    else:
        put(sheet, field, shifted(field, sheet.read(field.name, run), value, sign), run)


def shifted(field: Field, items: Value, value: Value, sign: int) -> tuple[Value, ...]:
    """The list with the value, or each of a list of them, put on or taken off."""
    if not isinstance(items, tuple):
        raise FormulaError(f"{field.label} is no number or list, so use `set` to change it.")
    kept = list(items)
    for item in value if isinstance(value, tuple) else (value,):
        if sign > 0:
            kept.append(item)
        elif same := [each for each in kept if fold(show(each)) == fold(show(item))]:
            kept.remove(same[0])
    return tuple(kept)


def restore(sheet: Sheet) -> None:
    """Heals every pool fully. One that starts at 0 and is earned, such as XP, is left alone."""
    for name, pool in sheet.game.rules.pools.items():
        field, most = sheet.game.fields[name], maximum(sheet, name)
        if pool.fills:
            put_number(sheet, field, 0)
        elif most is not None and not pool.starts_empty:
            put_number(sheet, field, most)


def as_stored(field: Field, value: Value) -> Any:
    match field.type:
        case "yes/no":
            return truthy(value)
        case "character":
            return as_sheet(value).id if value else None
        case "list" | "entries":
            items = value if isinstance(value, tuple) else (value,)
            if len(items) > _LONGEST_LIST:
                raise FormulaError(f"{field.label} can hold {_LONGEST_LIST:,} things at most.")
            words = [_word(field, item) for item in items if item is not None]
            # Nothing stored would mean the default, which an emptied list must not go back to.
            return words if words or (field.default and value is not None) else None
    if value is None:
        return None
    return value.text if isinstance(value, Formula) else _word(field, value)


def _word(field: Field, value: Value) -> str:
    word = show(value)
    if field.each:
        _check_figure(field, word)
    if field.choices and fold(word) not in field.choices:
        raise FormulaError(f"That is not a word that {field.label} can hold.")
    return field.choices.get(fold(word), word)


def _check_figure(field: Field, word: str) -> None:
    try:
        field.split_figure(word)
    except ValueError as error:
        raise FormulaError(str(error)) from error


def hold_pools_in_bounds(sheet: Sheet) -> None:
    """A pool is stored from the start, so that a higher maximum does not refill it."""
    for name, pool in sheet.game.rules.pools.items():
        if pool.start or sheet.get(name) is not None or f"{name}_max" in sheet.game.fields:
            put_number(sheet, sheet.game.fields[name], own_number(sheet, name))


def overequipped(sheet: Sheet) -> str | None:
    """The reason, if it wields or wears more of one kind than the ruleset allows."""
    in_use = (*sheet.entries("wielding"), *sheet.entries("wearing"))
    for kind, most in sheet.game.rules.equipment_limits.items():
        if len(names := [each.name for each in in_use if each.kind == kind]) > most:
            allowed = counted(most, spoken(kind))
            return f"{sheet.name} can use only {allowed} at a time, not {listed(names)}."
    return None


def _unequip_lost(sheet: Sheet) -> None:
    owned = Counter(sheet.entries("has"))
    for place in ("wielding", "wearing"):
        kept = []
        for entry in sheet.entries(place):
            owned[entry] -= 1
            if owned[entry] >= 0:
                kept.append(entry.name)
        sheet.set(place, kept or None)
