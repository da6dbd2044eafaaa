"""Every version must open each kept database whole. Mend a failure here with a migration."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from service.accounts.sessions import authenticate
from service.archive.files import read_backup
from service.store.migrations import revision_of
from service.store.models.forums import Letter, Parcel
from tests.service.archive.kept import ANA, FOLDER, GM, KEPT, PASSWORD, THREADS, Network, every_row
from tests.service.web.console import Console
from webhooks.markup import Document


def test_the_present_schema_has_a_kept_database(sqlite_database):
    with sqlite_database.read() as connection:
        assert FOLDER / f"{revision_of(connection)}.backup" in KEPT, "Run make_fixture."


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.stem)
def test_a_kept_database_opens_whole_and_plays_on(kept, database, turnkeeper, tmp_path):
    code, said = turnkeeper(database, "restore", kept)
    assert code == 0, said
    with read_backup(kept) as (contents, _):
        counts = {table: len(rows) for table, rows in every_row(database).items()}
        assert counts.items() >= {(part.table, part.rows) for part in contents.parts}
    assert turnkeeper(database, "verify")[0] == 0
    network = Network(database)
    assert_replies_still_wait(database)
    assert_the_console_opens(network, tmp_path)
    assert_play_goes_on(network)
    assert turnkeeper(database, "verify")[0] == 0


def assert_replies_still_wait(database):
    with database.read() as connection:
        for model in (Letter, Parcel):
            documents = connection.scalars(select(model.document)).all()
            assert [Document.model_validate(document).lines for document in documents]


def assert_the_console_opens(network, folder):
    assert authenticate(network.database, "gwen", PASSWORD, {}, network.now).name == "Gwen"
    operator = Console(network.database, folder).sign_in("Newcomer", operator=True)
    for game in THREADS:
        for page in ("", "ledger", "ledger/1", "sheets"):
            response = operator.get(f"/games/{game}/{page}", follow_redirects=True)
            assert response.status_code == 200, (game, page)


def assert_play_goes_on(network):
    say, value = network.post, network.value

    network.settle("ralfer")
    assert (value("ralfer", "Ogre"), value("ralfer", "Mira")) == (250, 593)
    say("ralfer", GM, "[gm]approve[/gm] [gm]undo 1 only[/gm]")
    assert (value("ralfer", "Ogre"), value("ralfer", "Mira")) == (290, 591)

    say("kowsauni", ANA, "[action]attack Troll[/action]")
    assert value("kowsauni", "Ivy", "mp") == 16
    say("kowsauni", GM, "[action=Troll]pass[/action]")
    assert value("kowsauni", "Ivy", "mp") == 13

    say("spewal", GM, "[gm]heal Vik 5[/gm]")
    assert value("spewal", "Vik") == 55

    assert network.queue("dark-star") == ["held", "held"]
    say("dark-star", GM, "[gm]set Nyx hp_max 60[/gm] [gm]approve all[/gm]")
    assert value("dark-star", "Nyx", "str") == 13

    say("might-mind-magic", GM, "The imp hisses.")
    say("might-mind-magic", ANA, "[action]attack Imp[/action]")
    assert value("might-mind-magic", "Imp") == 40

    assert value("ralfer", "Bram") == 50
    network.now += timedelta(days=1)
    network.settle("ralfer")
    assert value("ralfer", "Bram") == 200
    assert [item for game in THREADS for item in network.queue(game)] == []
