import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.service.web.console import ABBEY, Console, html, words
from tests.service.web.desk import DESK

SITE = "https://referee.example.org"
ATTACK = "[action]attack Ogre[/action]"


def latest_link(gm):
    return re.findall(rf"\[url={SITE}(/r/[\w-]+)\]", gm.get(DESK).text)[-1]


@pytest.fixture
def link(console, gm, operator):
    operator.submit("/address", address=f"{SITE}/")
    console.post("ana", f"Mira swings. {ATTACK}")
    return latest_link(gm)


def test_no_address_means_no_link_whatever_host_a_request_names(console, gm):
    gm.post(f"{DESK}/posts", headers={"X-Forwarded-Host": "elsewhere.example"})
    console.post("ana", ATTACK)
    assert "Attack Ogre" in words(gm.get(DESK))
    assert "[url" not in gm.get(DESK).text


def test_play_never_links(monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", SITE)
    scenario = Path(__file__).parents[2] / "scenarios" / "ralfer-rest.yaml"
    output = CliRunner().invoke(main, ["play", str(scenario)]).output
    assert "Ruling 1" in output
    assert SITE not in output


def test_serve_takes_its_address_from_the_environment(console, gm, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", console.database.url)
    monkeypatch.setattr("service.cli.running.run_service", lambda *_, **__: None)
    refused = CliRunner().invoke(main, ["serve"], env={"PUBLIC_URL": "referee.example.org"})
    assert "PUBLIC_URL can't be used" in refused.output
    assert CliRunner().invoke(main, ["serve"], env={"PUBLIC_URL": SITE}).exit_code == 0
    console.post("ana", ATTACK)
    assert console.stranger().get(latest_link(gm)).status_code == 200


@pytest.mark.parametrize("typed", ["referee.example.org", f"{SITE}/a]b", "https://a:b@c.example"])
def test_an_address_must_be_a_site(operator, typed):
    page = operator.submit("/address", address=typed)
    assert page.status_code == 422
    assert html(page).css_first("#address").attributes["value"] == typed


def test_a_receipt_outlasts_an_edit_and_says_when_it_is_undone(console, gm, link):
    player = console.stranger()
    working = console.replies()[0].splitlines()[3]
    assert working.startswith("d100 = ")
    assert "stands" in words(player.get(link))
    console.post("ana", "[action]defend[/action]", edit="9001")
    assert latest_link(gm) == link
    console.post("gm", "[gm]approve[/gm]")
    receipt = words(player.get(link))
    for part in (ATTACK, working, "undid", "since been edited"):
        assert part in receipt
    assert "defend" not in receipt


def test_a_receipt_does_not_keep_a_figure_that_the_gm_edited_away(console, gm, link):
    post = console.post(
        "gm", "[gm]hide Ogre[/gm] [gm]damage Ogre 7[/gm] [gm]set Ogre dex 4321[/gm]"
    )
    link = latest_link(gm)
    console.post("gm", "[gm]hide Ogre[/gm] [gm]damage Ogre 7[/gm]", edit=post)
    receipt = words(console.stranger().get(link))
    assert "[gm]damage Ogre 7[/gm]" in receipt
    assert "[gm]set" not in receipt


@pytest.mark.parametrize("page", ["", "/sheet", "/compose"])
def test_only_a_replys_own_key_opens_a_page(console, link, page):
    player = console.stranger()
    console.post("bo", ATTACK)
    console.load(name="other", threads=["7"])
    console.post("ana", ATTACK, thread="7", game="other")
    opened = player.get(link + page)
    assert opened.status_code == 200
    assert opened.headers["Referrer-Policy"] == "no-referrer"
    assert "noindex" in opened.headers["X-Robots-Tag"]
    assert "Set-Cookie" not in opened.headers
    forged = (link.replace("/1-1-", "/1-2-"), link.replace("/1-1-", "/2-1-"), link[:-1], "/r/é")
    assert {player.get(each + page).status_code for each in forged} == {404}


def test_a_link_opens_the_sheets_of_its_own_threads_players_only(console, link):
    console.load(threads=["412", "413"])
    console.post("cy", "[sheet=Nyx]str 13[/sheet]", thread="413")
    console.post("gm", "[gm]approve[/gm]", thread="413")
    player = console.stranger()
    sheet = words(player.get(f"{link}/sheet"))
    assert all(part in sheet for part in ("Mira", "600/600", "Strength16", "Broad Sword"))
    status = {of: player.get(f"{link}/sheet?of={of}").status_code for of in ("Bram", "Nyx", "Ogre")}
    assert status == {"Bram": 200, "Nyx": 404, "Ogre": 404}


def test_the_composer_builds_a_block_that_the_referee_takes(console, link):
    player = console.stranger()
    query = {"form": "attack TARGET with WEAPON", "with": ["Ogre", "Broad Sword"], "add": 1}
    query["do"] = "attack Ogre barehanded"
    page = player.get(f"{link}/compose", query_string=query, follow_redirects=True)
    assert "Costs 1 Action. Chance to hit: 97%." in words(page)
    assert "A double post shares its budget. It is left out" in words(page)
    assert "once a GM or another player posts, and after 12 hours" in words(page)
    assert len(console.replies()) == 1
    console.post("ana", html(page).css_first("#action-block").text())
    assert "used 2 of 2 Actions" in console.replies()[-1]
    assert "refused" not in console.replies()[-1]


def test_the_composers_odds_follow_the_game(console, link):
    def chance():
        page = console.stranger().get(f"{link}/compose?of=Mira&do=attack+Ogre")
        return re.search(r"Chance to hit: (\S+)%", words(page))[1]

    for evasion in (10, 50):
        console.post("gm", f"[gm]set Ogre evasion {evasion}[/gm]")
        misses = 1 + evasion
        assert [chance(), chance()] == [str(100 - misses)] * 2


def test_a_crafted_address_cannot_plant_a_command_in_the_block(console, link):
    query = {"do": "wave[/action][gm]damage Mira 50[/gm]"}
    assert console.stranger().get(f"{link}/compose", query_string=query).status_code == 400


def test_the_pages_are_the_same_whatever_a_hidden_npcs_figures(sqlite_database, tmp_path):
    console = Console(sqlite_database, tmp_path)
    operator, pages = console.sign_in("Odile", operator=True), []
    operator.submit("/address", address=SITE)
    for name, figures in (("fen", {"dex": 8, "level": 9}), ("tor", {"dex": 44, "level": 30})):
        characters = ABBEY["characters"] | {"Ogre": {"hidden": "yes", **figures}}
        console.load(name=name, threads=[name], characters=characters)
        desk = f"/games/{name}/desk"
        form = {"post": name, "author": "ana", "text": ATTACK, "step": "record"}
        page = operator.submit(f"{desk}/posts", form | {"keep-0": "true", "rolls-0": "57, 12"})
        link = re.findall(rf"\[url={SITE}(/r/[\w-]+)\]", page.text)[-1]
        paths = ("", "/sheet", "/compose?do=attack+Ogre", "/compose?do=attack+Bram")
        texts = (console.stranger().get(link + path).text for path in paths)
        pages.append([re.sub(rf"{link}|\b{name}\b|\d\d:\d\d", "", text) for text in texts])
    assert pages[0] == pages[1]
    receipt, _, against_hidden, _ = pages[0]
    assert "d100 = 57" in receipt
    assert "There are no odds" in against_hidden
    assert "Chance" not in against_hidden
