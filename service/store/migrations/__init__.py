"""The schema's history, kept by Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from service.store.database import DatabaseSetupError

VERSION_TABLE = "alembic_version"
_MIGRATION_LOCK = int.from_bytes(b"turnkeep")


def configure(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade(connection: Connection, revision: str | None = None) -> None:
    """Runs inside a write transaction, which on SQLite already keeps other processes out."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    wanted = revision or _known_revisions()[0]
    if revision_of(connection) != wanted:
        command.upgrade(configure(connection), wanted)


def is_current(connection: Connection) -> bool:
    return revision_of(connection) == _known_revisions()[0]


def revision_of(connection: Connection) -> str | None:
    """None for a database that has never been migrated. Refuses one that is too new."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None:
        refuse_newer(current, "This database")
    return current


def refuse_newer(revision: str, whose: str) -> None:
    if revision not in (known := _known_revisions()):
        raise DatabaseSetupError(
            f"{whose} was written by a newer Turnkeeper (its schema is {revision}; this"
            f" version knows up to {known[0]}). Upgrade Turnkeeper. Nothing was changed."
        )


def _known_revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory.from_config(configure()).walk_revisions()]
