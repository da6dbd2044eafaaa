"""What a process remembers of each game between transactions.

Everything is remembered under a version that names exactly one content, so an entry may be out of
use but is never wrong, whichever process changed the game and whether or not it committed.
"""

import json
import secrets
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from threading import Lock
from typing import Generic, TypeVar

from pydantic import Field
from sqlalchemy import Connection, bindparam, select

from rules import Cast, Game, Ruleset, Settings
from rules.files import validate
from service.store.models.games import GameRow, RulesetRow

Value = TypeVar("Value")


class GameSettings(Settings):
    roll_tags: bool = True
    posts_per_minute: int = Field(default=60, ge=1)


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Game
    labels: tuple[str, ...]
    settings: GameSettings
    gms: tuple[str, ...]
    secret: bytes


class Recent(Generic[Value]):
    """The values that were used last. Safe from any thread."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        value = make()
        with self._lock:
            self._values[key] = value
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value


casts: Recent[Cast] = Recent(256)
_setups: Recent[Setup] = Recent(256)
_compiled: Recent[Game] = Recent(64)
_rulesets: Recent[Ruleset] = Recent(32)

_SETUP = select(
    GameRow.ruleset,
    GameRow.house_rules,
    GameRow.catalog,
    GameRow.settings,
    GameRow.gms,
    GameRow.secret,
).where(GameRow.id == bindparam("game"))


def new_version() -> str:
    return secrets.token_hex(12)


def setup_of(connection: Connection, game_id: int, version: str) -> Setup:
    return _setups.get(version, lambda: _read_setup(connection, game_id))


def stored_ruleset(connection: Connection, digest: str) -> Ruleset:
    def read() -> Ruleset:
        snapshot = select(RulesetRow.data).where(RulesetRow.digest == digest)
        return Ruleset(connection.execute(snapshot).scalar_one())

    return _rulesets.get(digest, read)


def _read_setup(connection: Connection, game_id: int) -> Setup:
    game = connection.execute(_SETUP, {"game": game_id}).one()
    ruleset = stored_ruleset(connection, game.ruleset)
    settings = validate(GameSettings, game.settings)
    rules = _compiled.get(
        json.dumps([game.ruleset, game.house_rules, game.catalog, game.settings]),
        lambda: Game(ruleset, game.house_rules, game.catalog, settings),
    )
    return Setup(
        rules, tuple(ruleset.labels), settings, tuple(game.gms), bytes.fromhex(game.secret)
    )
