"""Keeping a game for years: checking it against its ledger, backing it up, and restoring it."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from service.store.database import Database


@contextmanager
def long_read(database: Database) -> Iterator[Connection]:
    """`read`, for one that may pause for a slow disk or a pager. It keeps no game locked."""
    with database.read() as connection:
        if not database.is_sqlite:
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield connection
