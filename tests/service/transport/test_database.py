import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import insert, select

from service.store.database import DatabaseSetupError, open_database
from service.store.models import Model
from service.store.models.forums import Forum


def add_forum(connection, name):
    connection.execute(insert(Forum).values(name=name, kind="desk", settings={}))


def names(database):
    with database.read() as connection:
        return connection.scalars(select(Forum.name).order_by(Forum.name)).all()


def fail_after_adding(transaction, connection=None):
    with transaction as opened:
        add_forum(connection or opened, "lost")
        raise LookupError


def test_the_migrations_build_what_the_models_describe(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Model.metadata) == []


def test_a_failed_transaction_leaves_nothing(database):
    with pytest.raises(LookupError):
        fail_after_adding(database.write())
    assert names(database) == []


def test_a_failed_savepoint_spares_the_rest(database):
    with database.write() as connection:
        with pytest.raises(LookupError):
            fail_after_adding(connection.begin_nested(), connection)
        add_forum(connection, "kept")
    assert names(database) == ["kept"]


def test_a_read_keeps_one_view_while_others_write(database):
    with database.read() as reader:
        assert reader.execute(select(Forum)).all() == []
        with database.write() as writer:
            add_forum(writer, "later")
        assert reader.execute(select(Forum)).all() == []
    assert names(database) == ["later"]


def migrate_together(url):
    def migrate(_):
        with closing(open_database(url)) as database:
            database.migrate()
            return names(database)

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(migrate, range(4)))


def test_several_can_migrate_a_new_sqlite_file_at_once(tmp_path):
    assert migrate_together(f"sqlite:///{tmp_path}/new/folder.db") == [[]] * 4


def test_several_can_migrate_a_new_postgresql_database_at_once(postgres):
    postgres.execute("CREATE DATABASE unmigrated")
    assert migrate_together(postgres.url("unmigrated")) == [[]] * 4


def test_a_newer_schema_is_refused(database):
    with database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseSetupError, match="newer Turnkeeper"):
        database.migrate()


@pytest.mark.parametrize(
    "url", ["nonsense", "mysql://me:hunter2@db/x", "sqlite://", "postgres://me:hunter2@db:port/x"]
)
def test_a_bad_address_is_explained_without_its_password(url):
    with pytest.raises(DatabaseSetupError, match="DATABASE_URL") as raised:
        open_database(url)
    assert "hunter2" not in str(raised.value)


def test_a_missing_database_is_explained_without_its_password(postgres):
    url = postgres.url("absent").replace("postgres@", "postgres:hunter2@")
    with closing(open_database(url)) as database, pytest.raises(DatabaseSetupError) as raised:
        database.migrate()
    assert '"absent" does not exist' in str(raised.value)
    assert "hunter2" not in str(raised.value)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Chapter one. " * 100)
    database = open_database(f"sqlite:///{path}")
    with closing(database), pytest.raises(DatabaseSetupError, match="not a database"):
        database.migrate()
    assert path.read_text() == "Chapter one. " * 100


def test_without_an_address_it_is_a_durable_file_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL")
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    with closing(open_database()) as database, database.write() as connection:
        path = Path(database.engine.url.database)
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    assert path.is_relative_to(tmp_path)
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
