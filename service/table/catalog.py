"""A game's catalog: its entries as flat cells, and changing them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy import select

from rules import (
    BESTIARY,
    Blank,
    Game,
    RefusalError,
    Span,
    Table,
    enrol,
    entry_blanks,
    find_blank,
    fold,
)
from rules.files import InvalidError, Problem, key
from rules.rulings import Line
from service.referee.commands import shorten
from service.referee.overrides import Override
from service.referee.sitting import Sitting
from service.referee.tables import whole_table
from service.store.models.games import GameRow
from service.table.cells import Cells, cells_of, edits, values_of

_LONG_FORMS = {"condition": "while", "steps": "reward"}


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    values: dict[str, Any]
    """By the names of its kind's blanks."""
    own: bool = True
    """False for one of the ruleset's, which a game can replace but not remove."""

    @property
    def name(self) -> str:
        return str(self.values.get("name", ""))

    def with_values(self, values: Mapping[str, Any]) -> Self:
        merged = {n: value for n, value in {**self.values, **values}.items() if value is not None}
        return replace(self, values=merged, own=True)

    def as_written(self) -> dict[str, Any]:
        return {"kind": self.kind} | {n: value for n, value in self.values.items() if n != "name"}


class Catalog:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, rules = sitting, sitting.setup.rules
        stored = select(GameRow.catalog, GameRow.house_rules).where(GameRow.id == sitting.game.id)
        self._written, self._house_rules = sitting.connection.execute(stored).one()
        self.blanks = entry_blanks(rules)
        self._sources = {
            fold(name): (name, written, source is self._written)
            for source in (rules.rules.catalog, self._written)
            for name, written in source.items()
        }

    def names(self) -> list[str]:
        """Folded, and in order."""
        return sorted(self._sources)

    def get(self, name: str) -> Entry | None:
        if fold(name) not in self._sources:
            return None
        name, written, own = self._sources[fold(name)]
        given = {key(field): value for field, value in written.items()}
        kind = key(given.pop("kind"))
        if kind == BESTIARY:
            given |= given.pop("sheet", None) or {}
        values = {_name_in(self.blanks[kind], field): value for field, value in given.items()}
        return Entry(kind, {"name": name, **values}, own)

    def cells(self, entry: Entry) -> Cells:
        return cells_of(self.blanks[entry.kind], entry.values)

    def check(self, added: Sequence[Entry]) -> None:
        """Raises InvalidError as `change` would, and changes nothing."""
        rules = self._sitting.setup.rules
        game = Game(rules.ruleset, self._house_rules, self._after([], added), rules.settings)
        table = whole_table(self._sitting)
        enrol(Table(game, table.world, table.scene, table.dice, table.now), {})

    def change(self, override: Override, removed: Sequence[Entry], added: Sequence[Entry]) -> None:
        """Raises InvalidError, with paths as in a game file."""
        override.change_catalog(self._written, self._after(removed, added), _news(removed, added))

    def _after(self, removed: Sequence[Entry], added: Sequence[Entry]) -> dict[str, Any]:
        gone = {fold(entry.name) for entry in (*removed, *added)}
        kept = {name: each for name, each in self._written.items() if fold(name) not in gone}
        return kept | {entry.name: entry.as_written() for entry in added}


def save_entry(override: Override, name: str, kind: str, shown: Cells, typed: Cells) -> None:
    """A new entry has no `name` yet. Raises InvalidError, with a blank's name for a path."""
    catalog = Catalog(override.sitting)
    old = catalog.get(name) if name else Entry(kind, {})
    if old is None or old.kind != kind:
        raise RefusalError(f"{name} is no longer in the catalog.")
    if not (wanted := edits(shown, typed, catalog.cells(old))):
        raise RefusalError("That changes nothing.")
    new = old.with_values(values_of(catalog.blanks[kind], wanted))
    if fold(new.name) != fold(name) and catalog.get(new.name):
        raise InvalidError([Problem(("name",), f"The catalog already has {new.name}.")])
    try:
        catalog.change(override, [old] if name and old.own else [], [new])
    except InvalidError as error:
        here = ("catalog", new.name)
        raise InvalidError(
            Problem(p.path[2:] if p.path[:2] == here else (), p.message) for p in error.problems
        ) from error


def remove_entry(override: Override, name: str) -> None:
    """Raises InvalidError where a sheet or another entry needs it."""
    catalog = Catalog(override.sitting)
    entry = catalog.get(name)
    if not (entry and entry.own):
        raise RefusalError(f"{name} is not one of this game's own entries.")
    catalog.change(override, [entry], [])


def _name_in(blanks: Sequence[Blank], field: str) -> str:
    blank = find_blank(blanks, field) or find_blank(blanks, _LONG_FORMS.get(field, field))
    return blank.name if blank else field


def _news(removed: Sequence[Entry], added: Sequence[Entry]) -> list[Line]:
    """Figures are left out, and the bestiary's names too, as the players may not have met them."""
    kept = {fold(entry.name) for entry in added}
    gone = [entry for entry in removed if fold(entry.name) not in kept]
    sentences = [
        f"{what} the catalog: {shorten(', '.join(names))}."
        for what, entries in (("Entered in", added), ("Removed from", gone))
        if (names := [entry.name for entry in entries if entry.kind != BESTIARY])
    ]
    if any(entry.kind == BESTIARY for entry in (*removed, *added)):
        sentences.append("The bestiary has changed.")
    return [(Span(sentence),) for sentence in sentences]
