"""What formulas can read beside a sheet's own fields: the scene, the turn and the company."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rules.formulas import FormulaError, Run, Scope, Value, as_number, parse, show
from rules.names import fold
from rules.play import keys
from rules.ruleset.fields import Field

if TYPE_CHECKING:
    from rules.play.sheets.sheet import Sheet

SOURCE = "source."
"""Before a condition's key, who last applied it."""


@dataclass(frozen=True, slots=True)
class Scene:
    viewer: Sheet
    name: str = "the scene"

    def read(self, field: str, run: Run) -> Value:
        table = self.viewer.table
        if not (definition := table.game.ruleset.vocabulary.scene_fields.get(field)):
            raise FormulaError(f"The scene has nothing called {field}.")
        stored = table.state.get(table.scene, keys.VALUE + field, definition.default)
        return read_stored(self.viewer, definition, stored, run)


@dataclass(frozen=True, slots=True)
class _Tally:
    """`left`, `spent`, `allowed` or `used`: a figure for each budget or action of this turn."""

    name: str
    sheet: Sheet

    def read(self, field: str, run: Run) -> Value:
        turn = self.sheet.turn
        if self.name == "used":
            return int(turn.get("used", {}).get(field, 0))
        run.secret |= self.sheet.hidden
        spent, allowed = turn.get("spent", {}).get(field, 0), allowance(self.sheet, field)
        return int({"spent": spent, "allowed": allowed, "left": allowed - spent}[self.name])


@dataclass(frozen=True, slots=True)
class _Sources:
    sheet: Sheet
    name: str = "source_of"

    def read(self, field: str, run: Run) -> Value:
        source = self.sheet.get(SOURCE + keys.CONDITION + field)
        return next(iter(self.sheet.table.sheets([source] if source else [])), None)


def kept_figure(sheet: Sheet, field: Field, which: Value, run: Run) -> int | None:
    """One name's figure in a stat that has one for each, or None while it has its default."""
    run.secret |= sheet.hidden
    run.spend(len(kept := sheet.get(field.name, ())))
    figures = {fold(name): number for name, number in map(field.split_figure, kept)}
    return figures.get(fold(show(which)))


def allowance(sheet: Sheet, budget: str) -> int:
    """Fixed when the turn's first action is taken, but for what the turn has been granted."""
    turn = sheet.turn
    fixed = turn.get("allowed", {}).get(budget)
    if fixed is None:
        fixed = as_number(sheet.game.rules.budget[budget].amount, sheet, Run(None)) // 1
    return int(max(0, fixed + turn.get("granted", {}).get(budget, 0)))


def read_stored(sheet: Sheet, field: Field, stored: Any, run: Run) -> Value:
    match field.type:
        case "number":
            return stored_number(stored, sheet, run)
        case "dice":
            return parse(stored) if isinstance(stored, str) else stored
        case "yes/no":
            return bool(stored)
        case "list":
            return tuple(stored or ())
        case "entries":
            return sheet.entries(field.name)
        case "entry":
            return sheet.game.catalog.get(fold(stored or ""))
        case "character":
            return next(iter(sheet.table.sheets([stored] if stored else [])), None)
    return stored or None


def stored_number(stored: int | str | None, scope: Scope, run: Run) -> Value:
    return parse(stored).evaluate(scope, run) if isinstance(stored, str) else stored or 0


FACTS: dict[str, Callable[[Sheet], Value]] = {
    "me": lambda sheet: sheet,
    "name": lambda sheet: sheet.name,
    "base": lambda sheet: sheet.without_bonuses(),
    "player": lambda sheet: sheet.player,
    "source_of": _Sources,
    "is_player": lambda sheet: sheet.player is not None,
    "standing": lambda sheet: sheet.standing,
    "in_combat": lambda sheet: bool(sheet.get(keys.FIGHT)),
    "round": lambda sheet: sheet.table.round,
    "words": lambda sheet: sheet.table.post.words if sheet.table.post else 0,
    "by_gm": lambda sheet: bool(sheet.table.post and sheet.table.post.by_gm),
    "everyone": lambda sheet: tuple(sheet.company()),
    "others": lambda sheet: sheet.others(),
    "allies": lambda sheet: tuple(each for each in sheet.others() if each.side == sheet.side),
    "enemies": lambda sheet: tuple(each for each in sheet.others() if each.side != sheet.side),
    "fallen": lambda sheet: tuple(each for each in sheet.company() if not each.standing),
    "summons": lambda sheet: tuple(
        each for each in sheet.table.sheets(sheet.get(keys.SUMMONS, ())) if each.standing
    ),
    "summoner": lambda sheet: next(iter(sheet.table.sheets(sheet.get(keys.SUMMONER, ()))), None),
    "left": lambda sheet: _Tally("left", sheet),
    "spent": lambda sheet: _Tally("spent", sheet),
    "allowed": lambda sheet: _Tally("allowed", sheet),
    "used": lambda sheet: _Tally("used", sheet),
    "scene": Scene,
}
