"""Writing a game as a file that loads again."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, select

from rules import BUILT_IN, export_sheet, is_summon, load_ruleset
from rules.files import suggest
from service.games.scenes import threads_of
from service.games.snapshots import digest_of
from service.games.yaml_text import as_yaml
from service.referee.setups import stored_ruleset
from service.referee.sitting import Sitting
from service.referee.tables import whole_table
from service.store.database import Database
from service.store.models.forums import Forum
from service.store.models.games import GameRow


class UnknownGameError(LookupError):
    """The message suggests the near name."""


def game_named(connection: Connection, name: str) -> Row[Any]:
    game = connection.execute(select(GameRow).where(GameRow.name == name)).first()
    if game is None:
        known = sorted(connection.scalars(select(GameRow.name)))
        listed = f" The games are {', '.join(known)}." if known else " None has been loaded."
        raise UnknownGameError(f"There is no game named {name}.{suggest(name, known) or listed}")
    return game


def export_game(database: Database, name: str, now: datetime, *, with_forum: bool = True) -> str:
    """The file names the variables that hold a forum's credentials, and has no dice secret."""
    with database.read() as connection:
        game = game_named(connection, name)
        forum = connection.execute(select(Forum).where(Forum.id == game.forum_id)).one()
        sitting = Sitting(connection, game.id, now)
        table = whole_table(sitting)
        threads = [entry.model_dump(exclude_defaults=True) for entry in threads_of(sitting)]
        lasting = (m for m in sitting.cast().members.values() if not is_summon(table, m.id))
        members = sorted(lasting, key=lambda member: member.name)
        file = {
            "name": game.name,
            "ruleset": _ruleset(connection, game.ruleset, game.built_in),
            "house_rules": game.house_rules,
            "settings": game.settings,
            "forum": {"name": forum.name, "kind": forum.kind, **forum.settings}
            if with_forum
            else None,
            "gms": game.gms,
            "threads": [entry if len(entry) > 1 else entry["id"] for entry in threads],
            "catalog": game.catalog,
            "characters": {member.name: export_sheet(table, member.id) for member in members},
        }
    return as_yaml(file, width=100)


def _ruleset(connection: Connection, digest: str, built_in: str | None) -> object:
    """A built-in's name, while that still means the game's own rules; else the rules in full."""
    if built_in in BUILT_IN and digest_of(load_ruleset(built_in, None).data) == digest:
        return built_in
    return stored_ruleset(connection, digest).data
