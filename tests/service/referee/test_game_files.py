"""Loading, updating and exporting."""

import pytest
from sqlalchemy import update

from rules import load_ruleset
from rules.files import FileError, Source
from service.games import UnknownGameError, export_game, load_game, upload_game
from service.games.snapshots import Snapshot
from service.scenarios import scratch_database
from service.store.models import Model
from service.store.models.forums import Forum, Thread
from service.store.models.games import GameRow

HARDY = "ruleset: {extends: ralfer, name: hardy}"


def everything(game):
    with game.database.read() as connection:
        return [
            connection.execute(table.select()).all() for table in Model.metadata.tables.values()
        ]


def test_loading_the_same_file_changes_nothing(game):
    game.post("[gm]damage Mira 5[/gm]", "1")
    before = everything(game)
    assert not game.load(game.text).created
    assert everything(game) == before


def test_an_update_leaves_what_play_has_changed(game_on_each_database):
    game = game_on_each_database
    game.post("[gm]damage Mira 5[/gm]", "1")
    game.load(game.text.replace("hp: 100", "hp: 200, str: 18").replace("gms: [1]", "gms: 2"))
    game.post("[gm]damage Ogre 1[/gm]", "1")
    game.post("[gm]damage Ogre 10[/gm]", "2")
    values = [game.value(*of) for of in [("Mira",), ("Mira", "str"), ("Bram",), ("Ogre",)]]
    assert values == [95, 18, 200, 290]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("ruleset: ralfer", "ruleset: ralfr", r":2: .*Did you mean ralfer\?"),
        ("gms:", "gsm:", r":4: .*gms"),
        ("[412]", "[412, 412]", ":5: Thread 412 is listed twice"),
        ("[412]", "[412, {id: 9, continues: 421}]", r":5: .*Did you mean 412\?"),
        ("[412]", "412, 413", ":5: .*square brackets"),
        ("[412]", "412 413", r":5: .*\[412, 413\]"),
        ("name: abbey", "name: ..", ":1: Give the game a name"),
        ("Ogre: {level", "Ogre: {levle", r":9: .*Did you mean level\?"),
        ("gms: [1]", "gms: [1]\nsettings: {roll_tag: no}", r":5: .*Did you mean roll_tags\?"),
        ("name: abbey", "name: priory", ":5: Thread 412 already belongs to another game"),
    ],
)
def test_a_mistake_is_placed_and_changes_nothing(game, right, wrong, message):
    before = everything(game)
    with pytest.raises(FileError, match=message):
        game.load(game.text.replace(right, wrong).replace("/reply", "/moved"))
    assert everything(game) == before


def test_a_change_of_settings_in_play_is_announced(game):
    game.post("[gm]damage Mira 5[/gm]", "1")
    game.letters()
    game.load(game.text + "settings: {hold_pvp: no}\n")
    assert "Hold pvp: yes → no." in game.replies()[0]


def test_a_scene_follows_its_thread_and_a_dropped_thread_is_not_watched(game):
    game.post("[action]rest[/action]")
    game.load(game.text.replace("[412]", "[{id: 414, continues: 412}]"))
    game.letters()
    game.now = game.referee.next_deadline()
    game.post("[gm]damage Ogre 1[/gm]", "1", thread="412")
    assert ([thread for thread, _ in game.letters()], game.value("Ogre")) == (["414"], 300)


def test_correcting_a_mistyped_thread_keeps_the_characters_in_it(game):
    scene = game.rows(Thread)[0].scene
    game.load(game.text.replace("[412]", "[421]"))
    assert [(thread.remote_id, thread.scene) for thread in game.rows(Thread)] == [("421", scene)]


def test_an_upgrade_changes_a_games_ruleset_only_on_request(game):
    (current,) = game.rows(GameRow)
    older = Snapshot(load_ruleset({"extends": "ralfer", "name": "older"}, None), None, "")
    with game.database.write() as connection:
        digest = older.save(connection)
        connection.execute(update(GameRow).values(ruleset=digest, setup_version="before upgrade"))
    assert game.load(game.text).ruleset_held_back
    assert game.rows(GameRow)[0].ruleset == digest
    assert "name: older" in export_game(game.database, "abbey", game.now)
    game.load(game.text, update_ruleset=True)
    assert game.rows(GameRow)[0].ruleset == current.ruleset


def test_a_gms_own_ruleset_is_read_again(game, tmp_path):
    for name in ("first", "second"):
        (tmp_path / "mine.yaml").write_text(f"extends: ralfer\nname: {name}")
        assert not game.load(game.text.replace("ralfer", "mine.yaml")).ruleset_held_back
        assert f"name: {name}" in export_game(game.database, "abbey", game.now)


def test_an_upload_reaches_no_forum_no_file_and_no_other_game(game, tmp_path):
    forums = game.rows(Forum)

    def upload(text, game_id=game.id):
        source = Source.from_text(text, "upload")
        return upload_game(game.database, source, forums[0].id, game_id, game.now)

    upload(game.text.replace("/reply", "/moved") + "  Wolf: {level: 1}\n")
    assert (game.rows(Forum), game.value("Wolf")) == (forums, 100)
    (tmp_path / "mine.yaml").write_text("extends: ralfer")
    with pytest.raises(FileError, match="upload:2: "):
        upload(game.text.replace("ralfer", str(tmp_path / "mine.yaml")))
    with pytest.raises(FileError, match="Another game is named abbey"):
        upload(game.text, game_id=None)


@pytest.mark.parametrize("ruleset", ["ruleset: ralfer", HARDY])
def test_an_export_loads_again_as_the_same_game(game, tmp_path, monkeypatch, ruleset):
    monkeypatch.setenv("SECRET", "whsec_aGlkZGVu")
    game.load(
        game.text.replace("ruleset: ralfer", ruleset).replace(
            "[412]", "[{id: 413, ooc: yes}, 412, 500, {id: 414, continues: 412}]"
        )
        + '  "No": {has: ["Épée (old, bent)"]}\n  "Null":\n'
        + 'catalog: {"Épée (old, bent)": {kind: weapon, min: 1, max: 2}}\n'
        + "settings: {roll_tags: no, time_zone: Europe/Paris}\n"
    )
    game.post("[gm]damage Ogre 5[/gm]", "1")
    exported = export_game(game.database, "abbey", game.now)
    assert Source.from_text(exported, "export").data["characters"]["Ogre"]["hp"] == "295"
    assert "whsec" not in exported
    assert game.rows(GameRow)[0].secret not in exported
    game.load(exported)
    assert export_game(game.database, "abbey", game.now) == exported
    with scratch_database() as elsewhere:
        load_game(elsewhere, game.file, game.now)
        assert export_game(elsewhere, "abbey", game.now) == exported


def test_an_export_leaves_out_a_summon(game):
    game.load(game.text + "  Witch: {level: 30, has: [Marsh Hound]}\n")
    game.post("[action=Witch]summon Marsh Hound[/action]", "1")
    assert game.value("Marsh Hound") == 100
    exported = Source.from_text(export_game(game.database, "abbey", game.now), "export").data
    assert set(exported["characters"]) == {"Mira", "Bram", "Ogre", "Witch"}


def test_exporting_an_unknown_game_suggests_the_near_one(game):
    with pytest.raises(UnknownGameError, match=r"Did you mean abbey\?"):
        export_game(game.database, "abey", game.now)
