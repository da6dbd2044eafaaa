"""An empty, migrated database for each test that asks: once on SQLite, once on PostgreSQL."""

import os
import shutil
from contextlib import closing
from uuid import uuid4

import pytest


def _open(url):
    # Imported late, so that the tests of the other two packages don't load the service.
    from service.store.database import open_database

    return closing(open_database(url))


@pytest.fixture(autouse=True)
def _never_the_users_database(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "unset-by-the-tests")


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import Postgres, find_pg_ctl

    if not find_pg_ctl():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    server = Postgres()
    try:
        server.execute("CREATE DATABASE migrated")
        with _open(server.url("migrated")) as template:
            template.migrate()
        yield server
    finally:
        server.remove()


@pytest.fixture(scope="session")
def _sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "migrated.db"
    with _open(f"sqlite:///{path}") as template:
        template.migrate()
    return path


@pytest.fixture
def sqlite_database(_sqlite_template, tmp_path):
    path = shutil.copy(_sqlite_template, tmp_path / "turnkeeper.db")
    with _open(f"sqlite:///{path}") as database:
        yield database


@pytest.fixture
def postgresql_database(postgres):
    name = f"test_{uuid4().hex}"
    postgres.execute(f"CREATE DATABASE {name} TEMPLATE migrated")
    with _open(postgres.url(name)) as database:
        yield database
    postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """`database.url` opens it from another process."""
    return request.getfixturevalue(f"{request.param}_database")
