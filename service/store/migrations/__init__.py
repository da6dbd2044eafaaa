"""The schema's history, kept by Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from service.store.database import DatabaseSetupError

_MIGRATION_LOCK = int.from_bytes(b"turnkeep")


def configure(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    """Runs inside a write transaction, which on SQLite already keeps other processes out."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = configure(connection)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise DatabaseSetupError(
            f"This database was written by a newer Turnkeeper (its schema is {current}; this"
            f" version knows up to {known[0]}). Upgrade Turnkeeper. Nothing was changed."
        )
    if current != known[0]:
        command.upgrade(config, "head")
