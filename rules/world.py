"""Where the rules read state from. The application implements this over its store."""

from typing import Protocol

from rules.cast import Cast
from rules.rulings import Record


class World(Protocol):
    def record(self, entity: str) -> Record:
        """A character's, scene's or game's record as last stored; empty if there is none."""

    def cast(self) -> Cast:
        """Who is in the game. Worth caching until a ruling changes the cast."""
