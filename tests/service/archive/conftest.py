import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner

from service.archive.backups import restore_from
from service.cli import main
from service.store.database import open_database
from tests.service.archive.kept import KEPT


@pytest.fixture
def turnkeeper():
    def run(database, *arguments):
        environment = {"DATABASE_URL": database.url}
        result = CliRunner(env=environment, catch_exceptions=False).invoke(
            main, list(map(str, arguments))
        )
        return result.exit_code, result.output

    return run


@pytest.fixture(scope="session")
def _filled_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "filled.db"
    with closing(open_database(f"sqlite:///{path}")) as template:
        restore_from(KEPT[-1], template)
    return path


@pytest.fixture
def filled(_filled_template, tmp_path):
    """The newest kept database, on SQLite."""
    path = shutil.copy(_filled_template, tmp_path / "filled.db")
    with closing(open_database(f"sqlite:///{path}")) as database:
        yield database
