"""The steps that write values: `set`, `add` and `take`."""

from collections.abc import Mapping
from typing import Any

from rules.formulas import Formula, FormulaError, Value, parse
from rules.play import keys
from rules.play.effects.act import Act
from rules.play.sheets import writing
from rules.play.sheets.facts import Scene
from rules.play.sheets.sheet import as_sheet


def write(act: Act, places: Mapping[str, Formula], sign: int) -> None:
    """`sign` is 1 to add, -1 to take and 0 to set."""
    for place, formula in places.items():
        owner, _, name = place.rpartition(".")
        holder, value = act.value(parse(owner or "me")), act.shown(formula)
        if isinstance(holder, Scene):
            _write_scene(act, holder, name, value, sign)
        elif sign:
            writing.shift(as_sheet(holder), act.me.game.fields[name], value, sign, act.run)
        else:
            writing.put(as_sheet(holder), act.me.game.fields[name], value, act.run)


def _write_scene(act: Act, scene: Scene, name: str, value: Value, sign: int) -> None:
    table = act.me.table
    field = table.game.ruleset.vocabulary.scene_fields[name]
    if field.type == "number":
        number = act.rounded(value)
        number = act.rounded(scene.read(name, act.run)) + sign * number if sign else number
        stored: Any = writing.within(number, field.minimum, field.maximum)
    elif sign:
        raise FormulaError(f"The scene's {field.label} is no number, so use `set` to change it.")
    else:
        stored = writing.as_stored(field, value)
    table.state.set(table.scene, keys.VALUE + name, stored)
