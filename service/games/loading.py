"""Creating a game, or updating its set-up. On any error nothing changes."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, insert, select, update

from rules import enrol
from rules.files import InvalidError, Problem, Source, key, validate
from service.forums import save_forum
from service.games.announcing import announce_changes
from service.games.files import GameFile
from service.games.scenes import link_threads
from service.games.snapshots import Snapshot, take_snapshot
from service.referee.ledger import Occasion, enter
from service.referee.setups import new_version
from service.referee.sitting import Sitting, lock_game
from service.store.database import Database
from service.store.models.games import GameRow


@dataclass(frozen=True, slots=True)
class Loaded:
    game_id: int
    name: str
    created: bool
    ruleset_held_back: bool
    """The game kept its snapshot, although the ruleset that its file names has moved on."""


def load_game(
    database: Database, path: Path, now: datetime, *, update_ruleset: bool = False
) -> Loaded:
    """The operator's load, which may name a forum and read a ruleset's file. Raises FileError."""
    source = Source.read(path)
    with source.blame():
        file = validate(GameFile, source.data)
        snapshot = take_snapshot(file.ruleset, path.parent)
        with database.write() as connection:
            named = select(GameRow.id, GameRow.forum_id).where(GameRow.name == file.name)
            game_id, forum_id = connection.execute(named).first() or (None, None)
            if file.forum:
                forum_id = save_forum(connection, file.forum)
            if forum_id is None:
                message = (
                    "A new game needs a forum. For one that is run by pasting posts,"
                    " write forum: {name: desk, kind: desk}."
                )
                raise InvalidError([Problem(("forum",), message)])
            return set_up(connection, file, snapshot, forum_id, game_id, now, update_ruleset)


def upload_game(
    database: Database,
    source: Source,
    forum_id: int,
    game_id: int | None,
    now: datetime,
    by: str | None = None,
) -> Loaded:
    """A GM's load, which reaches no file, no forum and no other game. Raises FileError."""
    data = source.data
    if isinstance(data, dict):
        data = {name: value for name, value in data.items() if key(name) != "forum"}
    with source.blame():
        file = validate(GameFile, data)
        snapshot = take_snapshot(file.ruleset, folder=None)
        with database.write() as connection:
            holder = connection.scalar(select(GameRow.id).where(GameRow.name == file.name))
            if holder not in (None, game_id):
                raise InvalidError([Problem(("name",), f"Another game is named {file.name}.")])
            return set_up(connection, file, snapshot, forum_id, game_id, now, by=by)


def set_up(
    connection: Connection,
    file: GameFile,
    snapshot: Snapshot,
    forum_id: int,
    game_id: int | None,
    now: datetime,
    update_ruleset: bool = False,
    by: str | None = None,
) -> Loaded:
    """Raises InvalidError, upon which the transaction must be rolled back."""
    wanted = {
        "name": file.name,
        "forum_id": forum_id,
        "ruleset": snapshot.save(connection),
        "ruleset_source": snapshot.source,
        "built_in": snapshot.built_in,
        "house_rules": file.house_rules,
        "catalog": file.catalog,
        "settings": file.settings.model_dump(mode="json", exclude_unset=True),
        "gms": list(dict.fromkeys(file.gms)),
        "archived": False,
    }
    created, held_back = game_id is None, False
    if game_id is None:
        game_id, before = _create(connection, wanted), dict.fromkeys(wanted)
    else:
        lock_game(connection, game_id)
        stored = connection.execute(select(GameRow).where(GameRow.id == game_id)).one()
        if stored.archived:
            message = f"{stored.name} is archived. Reopen it in the console first."
            raise InvalidError([Problem(("name",), message)])
        before = {name: getattr(stored, name) for name in wanted}
        if stored.ruleset_source == snapshot.source and not update_ruleset:
            held_back, wanted["ruleset"] = stored.ruleset != wanted["ruleset"], stored.ruleset
        if before != wanted:
            this_game = update(GameRow).where(GameRow.id == game_id)
            connection.execute(this_game.values(**wanted, setup_version=new_version()))
    changed = {name: [before[name], new] for name, new in wanted.items() if before[name] != new}
    _seat(Sitting(connection, game_id, now), file, changed, by)
    return Loaded(game_id, file.name, created, held_back)


def _create(connection: Connection, setup: dict[str, Any]) -> int:
    new = insert(GameRow).values(
        **setup,
        secret=secrets.token_hex(32),
        setup_version=new_version(),
        cast_version=new_version(),
    )
    return connection.execute(new.returning(GameRow.id)).scalar_one()


def _seat(sitting: Sitting, file: GameFile, changed: dict[str, Any], by: str | None) -> None:
    scene = link_threads(sitting, file.threads)
    ruling = enrol(sitting.table(scene, sitting.now), file.characters)
    if changed or ruling.changes:
        occasion = Occasion("setup", scene, sitting.now, author=by, events={"setup": changed})
        enter(sitting, ruling, occasion, None)
    announce_changes(sitting, scene, changed, by)
    sitting.write()
