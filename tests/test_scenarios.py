from pathlib import Path

import pytest

from service.archive.verifying import differences
from service.scenarios import play

SCENARIOS = Path(__file__).parent / "scenarios"
ALL = sorted(str(path.relative_to(SCENARIOS)) for path in SCENARIOS.rglob("*.yaml"))
ON_POSTGRESQL = [
    "gm-queue.yaml",
    "ralfer-rest.yaml",
    "referee/edits-waiting.yaml",
    "referee/threads.yaml",
    "referee/undo.yaml",
]


def assert_passes(name, database):
    *_, last = play(SCENARIOS / name, database)
    assert not last.failures, "\n".join([*last.failures, *(text for _, text in last.messages)])
    with database.read() as connection:
        assert list(differences(connection, game_id=1)) == []


@pytest.mark.parametrize("name", ALL)
def test_scenario(name, sqlite_database):
    assert_passes(name, sqlite_database)


@pytest.mark.parametrize("name", ON_POSTGRESQL)
def test_scenario_on_postgresql(name, postgresql_database):
    assert_passes(name, postgresql_database)
