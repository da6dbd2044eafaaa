"""A table that anyone may be shown: it holds no hidden figure, and none of the game's dice."""

from dataclasses import dataclass

from rules.cast import Cast
from rules.dice import Draws, middle
from rules.formulas import Run, Value
from rules.play.keys import CONDITION
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Record

_OPEN_FIELDS = ("hidden", "side")
_FROM_FIGURES = ("base", "left", "spent", "allowed")
# So that no trial fells a character whose real health is unknown.
_ENDLESS = 10**12


class ScratchTable(Table):
    def __init__(self, real: Table) -> None:
        super().__init__(real.game, _Unfigured(real), real.scene, Draws(middle), real.now)
        self.wanted_hidden = False
        """Whether a formula with dice to hand has asked for a hidden figure, and got a stand-in."""

    def sheet(self, character: str) -> Sheet:
        if character not in self._sheets:
            self._sheets[character] = _WatchedSheet(self, character)
        return self._sheets[character]


class _WatchedSheet(Sheet):
    table: ScratchTable

    def read(self, field: str, run: Run) -> Value:
        # The engine's own questions, such as who is standing, come with no dice.
        if run.roller and self.hidden and (_is_figure(self, field) or field in _FROM_FIGURES):
            self.table.wanted_hidden = True
        return super().read(field, run)


@dataclass(frozen=True, slots=True)
class _Unfigured:
    """A world in which a hidden character keeps only what the thread shows of it."""

    real: Table

    def cast(self) -> Cast:
        return self.real.world.cast()

    def record(self, entity: str) -> Record:
        record = self.real.world.record(entity)
        if not record.get("hidden"):
            return record
        sheet = self.real.sheet(entity.partition("@")[0])
        stopped = sheet.conditions(lambda condition: condition.out)
        return {
            **{CONDITION + name: 1 for name in stopped},
            **{name: value for name, value in record.items() if not _is_figure(sheet, name)},
            f"{sheet.game.ruleset.health}_max": _ENDLESS,
        }


def _is_figure(sheet: Sheet, name: str) -> bool:
    return name in sheet.game.sheet_fields and name not in _OPEN_FIELDS
