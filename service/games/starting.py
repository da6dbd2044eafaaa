"""Starting a game from the console."""

import re
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, select
from sqlalchemy.exc import IntegrityError

from rules.files import InvalidError, Problem, validate
from service.accounts.grants import grant
from service.accounts.users import User
from service.forums import DESK
from service.games.files import GameFile
from service.games.loading import set_up
from service.games.rulesets import Choice
from service.store.models.games import GameRow


def start_game(
    connection: Connection,
    user: User,
    name: str,
    forum: Row[Any],
    choice: Choice,
    thread: str | None,
    now: datetime,
) -> None:
    """Raises InvalidError, which must roll back."""
    check_name(connection, name)
    # At the desk an account is only a name, and a thread only a label.
    at_desk = forum.kind == DESK
    thread = thread or (_as_id(name) if at_desk else None)
    written = {
        "name": name,
        "ruleset": "the snapshot",
        "gms": [_as_id(user.name)] if at_desk else [],
        "threads": [thread] if thread else [],
    }
    try:
        game = set_up(
            connection,
            validate(GameFile, written),
            choice.snapshot,
            forum.id,
            None,
            now,
            by=user.name,
        )
    except IntegrityError as error:
        raise _taken(name) from error
    choice.keep_text(connection, game.game_id)
    if not user.operator:
        grant(connection, user.id, games=[game.game_id])


def check_name(connection: Connection, name: str) -> None:
    """Raises InvalidError if another game has it."""
    if connection.scalar(select(GameRow.id).where(GameRow.name == name)):
        raise _taken(name)


def _taken(name: str) -> InvalidError:
    return InvalidError([Problem(("name",), f"There is already a game called {name}.")])


def _as_id(name: str) -> str:
    return " ".join(re.sub("[,/]", " ", name).split())
