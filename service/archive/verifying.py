"""Rebuilding a game from its ledger, with no rules run, and comparing that with what is stored."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Row, select

from service.games.snapshots import digest_of
from service.referee.ledger import EVENTS_VERSION
from service.referee.queue import UNDECIDED, Status
from service.store.models.games import EntryRow, GameRow, ItemRow, RecordRow, RulesetRow, TimerRow

_ENTRIES_AT_ONCE = 200
_LONGEST_SHOWN = 200
_GAME_COLUMNS = (
    *("name", "forum_id", "ruleset", "ruleset_source", "built_in"),
    *("house_rules", "catalog", "settings", "gms", "archived", "last_entry", "last_ruling"),
)
_DECISIONS = {"approval": Status.APPROVED, "rejection": Status.REJECTED}

type _Place = tuple[str, str]
"""An entity, and the key of one of its values or the name of one of its timers."""


def differences(connection: Connection, game_id: int) -> Iterator[str]:
    """A sentence for each. It holds the game's present state in memory, and never its history."""
    replay = _Replay()
    ledger = (
        select(EntryRow.position, EntryRow.number, EntryRow.kind, EntryRow.version, EntryRow.events)
        .where(EntryRow.game_id == game_id)
        .order_by(EntryRow.position)
        .execution_options(yield_per=_ENTRIES_AT_ONCE)
    )
    try:
        with connection.execute(ledger) as entries:
            for entry in entries:
                yield from replay.take(entry)
        yield from _compare_with_stored(connection, game_id, replay)
        yield from _compare_queue(connection, game_id, replay)
    except (ValueError, TypeError, AttributeError, KeyError) as error:
        yield f"After entry {replay.game['last_entry']}, something can't be read: {error}."


class _Replay:
    def __init__(self) -> None:
        self.game: dict[str, Any] = {"last_entry": 0, "last_ruling": 0}
        self.values: dict[_Place, Any] = {}
        self.timers: dict[_Place, str | None] = {}
        self.undone_by: dict[int, int] = {}
        self.decided: dict[int, Status] = {}

    def take(self, entry: Row[*tuple[Any, ...]]) -> Iterator[str]:
        """Applies the entry, and names whatever in it doesn't follow from those before."""
        if entry.version != EVENTS_VERSION:
            raise ValueError(f"the next has the unknown layout {entry.version}")
        here, events = f"Entry {entry.position}", entry.events
        if entry.position != self.game["last_entry"] + 1:
            yield f"{here} follows entry {self.game['last_entry']}: the ledger has a gap."
        for entity, key, before, after in events.get("changes", ()):
            if (left := self.values.pop((entity, key), None)) != before:
                yield _jump(here, self.label((entity, key)), before, left)
            if after is not None:
                self.values[entity, key] = after
        for part, (before, after) in events.get("setup", {}).items():
            if (left := self.game.get(part)) != before:
                yield _jump(here, f"the game's {part}", before, left)
            self.game[part] = after
        self._note(entry)

    def _note(self, entry: Row[*tuple[Any, ...]]) -> None:
        """Applies the parts that hold no value from before."""
        events = entry.events
        for entity, name, due, scene in events.get("deadlines", ()):
            self.timers[entity, name] = due and _deadline(datetime.fromisoformat(due), scene)
        if "undoes" in events:
            self.undone_by[events["undoes"]] = entry.position
        if entry.kind in _DECISIONS:
            self.decided[events["item"]] = _DECISIONS[entry.kind]
        self.game["last_entry"] = entry.position
        self.game["last_ruling"] = entry.number or self.game["last_ruling"]

    def label(self, place: _Place) -> str:
        entity, key = place
        return f"{self.values.get((entity, 'name'), entity)}'s {key}"


def _compare_with_stored(connection: Connection, game_id: int, replay: _Replay) -> Iterator[str]:
    game = connection.execute(select(GameRow).filter_by(id=game_id)).one()
    records = connection.execute(select(RecordRow).filter_by(game_id=game_id))
    values = {(row.entity, key): value for row in records for key, value in row.data.items()}
    running = connection.execute(select(TimerRow).filter_by(game_id=game_id))
    timers = {(row.entity, row.name): _deadline(row.due, row.scene) for row in running}
    undone = select(EntryRow.position, EntryRow.undone_by).filter_by(game_id=game_id)
    undone_by = dict(connection.execute(undone.where(EntryRow.undone_by.is_not(None))).all())
    columns = {name: getattr(game, name) for name in _GAME_COLUMNS}
    for label, stored, rebuilt in (
        (replay.label, values, replay.values),
        (lambda place: f"The timer for {replay.label(place)}", timers, replay.timers),
        ("The entry that undid entry {}".format, undone_by, replay.undone_by),
        ("The game's {}".format, columns, replay.game),
    ):
        yield from (f"{label(key)} {how}" for key, how in _unequal(stored, rebuilt))
    snapshot = connection.scalar(select(RulesetRow.data).filter_by(digest=game.ruleset))
    if digest_of(snapshot) != game.ruleset:
        yield "The game's copy of its ruleset has been altered."


def _compare_queue(connection: Connection, game_id: int, replay: _Replay) -> Iterator[str]:
    """The ledger holds each decision. An edit opens or withdraws an item without an entry."""
    last = connection.execute(select(GameRow.last_item).filter_by(id=game_id)).scalar_one()
    stored = select(ItemRow.number, ItemRow.state, ItemRow.entry).filter_by(game_id=game_id)
    items = {item.number: item for item in connection.execute(stored)}
    for number in sorted({*range(1, last + 1), *items, *replay.decided}):
        here, item, decided = f"Queue item {number}", items.get(number), replay.decided.get(number)
        if item is None:
            yield f"{here} is missing."
        elif number > last:
            yield f"{here} is stored, but the game's last is {last}."
        elif decided != (item.state if item.state in _DECISIONS.values() else None):
            yield f"{here} is {item.state}, but the ledger gives {decided or 'no decision'}."
        elif item.state in UNDECIDED and item.entry in replay.undone_by:
            yield f"{here} still waits, but entry {item.entry}, which opened it, is undone."


def _unequal(stored: Mapping[Any, Any], rebuilt: Mapping[Any, Any]) -> Iterator[tuple[Any, str]]:
    for key in sorted(stored.keys() | rebuilt.keys()):
        if (found := stored.get(key)) != (wanted := rebuilt.get(key)):
            yield key, f"is {_shown(found)}, but the ledger gives {_shown(wanted)}."


def _jump(here: str, what: str, before: object, left: object) -> str:
    return f"{here} changes {what} from {_shown(before)}, but earlier ones give {_shown(left)}."


def _deadline(due: datetime, scene: str) -> str:
    return f"{due.astimezone(UTC).isoformat()} in {scene}"


def _shown(value: object) -> str:
    text = "nothing" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
