"""Copying a whole database to a file, and from that file into either kind of database."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, DateTime, Table, exists, func, select

from service.archive import long_read
from service.archive.files import BackupError, Contents, Part, damaged, read_backup, write_backup
from service.archive.tables import last_id, set_last_id, tables_at
from service.store.database import Database
from service.store.migrations import VERSION_TABLE, refuse_newer, revision_of, upgrade
from service.store.models.accounts import UserRow
from service.store.models.forums import Forum

_ROWS_AT_ONCE = 200


def back_up(database: Database, path: Path) -> Contents:
    """One moment of the database, which it neither migrates nor makes any writer wait for."""
    with long_read(database) as connection:
        revision = revision_of(connection)
        if revision is None:
            raise BackupError("Turnkeeper has never used this database. Check DATABASE_URL.")
        tables = tables_at(connection, revision)
        contents = Contents(revision=revision, parts=[_part(connection, each) for each in tables])
        write_backup(path, contents, (row for each in tables for row in _rows(connection, each)))
    return contents


def restore_from(path: Path, database: Database) -> Contents:
    """One transaction: builds the backup's own schema, fills it, and then migrates it."""
    with read_backup(path) as (contents, rows), database.write() as connection:
        refuse_newer(contents.revision, str(path))
        _clear(connection)
        upgrade(connection, contents.revision)
        tables = {table.name: table for table in tables_at(connection, contents.revision)}
        layout = {name: set(table.columns.keys()) for name, table in tables.items()}
        if layout != {part.table: set(part.columns) for part in contents.parts}:
            raise BackupError(f"{path} does not have the tables of schema {contents.revision}.")
        for part in contents.parts:
            if _fill(connection, tables[part.table], part, rows) != part.rows:
                raise damaged(path)
        upgrade(connection)
    return contents


def _part(connection: Connection, table: Table) -> Part:
    return Part(
        table=table.name,
        columns=table.columns.keys(),
        rows=connection.execute(select(func.count()).select_from(table)).scalar_one(),
        last_id=last_id(connection, table),
    )


def _rows(connection: Connection, table: Table) -> Iterator[tuple[Any, ...]]:
    in_order = select(table).order_by(*table.primary_key)
    with connection.execute(in_order.execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
        yield from map(tuple, rows)


def _clear(connection: Connection) -> None:
    """A service that has merely been started, as a Procfile host starts it, leaves it empty."""
    if (revision := revision_of(connection)) is None:
        return
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"LOCK TABLE {Forum.__tablename__}, {UserRow.__tablename__}")
    if connection.scalar(select(exists(Forum) | exists(UserRow))):
        raise BackupError(
            "This database is not empty: it has a game, a forum or an account."
            " Set DATABASE_URL to a new one."
        )
    for table in reversed(tables_at(connection, revision)):
        table.drop(connection)
    connection.exec_driver_sql(f"DROP TABLE {VERSION_TABLE}")


def _fill(connection: Connection, table: Table, part: Part, rows: Iterator[list[Any]]) -> int:
    """Takes the part's rows from the front of `rows`, and says how many there were."""
    moments = [column.name for column in table.columns if isinstance(column.type, DateTime)]
    named = (dict(zip(part.columns, row, strict=True)) for row in islice(rows, part.rows))
    count = 0
    while batch := list(islice(named, _ROWS_AT_ONCE)):
        for row in batch:
            row |= {name: datetime.fromisoformat(row[name]) for name in moments if row[name]}
        connection.execute(table.insert(), batch)
        count += len(batch)
    set_last_id(connection, table, part.last_id)
    return count
