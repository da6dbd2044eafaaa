"""The steps that write values: `set`, `add` and `take`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules.catalog import Entry
from rules.files import key
from rules.formulas import Formula, FormulaError, Value, parse, show
from rules.play import keys
from rules.play.effects.act import Act, one_or_each
from rules.play.sheets import writing
from rules.play.sheets.facts import Scene
from rules.play.sheets.sheet import Sheet, as_sheet
from rules.ruleset.fields import Field
from rules.ruleset.places import place


@dataclass(frozen=True, slots=True)
class Spot:
    """One value on one sheet."""

    sheet: Sheet
    field: Field
    which: Value = None
    """The name whose figure it is, in a stat that keeps one for each."""

    @property
    def label(self) -> str:
        return self.field.label + ("" if self.which is None else f" ({show(self.which)})")

    def value(self, act: Act) -> Value:
        """Without bonuses."""
        if self.which is None:
            return self.sheet.without_bonuses().value(self.field.name)
        return self.sheet.call(self.field.name, [self.which], act.run)

    def change(self, act: Act, value: Value, sign: int) -> None:
        """A `shown` stat is as public as a pool, whatever hidden numbers changed it."""
        is_told = self.field.shown and not self.sheet.hidden
        before = self.value(act) if is_told else None
        if self.which is not None:
            number = act.rounded(value)
            number = act.rounded(self.value(act)) + sign * number if sign else number
            writing.put_figure(self.sheet, self.field, self.which, number)
        elif sign:
            writing.shift(self.sheet, self.field, value, sign, act.run)
        else:
            writing.put(self.sheet, self.field, value, act.run)
        if is_told and (after := self.value(act)) != before:
            act.say(f"{self.sheet.name}'s {self.label} is now {show(after)}")


def write(act: Act, places: Mapping[str, Formula], sign: int) -> None:
    """`sign` is 1 to add, -1 to take and 0 to set."""
    for written, formula in places.items():
        owner = place(written).owner
        if owner and isinstance(scene := act.value(owner), Scene):
            _write_scene(act, scene, place(written).name, act.shown(formula), sign)
            continue
        chosen, value = list(spots(act, written)), act.shown(formula)
        for spot in chosen:
            spot.change(act, value, sign)


def spots(act: Act, written: str) -> Iterator[Spot]:
    """A group, a list of characters, or a name that holds several stats' names, gives several."""
    where, fields = place(written), act.me.game.fields
    owner = act.value(where.owner) if where.owner else act.me
    if isinstance(owner, Entry):
        owner, names = act.me, owner.read(where.name, act.run)
    else:
        names = where.name if where.name in fields else act.value(parse(where.name))
    which = act.value(where.which) if where.which else None
    if where.which and which is None:
        raise FormulaError(f"{where.name} needs a name in its brackets, and none was given.")
    for sheet in map(as_sheet, one_or_each(owner)):
        for name in filter(None, one_or_each(names)):
            field = fields.get(key(show(name)))
            if field is None or field.role not in ("stat", "pool"):
                raise FormulaError(f"There is no stat or pool called {show(name)}.")
            if which is not None and not field.each:
                raise FormulaError(f"{field.label} keeps no figure for each name.")
            yield Spot(sheet, field, which)


def _write_scene(act: Act, scene: Scene, name: str, value: Value, sign: int) -> None:
    table = act.me.table
    field = table.game.ruleset.vocabulary.scene_fields[name]
    if field.type == "number":
        number = act.rounded(value)
        number = act.rounded(scene.read(name, act.run)) + sign * number if sign else number
        stored: Any = writing.within(number, act.me, field)
    else:
        whole = writing.shifted(field, scene.read(name, act.run), value, sign) if sign else value
        stored = writing.as_stored(field, whole)
    table.state.set(table.scene, keys.VALUE + name, stored)
