"""One scene of one game at one moment: all that a ruling reads and writes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime

from rules.cast import PRESENCE
from rules.dice import Dice
from rules.formulas import Run
from rules.game import Game
from rules.play.report import Report
from rules.play.sheets.sheet import TIMER, Sheet
from rules.play.sheets.state import State
from rules.rulings import Deadline, Held, Post, Record, Ruling, Verdict
from rules.world import World

GAME = "game"
"""The entity that holds what belongs to no character or scene."""


class Table:
    def __init__(self, game: Game, world: World, scene: str, dice: Dice, now: datetime) -> None:
        self.game = game
        self.world = world
        self.scene = scene
        self.dice = dice
        self.now = now
        self.state = State(world)
        self.report = Report()
        self.verdicts: dict[tuple[str, int], Verdict] = {}
        self.held: list[Held] = []
        self.post: Post | None = None
        self.acting: Sheet | None = None
        self.depth = 0
        """How many triggers and routines are under way, one inside another."""
        self._sheets: dict[str, Sheet] = {}

    def at(self, scene: str) -> "Table":
        """Another scene, within the same ruling."""
        other = copy(self)
        other.scene, other._sheets = scene, {}
        return other

    def sheet(self, character: str) -> Sheet:
        if character not in self._sheets:
            self._sheets[character] = Sheet(self, character)
        return self._sheets[character]

    def sheets(self, characters: Iterable[str]) -> list[Sheet]:
        """Those that still exist."""
        return [sheet for sheet in map(self.sheet, characters) if sheet.exists]

    def present(self) -> list[Sheet]:
        return self.sheets(member.id for member in self.state.cast.in_scene(self.scene))

    def enter(self, sheet: Sheet) -> None:
        """Brings a character into the scene: in a sparring thread, with a copy of its sheet."""
        self.state.set(sheet.id, PRESENCE + self.scene, True)
        if self.sparring and sheet.entity == sheet.id:
            self.state.set(sheet.copy_entity, "copy", True)
            for key, value in dict(self.state.record(sheet.id)).items():
                if key in self.game.sheet_fields:
                    self.state.set(sheet.copy_entity, key, value)

    @property
    def sparring(self) -> bool:
        return bool(self.state.get(self.scene, "sparring"))

    @property
    def fight(self) -> Record | None:
        """Its `id`, `round`, `members` as named, their `ranks`, and this round's `order`."""
        fight: Record | None = self.state.get(self.scene, "fight")
        return fight

    def combatants(self) -> list[Sheet]:
        return self.sheets(self.fight["members"] if self.fight else ())

    def run(self, *dice_key: object) -> Run:
        return Run(self.dice.roller(":".join(map(str, dice_key))))

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Takes back what the block changed and said, if it raises."""
        said = len(self.report.blocks)
        try:
            with self.state.atomic():
                yield
        except Exception:
            del self.report.blocks[said:]
            raise

    def when(self, moment: datetime) -> str:
        local = moment.astimezone(self.game.settings.zone)
        return f"{local:%a} {local.day} {local:%b %H:%M %Z}"

    def ruling(self) -> Ruling:
        changes = self.state.changes()
        return Ruling(
            changes=changes,
            records={change.entity: self.state.record(change.entity) for change in changes},
            verdicts=list(self.verdicts.values()),
            held=self.held,
            deadlines=[
                Deadline(
                    change.entity,
                    change.key.removeprefix(TIMER),
                    change.after and datetime.fromisoformat(change.after["due"]),
                    (change.after or change.before)["scene"],
                )
                for change in changes
                if change.key.startswith(TIMER)
            ],
            lines=self.report.lines(),
            whispers=self.report.whispers,
        )
