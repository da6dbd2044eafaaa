import gzip
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import delete, func, inspect, select

from service import health
from service.archive import backups, long_read
from service.store import migrations
from service.store.database import open_database
from service.store.models.forums import Letter
from service.web import create_app
from tests.service.archive.kept import GM, KEPT, KEPT_AT, Network, every_row

LATER_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{}"

def upgrade():
    op.alter_column("users", "name", new_column_name="title")
    op.create_table("banners", sa.Column("id", sa.Integer, primary_key=True))
    op.execute("INSERT INTO banners SELECT id FROM users")
"""


@pytest.fixture
def file(tmp_path):
    (folder := tmp_path / "backups").mkdir()
    return folder / "monday.backup"


@pytest.fixture
def new_sqlite(tmp_path):
    with closing(open_database(f"sqlite:///{tmp_path}/new.db")) as database:
        yield database


def last_letter(database):
    with database.read() as connection:
        return connection.scalar(select(func.max(Letter.id)))


def test_everything_goes_to_postgresql_and_back(
    filled, postgresql_database, new_sqlite, turnkeeper, file
):
    given_out = last_letter(filled)
    with filled.write() as connection:
        connection.execute(delete(Letter).where(Letter.id > given_out - 3))
    for source, target in [(filled, postgresql_database), (postgresql_database, new_sqlite)]:
        code, said = turnkeeper(source, "backup", file)
        assert (code, source.engine.url.database in said) == (0, True)
        assert turnkeeper(target, "restore", file)[0] == 0
        assert every_row(target) == every_row(filled)
    for database in (postgresql_database, new_sqlite):
        Network(database).post("spewal", GM, "[roll]d6[/roll]")
        assert last_letter(database) == given_out + 1
    assert (file.stat().st_mode & 0o777, list(file.parent.iterdir())) == (0o600, [file])


def test_a_backup_is_of_one_moment_while_play_goes_on(database, new_sqlite, file, monkeypatch):
    backups.restore_from(KEPT[-1], database)
    before, network, rows_of = every_row(database), Network(database), backups._rows

    def interrupted(connection, table):
        network.post("ralfer", GM, "[gm]damage Ogre 1[/gm]")
        return rows_of(connection, table)

    monkeypatch.setattr(backups, "_rows", interrupted)
    backups.back_up(database, file)
    backups.restore_from(file, new_sqlite)
    assert every_row(new_sqlite) == before != every_row(database)


def test_a_backup_to_a_slow_disk_is_not_taken_for_a_frozen_worker(postgresql_database):
    limit = select(func.current_setting("idle_in_transaction_session_timeout"))
    with long_read(postgresql_database) as connection:
        assert connection.scalar(limit) == "0"
    with postgresql_database.write() as connection:
        assert connection.scalar(limit) != "0"


def test_a_failed_backup_leaves_the_last_one(filled, turnkeeper, file, monkeypatch):
    def fill_the_disk(_descriptor):
        raise OSError(28, "No space left on device")

    shutil.copy(KEPT[-1], file)
    monkeypatch.setattr("os.fsync", fill_the_disk)
    code, said = turnkeeper(filled, "backup", file)
    assert (code, "No space left on device" in said) == (1, True)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (KEPT[-1].read_bytes(), [file])


def test_a_backup_replaces_no_other_kind_of_file(filled, turnkeeper):
    assert "is not a backup" in turnkeeper(filled, "backup", filled.engine.url.database)[1]
    assert turnkeeper(filled, "verify")[0] == 0


def test_a_mistyped_database_is_not_backed_up(new_sqlite, turnkeeper, file):
    assert "Check DATABASE_URL" in turnkeeper(new_sqlite, "backup", file)[1]
    assert not file.exists()


def test_only_an_empty_database_is_restored_into(database, turnkeeper):
    create_app(database)
    with database.write() as connection:
        health.beat(connection, KEPT_AT)
    assert turnkeeper(database, "restore", KEPT[-1])[0] == 0
    Network(database).settle("ralfer")
    before = every_row(database)
    code, said = turnkeeper(database, "restore", KEPT[-1])
    assert (code, "is not empty" in said, every_row(database)) == (1, True, before)


def rewritten(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)))


SPOILED = {
    "empty": (lambda data: b"", "is not a file that"),
    "a game file": (lambda data: b"name: abbey\n", "is not a file that"),
    "another archive": (lambda data: gzip.compress(b"name: abbey\n"), "is not a file that"),
    "barely begun": (lambda data: data[:20], "cut short or damaged"),
    "half": (lambda data: data[: len(data) // 2], "cut short or damaged"),
    "all but a byte": (lambda data: data[:-1], "cut short or damaged"),
    "overwritten": (lambda data: data[:-900] + bytes(9) + data[-891:], "cut short or damaged"),
    "a row short": (rewritten(lambda text: text[: text.rindex(b"\n", 0, -1)]), "cut short"),
    "newer": (rewritten(lambda text: text.replace(b'n":"', b'n":"9', 1)), "a newer Turnkeeper"),
    "other tables": (rewritten(lambda text: text.replace(b"pulse", b"x", 1)), "the tables of"),
}


@pytest.mark.parametrize(("spoil", "says"), SPOILED.values(), ids=SPOILED)
def test_a_bad_file_is_refused_and_leaves_nothing(new_sqlite, turnkeeper, file, spoil, says):
    file.write_bytes(spoil(KEPT[-1].read_bytes()))
    code, said = turnkeeper(new_sqlite, "restore", file)
    assert (code, inspect(new_sqlite.engine).get_table_names()) == (1, [])
    assert says in said


def test_a_restore_that_fails_at_its_last_row_leaves_postgresql_empty(
    postgresql_database, turnkeeper, file
):
    file.write_bytes(SPOILED["a row short"][0](KEPT[-1].read_bytes()))
    assert turnkeeper(postgresql_database, "restore", file)[0] == 1
    assert not any(every_row(postgresql_database).values())


def test_a_later_version_migrates_a_backup_and_carries_its_own_new_table(
    database, new_sqlite, file, tmp_path, monkeypatch
):
    folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
    (folder / "versions" / "later.py").write_text(LATER_MIGRATION.format(KEPT[-1].stem))
    monkeypatch.setattr(migrations, "__file__", str(folder / "__init__.py"))
    backups.restore_from(KEPT[-1], database)
    backups.back_up(database, file)
    backups.restore_from(file, new_sqlite)
    with new_sqlite.read() as connection:
        titles = connection.exec_driver_sql("SELECT title FROM users JOIN banners USING (id)")
        assert sorted(titles.scalars()) == ["Gwen", "Odile"]
