import pytest

from service.archive.backups import restore_from
from tests.service.archive.kept import KEPT

RALFER = "game_id = (SELECT id FROM games WHERE name = 'ralfer')"
OGRE = f"{RALFER} AND data ->> 'name' = 'Ogre'"


def alter(database, statement):
    with database.write() as connection:
        assert connection.exec_driver_sql(statement).rowcount


@pytest.mark.parametrize(
    ("statement", "says"),
    [
        (
            f"UPDATE records SET data = json_set(data, '$.hp', 7) WHERE {OGRE}",
            "Ogre's hp is 7, but the ledger gives 260.",
        ),
        (f"DELETE FROM records WHERE {OGRE}", "Ogre's level is nothing, but the ledger gives 3."),
        (f"DELETE FROM timers WHERE {RALFER}", "The timer for Bram's rest"),
        (f"UPDATE timers SET due = '2030-01-01 00:00:00' WHERE {RALFER}", 'is "2030-01-01T'),
        ("UPDATE games SET gms = '[]' WHERE name = 'ralfer'", "gms is [], but the ledger gives"),
        (f"DELETE FROM ledger WHERE {RALFER} AND number = 1", "the ledger has a gap"),
        (f"DELETE FROM ledger WHERE {RALFER} AND number = 1", "changes Ogre's hp from 260, but"),
        (f"DELETE FROM ledger WHERE {RALFER} AND position > 3", "but the ledger gives 3."),
        (f"UPDATE ledger SET undone_by = NULL WHERE {RALFER}", "undid entry 3 is nothing"),
        (f"UPDATE ledger SET events = '{{' WHERE {RALFER}", "something can't be read"),
        (f"DELETE FROM items WHERE {RALFER} AND number = 2", "Queue item 2 is missing."),
        (f"UPDATE items SET state = 'open' WHERE {RALFER}", "1 is open, but the ledger gives appr"),
        (f"UPDATE items SET state = 'rejected' WHERE {RALFER}", "2 is rejected, but the ledger"),
        (f"UPDATE items SET entry = 3 WHERE {RALFER}", "2 still waits, but entry 3, which opened"),
        ("UPDATE games SET last_item = 1 WHERE name = 'ralfer'", "the game's last is 1."),
        (
            "UPDATE rulesets SET data = '{}' WHERE data ->> 'name' LIKE 'ralfer%'",
            "ruleset has been altered",
        ),
    ],
)
def test_a_difference_is_reported_for_its_game_alone(filled, turnkeeper, statement, says):
    alter(filled, statement)
    code, said = turnkeeper(filled, "verify")
    assert (code, said.count("differences 0,")) == (1, 4)
    assert says in said


def test_one_game_can_be_named(database, turnkeeper):
    restore_from(KEPT[-1], database)
    alter(database, f"DELETE FROM timers WHERE {RALFER}")
    assert turnkeeper(database, "verify", "ralfer")[0] == 1
    assert turnkeeper(database, "verify", "spewal") == (
        0,
        "spewal: differences 0, ledger entries 4.\n",
    )
    assert "Did you mean spewal?" in turnkeeper(database, "verify", "spewel")[1]
