"""A player's sheet, as anyone who reads the thread may see it."""

from contextlib import suppress
from dataclasses import dataclass

from rules.composer.scratch import ScratchTable
from rules.formulas import FormulaError, Run, Value, show
from rules.play.display import Overview, overview
from rules.play.sheets.table import Table
from rules.ruleset.fields import Field
from rules.ruleset.vocabulary import COMMON_FIELDS, GEAR


@dataclass(frozen=True, slots=True)
class OpenSheet:
    overview: Overview
    stats: dict[str, str]
    derived: dict[str, str]
    gear: dict[str, str]


def open_sheet(table: Table, entity: str) -> OpenSheet | None:
    """None for a hidden character. A value that follows from a hidden one is left out."""
    scratch = ScratchTable(table)
    sheet, game = scratch.sheet(entity), table.game
    if sheet.hidden:
        return None
    shown = OpenSheet(overview(scratch, entity), {}, {}, {})
    on_gauges = {name + ending for name in game.rules.pools for ending in ("", "_max")}
    for name, field in game.sheet_fields.items():
        is_gear = name in (*GEAR, "orders")
        if name in on_gauges or (name in COMMON_FIELDS and not is_gear):
            continue
        scratch.wanted_hidden = False
        with suppress(FormulaError):
            sheet.read(name, scratch.run())
            value = sheet.read(name, Run(None))  # Raises for one that rolls dice.
            if value not in (None, ()) and not scratch.wanted_hidden:
                numbers = shown.stats if field.role == "stat" else shown.derived
                (shown.gear if is_gear else numbers)[field.label] = _as_text(field, value)
    return shown


def _as_text(field: Field, value: Value) -> str:
    """With a colon, a figure can be told from a name that is a number: `2: 0`."""
    if field.each and isinstance(value, tuple):
        figures = (field.split_figure(show(each)) for each in value)
        return ", ".join(f"{name}: {number}" for name, number in figures)
    return show(value)
