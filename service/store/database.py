"""Opening the database, and the two kinds of transaction that everything else uses."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    ScalarSelect,
    create_engine,
    event,
    exc,
    func,
    make_url,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite

# Alembic is slow to import.
lazy from service.store.migrations import is_current, upgrade

PATIENCE_SECONDS = 5
"""How long to wait for a lock or a connection before the database counts as unavailable."""

UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
"""What a locked, full, read-only or unreachable database raises. The work may succeed later."""

_SQLITE_SETTINGS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
# Without these, a server that vanishes leaves a query waiting for a quarter of an hour.
_KEEPALIVE = {
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 2,
    "tcp_user_timeout": 20_000,
}
_EXAMPLES = "Use postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH."


class DatabaseSetupError(Exception):
    """The database can't be used as configured. The message says what to change."""


class Database:
    """PostgreSQL, whose own row locks keep writers apart."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    @property
    def url(self) -> str:
        """The address to open this database by, password included."""
        return self.engine.url.render_as_string(hide_password=False)

    @property
    def is_sqlite(self) -> bool:
        return self.engine.name == "sqlite"

    def write(self) -> AbstractContextManager[Connection]:
        """One transaction, durable once the block ends. Never open one inside another."""
        return self.engine.begin()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view, which waits for no writer."""
        with self.engine.connect() as connection:
            yield connection.execution_options(isolation_level="REPEATABLE READ")

    def migrate(self) -> None:
        """Brings the schema up to date. Any number of processes may do so at once."""
        try:
            with self.read() as connection:
                if is_current(connection):
                    return
            with self.write() as connection:
                upgrade(connection)
        except exc.DBAPIError as error:
            raise DatabaseSetupError(
                f"The database at {self.engine.url.set(query={})} can't be used: {cause_of(error)}."
                " Check DATABASE_URL."
            ) from error

    def close(self) -> None:
        self.engine.dispose()


class _SQLiteDatabase(Database):
    """SQLite has one writer at a time, and queueing for it here beats its sleep-and-retry."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._turn = threading.Lock()
        self._writer: Connection | None = None

    @contextmanager
    def write(self) -> Iterator[Connection]:
        if not self._turn.acquire(timeout=PATIENCE_SECONDS):
            raise exc.TimeoutError("database is locked")
        try:
            if self._writer is None:
                self._writer = self.engine.connect()
            with self._writer.begin():
                self._writer.exec_driver_sql("BEGIN IMMEDIATE")
                yield self._writer
        finally:
            self._turn.release()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    def close(self) -> None:
        with self._turn:
            if self._writer is not None:
                self._writer.close()
                self._writer = None
        super().close()


def open_database(url: str | None = None) -> Database:
    """The database at `url`, else at DATABASE_URL, else a file in the user's data folder."""
    address = _parse(url or os.environ.get("DATABASE_URL", "").strip())
    if address.get_backend_name() == "sqlite":
        return _open_sqlite(address)
    if address.get_backend_name() in ("postgres", "postgresql"):
        return _open_postgresql(address)
    raise DatabaseSetupError(f"DATABASE_URL names neither PostgreSQL nor SQLite. {_EXAMPLES}")


def upsert(connection: Connection, model: type[Any]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(model) if connection.dialect.name == "sqlite" else postgresql.insert(model)


def count_where(*conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    """A column that counts, for each row of its query, the rows of another table."""
    return select(func.count()).where(*conditions).scalar_subquery()


def cause_of(error: exc.SQLAlchemyError) -> str:
    """The driver's own first line, without the statement or any row's values."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _parse(url: str) -> URL:
    if not url:
        path = user_data_path("turnkeeper", appauthor=False) / "turnkeeper.db"
        return URL.create("sqlite", database=str(path))
    try:
        return make_url(url)
    except exc.ArgumentError, ValueError:
        raise DatabaseSetupError(f"DATABASE_URL is not a database address. {_EXAMPLES}") from None


def _open_sqlite(url: URL) -> Database:
    if url.host or not url.database or url.database == ":memory:":
        raise DatabaseSetupError(f"DATABASE_URL names no SQLite file. {_EXAMPLES}")
    path = Path(url.database).expanduser().absolute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds the secret behind each game's dice.
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise DatabaseSetupError(
            f"The database file {path} can't be made: {error.strerror}. Check DATABASE_URL."
        ) from error
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        # The driver's own BEGIN comes too late to take the write lock or to hold a savepoint.
        connect_args={"isolation_level": None, "timeout": PATIENCE_SECONDS},
        max_overflow=-1,
        hide_parameters=True,
    )
    event.listen(engine.pool, "connect", _prepare_sqlite)
    return _SQLiteDatabase(engine)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # When two processes switch a new file to WAL together, SQLite fails one without waiting.
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.executescript(_SQLITE_SETTINGS)
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _open_postgresql(url: URL) -> Database:
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": PATIENCE_SECONDS, "client_encoding": "utf8", **_KEEPALIVE},
        pool_pre_ping=True,
        pool_timeout=PATIENCE_SECONDS,
        hide_parameters=True,
    )
    event.listen(engine.pool, "connect", _prepare_postgresql)
    return Database(engine)


def _prepare_postgresql(connection: Any, _record: object) -> None:
    with closing(connection.cursor()) as cursor:
        cursor.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
        # A machine that vanishes in mid-transaction must not keep its game locked.
        cursor.execute("SET idle_in_transaction_session_timeout = '10s'")
    connection.commit()
