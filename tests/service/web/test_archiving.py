"""Putting a game away, bringing it back and deleting it."""

import pytest
from sqlalchemy import select

from rules.files import FileError
from service.archive.verifying import differences
from service.games.archiving import archive_game, reopen_game
from service.store.models import Model
from service.store.models.forums import Arrival
from tests.service.web.console import Console, words
from tests.service.web.routes import everything_stored, requests_to, send
from webhooks.kinds import connector_class

SETUP = "/games/abbey/setup"
WEBHOOK = {"name": "lantern", "kind": "generic", "secret_env": "S", "reply_url": "http://a.invalid"}


@pytest.fixture
def console(database, tmp_path):
    return Console(database, tmp_path)


@pytest.fixture
def game(console):
    return console.load(forum=WEBHOOK)


def assert_verified(console):
    with console.database.read() as connection:
        assert list(differences(connection, console.game().id)) == []


def test_an_archived_game_hears_no_post_and_fires_no_timer_until_it_is_reopened(console, gm):
    console.post("gm", "[gm]damage Bram 50[/gm]")
    console.post("bo", "[action]rest[/action]")
    console.post("ana", "[action]swing from the chandelier[/action]")
    gm.submit(f"{SETUP}/archive")
    console.post("gm", "[gm]damage Ogre 50[/gm]")
    console.wait(days=20)
    console.referee.finish(console.game().id)
    assert (console.value("Bram", "hp"), console.value("Ogre", "hp")) == (50, 300)
    assert (console.replies(), console.referee.due_games()) == ([], [])
    assert "All of your games are archived" in words(gm.get("/"))
    assert "Archived abbey" in words(gm.get("/games"))
    assert "Rest" in words(gm.get("/games/abbey/ledger/"))
    assert_verified(console)

    gm.submit(f"{SETUP}/reopen")
    console.post("gm", "[gm]damage Ogre 1[/gm]")
    assert (console.value("Bram", "hp"), console.value("Ogre", "hp")) == (100, 299)
    assert "chandelier" in words(gm.get("/"))
    assert_verified(console)


def test_nobody_misses_a_turn_while_the_game_is_archived(console, gm):
    console.post("gm", "[gm]clock 2 hours[/gm] [gm]start combat with Mira, Ogre[/gm]")
    console.post("gm", "[action=Ogre]pass[/action]")
    for _ in range(2):
        gm.submit(f"{SETUP}/archive")
    console.wait(days=20)
    assert "The game is paused" in words(gm.submit(f"{SETUP}/reopen"))
    console.wait(days=1)
    assert console.replies() == []
    console.post("gm", "[gm]resume[/gm]")
    assert "Up next: Mira" in console.replies()[-1]
    assert_verified(console)


def test_an_archived_game_can_be_read_but_not_changed(console, gm):
    console.post("ana", "[action]attack Ogre[/action]")
    gm.submit(f"{SETUP}/archive")
    before = everything_stored(console)
    for rule, method, path in requests_to(console.app):
        if "game" in rule.arguments and rule.endpoint != "setup.reopen":
            status = send(gm, method, path).status_code
            is_open = method == "GET" or rule.endpoint in ("setup.archive", "setup.delete")
            assert (status == 409) != is_open, path
    with pytest.raises(FileError, match="abbey is archived"):
        console.load(forum=WEBHOOK, threads=["412", "413"])
    assert everything_stored(console) == before


def test_the_forum_is_neither_read_nor_written_to(wire, monkeypatch):
    wiring = wire("mybb")
    board, reader = wiring.board, connector_class("mybb")
    catch_up = reader.catch_up

    def change(deed):
        with wiring.database.write() as connection:
            deed(connection, wiring.game_id, "Gwen", wiring.clock())

    def archive_during(*read):
        wiring.write("Never sent")
        change(archive_game)
        return catch_up(*read)

    with monkeypatch.context() as patch:
        patch.setattr(reader, "catch_up", archive_during)
        wiring.work()
    board.post(57, "While it was archived")
    wiring.clock.wait(3600)
    assert (wiring.envoy.due_forums(), board.replies) == ([], [])

    change(reopen_game)
    board.post(57, "Afterwards")
    wiring.work()
    assert [arrival.text for arrival in wiring.rows(Arrival)] == ["Afterwards"]


def rows_of_game(console, game_id):
    tables = [table for table in Model.metadata.sorted_tables if "game_id" in table.columns]
    with console.database.read() as connection:
        found = (connection.execute(select(table).filter_by(game_id=game_id)) for table in tables)
        return [row for rows in found for row in rows]


def test_deleting_takes_an_archived_game_and_its_name_and_touches_no_other(console):
    other = console.load(name="tower", threads=["7"])
    game = console.load()
    gm = console.sign_in("Gwen", games=[game.id])
    console.post("bo", "[action]rest[/action] [action]swing from the chandelier[/action]")
    others_rows = rows_of_game(console, other.id)

    assert "Only an archived game" in words(gm.submit(f"{SETUP}/delete", name="abbey"))
    gm.submit(f"{SETUP}/archive")
    assert "not the game's name" in words(gm.submit(f"{SETUP}/delete", name="tower"))
    assert_verified(console)

    assert "abbey is deleted" in words(gm.submit(f"{SETUP}/delete", name="Abbey "))
    assert (rows_of_game(console, game.id), rows_of_game(console, other.id)) == ([], others_rows)
    # An invitation that is still open grants games by their ids.
    assert console.load().id != game.id
