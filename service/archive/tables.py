"""The tables as some revision of the schema has them, which the models may have left behind."""

from functools import cache

from sqlalchemy import (
    JSON,
    Connection,
    MetaData,
    NullPool,
    Table,
    column,
    create_engine,
    func,
    inspect,
    select,
    table,
)

from service.store.migrations import VERSION_TABLE, upgrade

_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def tables_at(connection: Connection, revision: str) -> list[Table]:
    """Each after those that it refers to, and none of another program that shares the database."""
    metadata = MetaData()
    metadata.reflect(connection, only=_names_at(revision))
    for each in metadata.tables.values():
        for field in each.columns:
            if isinstance(field.type, JSON):
                field.type = JSON(none_as_null=True)
    return metadata.sorted_tables


@cache
def _names_at(revision: str) -> list[str]:
    with create_engine("sqlite://", poolclass=NullPool).begin() as blank:
        upgrade(blank, revision)
        return [name for name in inspect(blank).get_table_names() if name != VERSION_TABLE]


def last_id(connection: Connection, of: Table) -> int | None:
    if (key := of.autoincrement_column) is None:
        return None
    if connection.dialect.name == "sqlite":
        counter = select(_SQLITE_COUNTERS.c.seq).filter_by(name=of.name)
    else:
        counter = select(
            func.pg_sequence_last_value(func.pg_get_serial_sequence(of.name, key.name))
        )
    return max(connection.scalar(counter) or 0, connection.scalar(select(func.max(key))) or 0)


def set_last_id(connection: Connection, of: Table, last: int | None) -> None:
    if (key := of.autoincrement_column) is None or not last:
        return
    if connection.dialect.name == "sqlite":
        connection.execute(_SQLITE_COUNTERS.delete().filter_by(name=of.name))
        connection.execute(_SQLITE_COUNTERS.insert().values(name=of.name, seq=last))
    else:
        sequence = func.pg_get_serial_sequence(of.name, key.name)
        connection.execute(select(func.setval(sequence, last)))
