"""A game's records, with the changes of one ruling laid over them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.cast import Cast, is_cast_key, member_of
from rules.rulings import Change, Record
from rules.world import World


class _Records(dict[str, dict[str, Any]]):
    """Each is copied from the world when it is first wanted."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __missing__(self, entity: str) -> dict[str, Any]:
        return self.setdefault(entity, dict(self._world.record(entity)))


class State:
    """Values are replaced whole and never changed in place, as the ledger keeps the old ones."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._records = _Records(world)
        self._journal: list[tuple[str, str, Any]] = []
        self._cast: Cast | None = None
        self._recast: set[str] = set()
        self.unsettled: dict[str, None] = {}
        """Entities that have changed since their pools and timers were last looked at."""

    def record(self, entity: str) -> Record:
        """A live view, which shows later changes too."""
        return self._records[entity]

    def get(self, entity: str, key: str, default: Any = None) -> Any:
        return self._records[entity].get(key, default)

    def set(self, entity: str, key: str, value: Any) -> None:
        """None removes the key."""
        before = self._records[entity].get(key)
        if before != value:
            self._journal.append((entity, key, before))
            self.unsettled[entity] = None
            self._write(entity, key, value)

    def under(self, entity: str, prefix: str) -> dict[str, Any]:
        """The values whose keys start with the prefix, by the rest of the key."""
        found = {k: v for k, v in self._records[entity].items() if k.startswith(prefix)}
        return {key.removeprefix(prefix): found[key] for key in sorted(found)}

    def erase(self, entity: str) -> None:
        for key in list(self._records[entity]):
            self.set(entity, key, None)

    @property
    def cast(self) -> Cast:
        if self._cast is None:
            self._cast = self._world.cast()
            if self._recast:
                kept = (m for m in self._cast.members.values() if m.id not in self._recast)
                changed = (member_of(entity, self._records[entity]) for entity in self._recast)
                self._cast = Cast([*kept, *filter(None, changed)])
        return self._cast

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Takes back the block's changes if it raises."""
        mark = self.mark
        try:
            yield
        except Exception:
            while len(self._journal) > mark:
                self._write(*self._journal.pop())
            raise

    @property
    def mark(self) -> int:
        """The present point, for `changes` to start from."""
        return len(self._journal)

    def changes(self, since: int = 0) -> list[Change]:
        originals: dict[tuple[str, str], Any] = {}
        for entity, key, before in self._journal[since:]:
            originals.setdefault((entity, key), before)
        return [
            Change(entity, key, before, after)
            for (entity, key), before in originals.items()
            if (after := self._records[entity].get(key)) != before
        ]

    def _write(self, entity: str, key: str, value: Any) -> None:
        if value is None:
            self._records[entity].pop(key, None)
        else:
            self._records[entity][key] = value
        if is_cast_key(key):
            self._recast.add(entity)
            self._cast = None
