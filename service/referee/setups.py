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

from pydantic import Field
from sqlalchemy import Connection, Text, bindparam, cast, select

from rules import Cast, Game, Ruleset, Settings
from rules.files import validate
from service.store.models.games import GameRow, RulesetRow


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


class Recent[Value]:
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
_compiled: Recent[tuple[Game, GameSettings]] = Recent(64)
_rulesets: Recent[Ruleset] = Recent(32)

_SETUP = select(
    GameRow.gms,
    GameRow.secret,
    GameRow.ruleset,
    # As text, which need not be parsed for rules that are already compiled.
    *(cast(column, Text) for column in (GameRow.house_rules, GameRow.catalog, GameRow.settings)),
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
    gms, secret, *written = connection.execute(_SETUP, {"game": game_id}).one()
    rules, settings = _compiled.get(tuple(written), lambda: _compile(connection, *written))
    return Setup(rules, tuple(rules.ruleset.labels), settings, tuple(gms), bytes.fromhex(secret))


def _compile(connection: Connection, digest: str, *as_json: str) -> tuple[Game, GameSettings]:
    house_rules, catalog, chosen = map(json.loads, as_json)
    settings = validate(GameSettings, chosen)
    return Game(stored_ruleset(connection, digest), house_rules, catalog, settings), settings
