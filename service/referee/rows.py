"""One game's rows for the length of a transaction: each read once, and written in bulk.

The ORM's session does the same job, at three times the cost for each post.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, cast

from sqlalchemy import Connection, Executable, Select, bindparam, select

from service.store.models.games import OfGame

type _Key = tuple[Any, ...]


def rows_of(model: type[OfGame]) -> Select[Any]:
    """The start of a statement for `Rows.find`."""
    return select(model.__table__).where(model.game_id == bindparam("game"))


class _Statements:
    def __init__(self, model: type[OfGame]) -> None:
        table = model.metadata.tables[model.__tablename__]
        self.columns = table.columns.keys()
        self.key = table.primary_key.columns.keys()[1:]
        self.values = [name for name in self.columns if not table.c[name].primary_key]
        this_row = [column == bindparam(f"key_{column.key}") for column in table.primary_key]
        self.select = select(table).where(*this_row)
        self.select_many = rows_of(model).where(table.c[self.key[0]].in_(bindparam("keys")))
        self.insert = table.insert().inline()
        self.update = table.update().where(*this_row)
        self.delete = table.delete().where(*this_row)

    def key_of(self, row: OfGame) -> _Key:
        return tuple(map(vars(row).__getitem__, self.key))

    def locate(self, game_id: int, key: _Key) -> dict[str, Any]:
        named = {f"key_{name}": value for name, value in zip(self.key, key, strict=True)}
        return {"key_game_id": game_id, **named}


_statements = cache(_Statements)


class _Pending:
    """What is known of one table, and what has yet to be written to it."""

    def __init__(self) -> None:
        self.known: dict[_Key, OfGame | None] = {}
        self.added: dict[_Key, OfGame] = {}
        self.changed: dict[_Key, OfGame] = {}
        self.removed: set[_Key] = set()


class Rows:
    """A row is named by its primary key, less the game. A change to one must be `save`d."""

    def __init__(self, connection: Connection, game_id: int) -> None:
        self._connection = connection
        self._game_id = game_id
        self._tables: dict[type[OfGame], _Pending] = defaultdict(_Pending)

    def get[Row: OfGame](self, model: type[Row], *key: object) -> Row | None:
        known = self._tables[model].known
        if key not in known:
            statements = _statements(model)
            self._load(model, statements.select, statements.locate(self._game_id, key))
        return cast("Row | None", known.setdefault(key, None))

    def one[Row: OfGame](self, model: type[Row], *key: object) -> Row:
        """A row that another row refers to."""
        row = self.get(model, *key)
        if row is None:
            raise LookupError(f"{model.__tablename__} has no row {key}")
        return row

    def preload(self, model: type[OfGame], keys: Collection[object]) -> None:
        """Reads in one statement what `get` would read singly."""
        self.find(model, _statements(model).select_many, keys=list(keys))
        for key in keys:
            self._tables[model].known.setdefault((key,), None)

    def find[Row: OfGame](
        self, model: type[Row], statement: Executable, **values: object
    ) -> list[Row]:
        self._write(model)
        return self._load(model, statement, {"game": self._game_id, **values})

    def add[Row: OfGame](self, row: Row) -> Row:
        row.game_id = self._game_id
        key, table = _statements(type(row)).key_of(row), self._tables[type(row)]
        table.known[key] = table.added[key] = row
        return row

    def save(self, row: OfGame) -> None:
        key, table = _statements(type(row)).key_of(row), self._tables[type(row)]
        if key not in table.added:
            table.changed[key] = row

    def remove(self, model: type[OfGame], *key: object) -> None:
        table = self._tables[model]
        table.known[key] = None
        table.changed.pop(key, None)
        if table.added.pop(key, None) is None:
            table.removed.add(key)

    def write(self) -> None:
        for model in self._tables:
            self._write(model)

    def _load[Row: OfGame](
        self, model: type[Row], statement: Executable, values: dict[str, Any]
    ) -> list[Row]:
        known, key_of = self._tables[model].known, _statements(model).key_of
        stored = (model(**row) for row in self._connection.execute(statement, values).mappings())
        return [cast("Row", known.setdefault(key_of(row), row)) for row in stored]

    def _write(self, model: type[OfGame]) -> None:
        table, sql, game_id = self._tables[model], _statements(model), self._game_id
        if table.removed:
            self._connection.execute(sql.delete, [sql.locate(game_id, k) for k in table.removed])
            table.removed.clear()
        if table.added:
            added = [_values(row, sql.columns) for row in table.added.values()]
            self._connection.execute(sql.insert, added)
            table.added.clear()
        if table.changed:
            changed = [
                sql.locate(game_id, key) | _values(row, sql.values)
                for key, row in table.changed.items()
            ]
            self._connection.execute(sql.update, changed)
            table.changed.clear()


def _values(row: OfGame, columns: Iterable[str]) -> dict[str, Any]:
    given = vars(row)
    return {name: given.get(name) for name in columns}
