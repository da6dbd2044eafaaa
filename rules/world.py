"""Where the rules read state from. The application implements this over its store."""

from typing import Protocol

from rules.cast import Cast, member_of
from rules.rulings import Record, Ruling


class World(Protocol):
    def record(self, entity: str) -> Record:
        """A character's, scene's or game's record as last stored; empty if there is none."""

    def cast(self) -> Cast:
        """Who is in the game. Worth caching until a ruling changes the cast."""


class MemoryWorld:
    """A world with no store, for a ruleset's examples."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}

    def record(self, entity: str) -> Record:
        return self.records.get(entity, {})

    def cast(self) -> Cast:
        return Cast(filter(None, (member_of(*each) for each in self.records.items())))

    def keep(self, ruling: Ruling) -> Ruling:
        self.records |= ruling.records
        return ruling
