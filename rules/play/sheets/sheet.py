"""A character, as formulas read it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rules.catalog import Entry
from rules.files import key, suggest
from rules.formulas import Formula, FormulaError, Run, Value, as_number, show, truthy
from rules.names import fold
from rules.play import keys
from rules.play.sheets.facts import FACTS, kept_figure, read_stored, stored_number
from rules.ruleset.fields import Field
from rules.ruleset.schema import Condition
from rules.rulings import Record

if TYPE_CHECKING:
    from rules.play.sheets.table import Table


class Sheet:
    def __init__(self, table: Table, character: str, *, bare: bool = False) -> None:
        self.table: Table = table
        self.game = table.game
        self.id: str = character
        self.copy_entity = f"{character}@{table.scene}"
        self._record = table.state.record(character)
        self._scene = table.state.record(table.scene)
        self._bare = bare
        self._name = ""

    @property
    def entity(self) -> str:
        """Whose record holds the values: in a sparring thread, the copy's."""
        return self.id if self._values() is self._record else self.copy_entity

    @property
    def exists(self) -> bool:
        return bool(self._record)

    @property
    def name(self) -> str:
        # Remembered, so that a reply can still name a summon that has just gone.
        self._name = self._record.get("name") or self._record.get(keys.DRAFT) or self._name
        return self._name

    @property
    def player(self) -> str | None:
        player: str | None = self._record.get("player")
        return player

    @property
    def side(self) -> str:
        return fold(self.get("side") or ("players" if self.player else "gm"))

    @property
    def hidden(self) -> bool:
        """A sparring copy is hidden whenever the real sheet is."""
        return bool(self._values().get(keys.HIDDEN) or self._record.get(keys.HIDDEN))

    @property
    def is_draft(self) -> bool:
        return bool(self.get(keys.DRAFT))

    @property
    def away(self) -> bool:
        """Its player is, so this holds in a sparring thread too."""
        return bool(self._record.get(keys.TIMER + keys.AWAY))

    @property
    def fighting(self) -> bool:
        """In this scene's fight."""
        return bool(self.get(keys.FIGHT) == self.table.scene)

    @property
    def turn_key(self) -> str:
        return keys.TURN if self.fighting else keys.BUDGET + self.table.scene

    @property
    def turn(self) -> Record:
        """The latest turn in a fight, or outside one, the latest post's budget."""
        turn: Record = self.get(self.turn_key, {})
        return turn

    @property
    def standing(self) -> bool:
        return not self.conditions(lambda condition: condition.out)

    def without_bonuses(self) -> Sheet:
        return Sheet(self.table, self.id, bare=True)

    def get(self, key: str, default: Any = None) -> Any:
        return self._values().get(key, default)

    def set(self, key: str, value: Any) -> None:
        if self.exists:
            self.table.state.set(self.entity, key, value)

    def update_turn(self, **values: Any) -> None:
        self.set(self.turn_key, {**self.turn, **values})

    def value(self, name: str) -> Value:
        return self.read(name, Run(None))

    def stacks(self, name: str, run: Run) -> int:
        """Conditions are public, even when they follow from a hidden value."""
        if applied := self.get(keys.CONDITION + name):
            return int(applied)
        if not (when := self.game.rules.conditions[name].when):
            return 0
        secret = run.secret
        holds = truthy(when.evaluate(self, run))
        run.secret = secret
        return int(holds)

    def conditions(self, wanted: Callable[[Condition], object]) -> dict[str, Condition]:
        run = Run(None)
        return {
            name: condition
            for name, condition in self.game.rules.conditions.items()
            if wanted(condition) and self.stacks(name, run)
        }

    def entries(self, name: str) -> tuple[Entry, ...]:
        catalog = self.game.catalog
        names = map(fold, self.get(name, ()))
        return tuple(catalog[each] for each in names if each in catalog)

    def distance_key(self, other: Sheet) -> str:
        return keys.DISTANCE + "|".join(sorted((self.id, other.id)))

    def read(self, field: str, run: Run) -> Value:
        game = self.game
        if definition := game.fields.get(field):
            return self.side if field == "side" else self._field(definition, run)
        if field in game.rules.conditions:
            stacks = self.stacks(field, run)
            return stacks if game.rules.conditions[field].stacks > 1 else bool(stacks)
        if fact := FACTS.get(field):
            return fact(self)
        if field in game.rules.timers:
            return bool(self.get(keys.TIMER + field))
        if words := game.ruleset.vocabulary.lists.get(field):
            return tuple(word.split("/")[0] for word in words)
        if band := game.band_numbers.get(fold(field)):
            return band
        if key(field) != field:
            return self.read(key(field), run)
        raise FormulaError(f"Nothing is called {field}.{suggest(field, game.ruleset.readable)}")

    def call(self, name: str, arguments: Sequence[Value], run: Run) -> Value:
        if table := self.game.ruleset.tables.get(name):
            wanted = (as_number(v, self, run) if isinstance(v, Formula) else v for v in arguments)
            found = table.find(list(wanted))
            return found if isinstance(found, str) else found.evaluate(self, run)
        if (field := self.game.fields.get(name)) and field.each:
            whose, which = (self, *arguments)[-2:]
            if (kept := kept_figure(sheet := as_sheet(whose), field, which, run)) is not None:
                return kept
            scope = Given(sheet, dict.fromkeys(field.each.parameters, which))
            return stored_number(field.each.default, scope, run)
        if field and len(field.parameters) == len(arguments):
            scope = Given(self, dict(zip(field.parameters, arguments, strict=True)))
            return stored_number(field.default, scope, run)
        if name == "text":
            return show(arguments[0])
        if name == "distance":
            one, other = map(as_sheet, (self, *arguments)[-2:])
            return self._distance(one, other, run)
        raise FormulaError(f"There is no table or function called {name}.")

    def _values(self) -> Record:
        if keys.SPARRING not in self._scene:
            return self._record
        return self.table.state.record(self.copy_entity) or self._record

    def _distance(self, one: Sheet, other: Sheet, run: Run) -> Value:
        distance = self.table.state.get(self.table.scene, one.distance_key(other))
        if distance is None:
            return self.game.rules.distances.default.evaluate(self, run)
        return stored_number(distance, self, run)

    def _field(self, field: Field, run: Run) -> Value:
        stored = self._values().get(field.name, field.default)
        if field.role != "house rule" and field.type in ("number", "dice") and self.hidden:
            run.secret = True
        if field.type != "number":
            return read_stored(self, field, stored, run)
        if stored is None and field.role == "pool" and f"{field.name}_max" in self.game.fields:
            # Full means full with bonuses, even where this view of the sheet leaves them out.
            return self.table.sheet(self.id).read(f"{field.name}_max", run)
        value = stored if type(stored) is int else stored_number(stored, self, run)
        has_bonuses = (
            field.name in self.game.ruleset.bonuses or field.name in self.game.gear_bonuses
        )
        if has_bonuses and not self._bare and (bonus := self._bonus(field.name, run)):
            return tidy(as_number(value, self, run) + bonus)
        return value

    def _bonus(self, name: str, run: Run) -> int | Fraction:
        total: int | Fraction = 0
        for condition, bonus in self.game.ruleset.bonuses.get(name, ()):
            if stacks := self.stacks(condition, run):
                total += stacks * as_number(bonus, self, run)
        if name in self.game.gear_bonuses:
            equipment = self.game.rules.equipment
            carried = dict.fromkeys(e for e in self.entries("has") if e.kind not in equipment)
            worn = (
                e for e in self.entries("wielding") + self.entries("wearing") if e not in carried
            )
            for entry in (*carried, *worn):
                total += as_number(entry.bonuses.get(name), self, run)
        return total

    def company(self) -> list[Sheet]:
        """Those in the fight, or where there is none, in the scene."""
        return self.table.combatants() or self.table.present()

    def others(self) -> tuple[Sheet, ...]:
        return tuple(each for each in self.company() if each.id != self.id and each.standing)


@dataclass(frozen=True, slots=True)
class Given:
    """A character's scope, with some more names in it."""

    sheet: Sheet
    values: Mapping[str, Value]

    def read(self, name: str, run: Run) -> Value:
        return self.values[name] if name in self.values else self.sheet.read(name, run)

    def call(self, name: str, arguments: Sequence[Value], run: Run) -> Value:
        return self.sheet.call(name, arguments, run)


def as_sheet(value: Value) -> Sheet:
    if not isinstance(value, Sheet):
        raise FormulaError("A character is needed here, and none was given.")
    return value.table.sheet(value.id)


def tidy(number: int | Fraction) -> int | Fraction:
    return int(number) if number.denominator == 1 else number
