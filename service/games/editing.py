"""Changing one part of a game's set-up, by the same path as loading its file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select

from rules.files import validate
from service.games.files import GameFile
from service.games.loading import set_up
from service.games.scenes import threads_of
from service.games.snapshots import Snapshot
from service.referee.setups import stored_ruleset
from service.referee.sitting import Sitting, lock_game
from service.store.models.games import GameRow


@dataclass(slots=True)
class Draft:
    connection: Connection
    file: dict[str, Any]
    """The game's file, without its characters."""
    snapshot: Snapshot
    takes_upgrade: bool = False


@contextmanager
def editing_setup(connection: Connection, game_id: int, by: str, now: datetime) -> Iterator[Draft]:
    """Saves the draft as the block leaves it. Raises InvalidError, which must roll back."""
    lock_game(connection, game_id)
    game = connection.execute(select(GameRow).where(GameRow.id == game_id)).one()
    file = {
        key: getattr(game, key) for key in ("name", "house_rules", "settings", "gms", "catalog")
    }
    file["threads"] = threads_of(Sitting(connection, game_id, now))
    ruleset = stored_ruleset(connection, game.ruleset)
    draft = Draft(connection, file, Snapshot(ruleset, game.built_in, game.ruleset_source))
    yield draft
    edited = validate(GameFile, {**draft.file, "ruleset": "the snapshot"})
    set_up(connection, edited, draft.snapshot, game.forum_id, game_id, now, draft.takes_upgrade, by)
