"""The console under rules with a figure for each name, and with pools that harm adds to."""

import re

import pytest

from tests.service.web.console import html, words
from tests.service.web.table.filling import TABLE, form_at, import_file

RULES = {
    "stats": {"forward": 0, "bond(other)": {"min": -3, "max": 3}},
    "pools": {"harm": {"max": 6, "fills": True}, "stun": {"max": 4, "fills": True}},
    "actions": {"wait": {"steps": [{"set": {"forward": 0}}, {"damage": 1}]}},
}
CHARACTERS = {
    "Dust": {"player": "ana", "bond": {"Bo": 2, "Raider": -1}},
    "Bo": {"player": "bo", "harm": 2, "stun": 4},
    "Raider": {"hidden": True, "bond": {"Bo": -3}},
}


@pytest.fixture
def game(console):
    return console.load(ruleset=RULES, catalog={}, characters=CHARACTERS)


def save(gm, character, **values):
    return form_at(gm, f"{TABLE}sheets/edit?id=character:{character}", "Save").save(**values)


def test_the_editor_says_how_to_write_figures_and_takes_them(console, gm):
    assert "A name and a number for each other" in words(save(gm, "dust", bond="Bo: 3; Raider +1"))
    assert console.value("Dust", "bond") == ("Bo 3", "Raider 1")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("Bo 1, bo 3", "two figures for bo"), ("Bo 4", "can't be over 3"), ("Bo", "like Mira 2")],
)
def test_faulty_figures_are_refused(console, gm, typed, reason):
    assert reason in words(save(gm, "dust", bond=typed))
    assert console.value("Dust", "bond") == ("Bo 2", "Raider -1")


@pytest.mark.parametrize("by_post", [False, True])
def test_figures_follow_a_renamed_character(console, gm, by_post):
    if by_post:
        console.post("gm", "[gm]set Bo name Bones[/gm]")
    else:
        save(gm, "bo", name="Bones")
    assert console.value("Dust", "bond") == ("Raider -1", "Bones 2")
    assert console.value("Raider", "bond") == ("Bones -3",)
    assert not [reply for reply in console.replies() if "Raider" in reply]
    console.post("gm", "[gm]undo[/gm]")
    assert console.value("Dust", "bond") == ("Bo 2", "Raider -1")


def test_an_emptied_track_is_clear(console, gm):
    save(gm, "bo", harm="")
    assert console.value("Bo", "harm") == 0


def test_a_spreadsheet_and_a_game_file_carry_every_value(console, gm, operator):
    sheets = gm.get(f"{TABLE}sheets/export.csv").data
    console.load(name="copy", threads=["2"], ruleset=RULES, catalog={}, characters={})
    import_file(operator, "sheets", sheets, "copy")
    assert operator.get("/games/copy/sheets/export.csv").data == sheets
    assert "bond: [Bo 2, Raider -1]" in gm.get(f"{TABLE}setup/game.yaml").text


def test_the_desk_shows_the_tracks_that_have_taken_harm(gm):
    page = html(gm.get(f"{TABLE}desk"))
    assert [each.attributes["value"] for each in page.css("meter[aria-label=Stun]")] == ["4"]


def test_a_ruling_lists_only_what_changed(console, gm):
    console.post("ana", "[action]wait[/action]")
    assert re.findall(r"\w+ \d → \d", words(gm.get(f"{TABLE}ledger/1"))) == ["Harm 0 → 1"]


def test_a_players_sheet_sets_each_figure_off_from_its_name(console, gm, operator):
    operator.submit("/address", address="https://referee.example.org")
    console.post("ana", "[action]wait[/action]")
    link = re.search(r"/r/[\w-]+", gm.get(f"{TABLE}desk").text)[0]
    assert "Bo: 2, Raider: -1" in words(console.stranger().get(f"{link}/sheet"))
