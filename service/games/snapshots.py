"""A game's own copy of its ruleset."""

import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from rules import BUILT_IN, Ruleset, load_ruleset
from rules.files import Source, key
from service.store.database import upsert
from service.store.models.games import RulesetRow


def digest_of(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Snapshot:
    ruleset: Ruleset
    built_in: str | None
    source: str
    """A digest of what the GM wrote. While that is the same, a change is an upgrade's doing."""

    def save(self, connection: Connection) -> str:
        digest = digest_of(self.ruleset.data)
        new = upsert(connection, RulesetRow).values(digest=digest, data=self.ruleset.data)
        connection.execute(new.on_conflict_do_nothing())
        return digest


def take_snapshot(reference: str | dict[str, Any], folder: Path | None) -> Snapshot:
    """A path is followed only where there is a folder to start from."""
    ruleset = load_ruleset(reference, folder)
    written: object = reference
    built_in = None
    if isinstance(reference, str):
        built_in = next((name for name in BUILT_IN if key(name) == key(reference)), None)
        written = built_in or (folder and Source.read(folder / reference).data)
    return Snapshot(ruleset, built_in, digest_of(written))
