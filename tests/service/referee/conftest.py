import pytest

from tests.service.referee.campaign import READABLE, Campaign


@pytest.fixture
def game(sqlite_database, tmp_path):
    return Campaign(sqlite_database, tmp_path)


@pytest.fixture
def readable_game(sqlite_database, tmp_path):
    return Campaign(sqlite_database, tmp_path, READABLE)


@pytest.fixture
def game_on_each_database(database, tmp_path):
    return Campaign(database, tmp_path)
