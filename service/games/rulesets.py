"""A ruleset that a GM chose in the console: a built-in one, or the text of their own."""

from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import Connection, Row, delete, insert, select

from rules import read_ruleset
from rules.files import Source
from service.games.snapshots import Snapshot, digest_of, take_snapshot
from service.store.models.writing import RulesetTextRow


@dataclass(frozen=True, slots=True)
class Choice:
    snapshot: Snapshot
    text: str | None = None

    @classmethod
    def built_in(cls, name: str) -> Self:
        """Raises InvalidError."""
        return cls(take_snapshot(name, folder=None))

    @classmethod
    def written(cls, text: str, name: str) -> Self:
        """Raises FileError, with each mistake's line."""
        source = Source.from_text(text, name)
        return cls(Snapshot(read_ruleset(source), None, digest_of(source.data)), text)

    def keep_text(self, connection: Connection, game_id: int) -> None:
        """A snapshot has lost its comments and layout, which the GM's next edit needs."""
        if self.text is not None:
            connection.execute(delete(RulesetTextRow).where(RulesetTextRow.game_id == game_id))
            text = {"game_id": game_id, "source": self.snapshot.source, "text": self.text}
            connection.execute(insert(RulesetTextRow).values(text))


def written_text(connection: Connection, game: Row[Any]) -> str | None:
    """None unless the game's present ruleset was written in the console."""
    kept = select(RulesetTextRow.text).filter_by(game_id=game.id, source=game.ruleset_source)
    return connection.scalar(kept)
