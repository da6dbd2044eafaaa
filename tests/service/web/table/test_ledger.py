import re

import pytest

from service.table import ledger
from tests.service.web.console import html, words
from tests.service.web.table.filling import TABLE, form_at, press

LEDGER = f"{TABLE}ledger/"


def numbers(response):
    return [int(link.text().split()[1]) for link in html(response).css(".record header a")]


def d100(reply):
    return re.findall(r"d100 = (\d+)", reply)[-1]


def test_search_ignores_case_and_accents_and_finds_a_number(console, gm):
    for command in ("set Bram name Zoë", "damage Zoë 3", "damage Ogre 4", "heal Zoë 2"):
        console.post("gm", f"[gm]{command}[/gm]")
    assert numbers(gm.get(f"{LEDGER}?q=ZOE+damage")) == [2]
    assert numbers(gm.get(f"{LEDGER}?q=ruling+4")) == [4]
    assert numbers(gm.get(LEDGER, query_string={"q": "%"})) == []


def test_paging_reaches_every_match_once(console, gm, monkeypatch):
    monkeypatch.setattr(ledger, "SEARCHED_AT_ONCE", 28)
    for _ in range(59):
        console.post("gm", "[gm]damage Ogre 1[/gm]")
    found, path = [], f"{LEDGER}?q=ogre"
    while path:
        found += numbers(page := gm.get(path))
        path = (more := html(page).css_first(".actions a")) and more.attributes["href"]
    assert found == list(range(59, 0, -1))


def test_what_was_typed_stays_text(console, gm):
    console.post("ana", "[action]<img src=x onerror=alert(1)>[/action]")
    for path in (TABLE, LEDGER, f"{LEDGER}1"):
        assert "<img src=x" in words(page := gm.get(path))
        assert not html(page).css("main img")


@pytest.mark.parametrize(("later", "hp"), [("undo", 300), ("keep", 280)])
def test_an_undo_shows_the_later_rulings_and_follows_the_choice(console, gm, later, hp):
    for command in ("damage Ogre 10", "damage Mira 5", "damage Ogre 20"):
        console.post("gm", f"[gm]{command}[/gm]")
    later_ones = html(gm.get(f"{LEDGER}1")).css(".later li a")
    assert [link.text() for link in later_ones] == ["Ruling 3"]
    assert "Choose what becomes" in words(press(gm, "Undo", f"{LEDGER}1"))
    press(gm, "Undo", f"{LEDGER}1", later=later)
    assert (console.value("Ogre", "hp"), console.value("Mira", "hp")) == (hp, 595)
    assert "Undone. Ruling 1" in console.replies()[-1]
    assert "has already been undone" in words(gm.get(f"{LEDGER}1"))


def test_no_ruling_is_undone_that_the_gm_was_not_shown(console, gm):
    console.post("gm", "[gm]damage Ogre 10[/gm]")
    form = form_at(gm, f"{LEDGER}1", "Undo")
    console.post("gm", "[gm]damage Ogre 20[/gm]")
    assert "The game has moved on." in words(form.send(later="undo"))
    assert console.value("Ogre", "hp") == 270


@pytest.mark.parametrize("posted", [True, False])
def test_a_modifier_counts_for_one_ruling_and_the_dice_stay(console, gm, posted):
    if posted:
        console.post("ana", "[action]attack Ogre[/action]")
    else:
        press(gm, "Act", who="Mira", actions="attack Ogre")
    first, hp = console.replies()[-1], console.value("Ogre", "hp")

    press(gm, "Amend", f"{LEDGER}1", who="character:ogre", field="evasion", amount="+200")
    assert d100(console.replies()[-1]) == d100(first)
    assert "Ogre has +200 evasion" in console.replies()[-1]
    assert console.value("Ogre", "evasion") == 2
    assert console.value("Ogre", "hp") == (hp if d100(first) == "100" else 300)

    press(gm, "Amend", f"{LEDGER}3", who="character:ogre", field="will", amount="1")
    assert console.value("Ogre", "hp") == hp


def test_an_amended_turn_leaves_the_fight_where_it_was(console, gm):
    console.post("gm", "[gm]order strict[/gm] [gm]start combat with Mira, Ogre, Bram[/gm]")
    console.post("gm", "[action=Ogre]attack Mira[/action]")
    console.post("ana", "[action]attack Ogre[/action]")
    first = console.replies()[-1]
    assert "Amend" not in words(gm.get(f"{LEDGER}2"))
    press(gm, "Amend", f"{LEDGER}3", who="character:mira", field="will", amount="1")
    assert console.replies()[-1].endswith(first[first.index("Mira used") :])
    assert first.endswith("Up next: Bram")


def test_a_command_is_reworded_and_a_later_edit_of_the_prose_is_silent(console, gm):
    post = console.post("ana", "[roll]d1000000 + 1[/roll]")
    press(gm, "Amend", f"{LEDGER}1", command="d1000000 + 5")
    before, after = (int(re.findall(r": (\d+)\n", reply)[-1]) for reply in console.replies())
    assert after == before + 4
    console.post("ana", "Mira squints. [roll]d1000000 + 1[/roll]", edit=post)
    assert len(console.replies()) == 2


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({}, "Give a modifier, or change a command."),
        ({"amount": "two"}, "A modifier is a whole number"),
        ({"command": "attack Ogr3"}, "Nobody here is called Ogr3."),
        ({"who": "character:mira", "field": "con", "amount": "-4"}, "some HP for good"),
    ],
)
def test_a_refused_amendment_leaves_the_ruling_standing(console, gm, typed, reason):
    console.post("ana", "[action]attack Ogre[/action]")
    hp = console.value("Ogre", "hp")
    assert reason in words(press(gm, "Amend", f"{LEDGER}1", **typed))
    assert (console.value("Ogre", "hp"), len(console.replies())) == (hp, 1)


def test_a_modifier_on_a_hidden_npc_is_not_announced(console, gm):
    console.post("gm", "[gm]hide Ogre[/gm]")
    console.post("ana", "[action]attack Ogre[/action]")
    press(gm, "Amend", f"{LEDGER}2", who="character:ogre", field="will", amount="777")
    assert "Ogre has a modifier for this ruling." in console.replies()[-1]
    assert "777" not in console.replies()[-1]


def test_a_chart_covers_its_own_fight(console, gm):
    for command in (
        "damage Ogre 60",
        "start combat",
        "damage Ogre 90",
        "damage Mira 300",
        "end combat",
        "heal Ogre 150",
    ):
        console.post("gm", f"[gm]{command}[/gm]")
    page = html(gm.get(html(gm.get(LEDGER)).css_first(".rows a").attributes["href"]))
    assert {line.text(): line.attributes["points"] for line in page.css("polyline")} == {
        "Ogre": "0,20 25,20 50,50 100,50",
        "Mira": "0,0 50,0 75,50 100,50",
    }
    assert gm.get(f"{LEDGER}1/fight").status_code == 404


def test_a_ruling_lists_what_it_changed_and_leads_to_its_receipt(console, gm):
    console.post("gm", "[gm]damage Ogre 10[/gm] [gm]set Mira winded yes[/gm]")
    page = gm.get("/games/abbey/ledger/1")
    changes = [" ".join(each.text().split()) for each in html(page).css(".changes li")]
    assert changes == ["Ogre HP 300 → 290", "Mira Winded no → yes"]
    receipt = html(page).css_first('a[href^="/r/"]').attributes["href"]
    assert "Damage Ogre" in words(console.stranger().get(receipt))
