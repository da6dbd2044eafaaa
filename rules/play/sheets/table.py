"""One scene of one game at one moment: all that a ruling reads and writes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime
from typing import Any

from rules.cast import PRESENCE
from rules.dice import Dice
from rules.formulas import Run
from rules.game import Game
from rules.play import keys
from rules.play.report import Report, masked
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.state import State
from rules.rulings import Change, Deadline, Held, Post, Record, Routine, Ruling, Span, Verdict
from rules.world import World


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
        self.shares: dict[str, list[Change]] = {}
        self.routines: list[Routine] = []
        self.post: Post | None = None
        self.acting: Sheet | None = None
        self.depth = 0
        """How many triggers and routines are under way, one inside another."""
        self._sheets: dict[str, Sheet] = {}

    def at(self, scene: str) -> Table:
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

    def owner_of(self, entity: str) -> Sheet:
        """The character whose record, or whose sparring copy, this is."""
        return self.sheet(entity.partition("@")[0])

    @property
    def nobody(self) -> Sheet:
        """A blank sheet, for formulas that belong to no character."""
        return self.sheet("")

    def present(self) -> list[Sheet]:
        """In the order in which they came."""
        sheets = self.sheets(member.id for member in self.state.cast.in_scene(self.scene))
        return sorted(sheets, key=lambda sheet: self.state.get(sheet.id, PRESENCE + self.scene))

    def enter(self, sheet: Sheet) -> None:
        """Brings a character into the scene: in a sparring thread, with a copy of its sheet."""
        if not self.state.get(sheet.id, PRESENCE + self.scene):
            place = self.state.get(self.scene, keys.ARRIVALS, 0) + 1
            self.state.set(self.scene, keys.ARRIVALS, place)
            self.state.set(sheet.id, PRESENCE + self.scene, place)
        if sheet.player and not self.sparring:
            sheet.set(keys.LAST_SCENE, self.scene)
        if self.sparring and sheet.entity == sheet.id:
            self.state.set(sheet.copy_entity, keys.COPY, True)
            for key, value in dict(self.state.record(sheet.id)).items():
                if key in self.game.sheet_fields:
                    self.state.set(sheet.copy_entity, key, value)

    @property
    def sparring(self) -> bool:
        return bool(self.state.get(self.scene, keys.SPARRING))

    @property
    def paused(self) -> bool:
        return bool(self.state.get(keys.GAME, keys.PAUSED))

    @property
    def round(self) -> int:
        """0 outside a fight."""
        return int(self.fight["round"]) if self.fight else 0

    @property
    def round_id(self) -> str | None:
        """Also the id of each turn in this round."""
        return f"{self.fight['id']}:{self.round}" if self.fight else None

    @property
    def fight(self) -> Record | None:
        """Its `id`, `round`, `members` as named, their `ranks`, their `order`, and who `left`."""
        fight: Record | None = self.state.get(self.scene, keys.FIGHT)
        return fight

    def combatants(self) -> list[Sheet]:
        return self.sheets(self.fight["members"] if self.fight else ())

    def update_fight(self, **values: Any) -> None:
        self.state.set(self.scene, keys.FIGHT, {**(self.fight or {}), **values})

    def with_fights(self) -> list[Table]:
        """Each scene of the game that has a fight."""
        return [self.at(scene) for scene in self.state.under(keys.GAME, keys.FIGHTS)]

    def mishap(self, lead: str, error: Exception) -> Span:
        """An error may quote any number that was read, so with a hidden sheet it is the GM's."""
        full = f"{lead} {error}"
        return masked(lead if any(each.hidden for each in self._sheets.values()) else full, full)

    def run(self, *dice_key: object) -> Run:
        return Run(self.dice.roller(":".join(map(str, dice_key))))

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Takes back what the block changed and said, if it raises."""
        said, routines = len(self.report.blocks), len(self.routines)
        try:
            with self.state.atomic():
                yield
        except Exception:
            del self.report.blocks[said:], self.routines[routines:]
            raise

    @contextmanager
    def routine(self, entity: str, *, of_post: bool = False) -> Iterator[None]:
        """Notes what the block changes as coming with a character's turn, or a scene's round."""
        mark, earlier = self.state.mark, len(self.routines)
        yield
        changes = [each for each in self.state.changes(mark) if each.key not in keys.TURN_ORDER]
        if changes and self.fight:
            # It takes the place of any routine inside it.
            self.routines[earlier:] = [Routine(entity, self.round, changes, of_post)]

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
            shares=self.shares,
            routines=self.routines,
            moot=[each.before for each in changes if each.key == keys.OVERDUE and each.before],
            deadlines=[
                Deadline(
                    change.entity,
                    change.key.removeprefix(keys.TIMER),
                    change.after and datetime.fromisoformat(change.after["due"]),
                    (change.after or change.before)["scene"],
                )
                for change in changes
                if change.key.startswith(keys.TIMER)
            ],
            lines=self.report.lines(),
            whispers=self.report.whispers,
        )
