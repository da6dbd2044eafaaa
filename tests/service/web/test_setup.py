from io import BytesIO

import pytest
import yaml

from rules import BUILT_IN
from service.inbox import accept
from service.referee.setups import GameSettings
from tests.service.web.console import html, words
from webhooks.connector import Delivery

SETUP = "/games/abbey/setup"
OWN = "# Mine.\r\nname: Gentle\r\nextends: ralfer\r\nformulas:\r\n  luck: level + 1\r\n"


def exported(client, game="abbey"):
    return yaml.load(client.get(f"/games/{game}/setup/game.yaml").text, yaml.BaseLoader)


def start(client, game, **fields):
    form = {"name": "tower", "forum": game.forum_id, "ruleset": "ralfer"} | fields
    return client.submit("/new-game", form)


def as_shown(page):
    """What a browser would send if nothing were changed."""
    form = html(page).css_first("main form")
    ticked = (
        box
        for box in form.css("input")
        if box.attributes["type"] != "checkbox" or "checked" in box.attributes
    )
    values = {box.attributes["name"]: box.attributes.get("value") or "" for box in ticked}
    for menu in form.css("select"):
        chosen = menu.css_first("[selected]") or menu.css_first("option")
        values[menu.attributes["name"]] = chosen.attributes["value"] or ""
    return values


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_each_built_in_ruleset_starts_a_game_whose_forms_save_unchanged(console, gm, game, ruleset):
    page = start(gm, game, ruleset=ruleset)
    sheet = html(page).css_first("#sheet").attributes["value"]
    console.post("cy", sheet, game="tower", thread="tower")
    assert "unclear" not in console.replies()[-1]
    for part in ("settings", "house-rules"):
        path = f"/games/tower/setup/{part}"
        assert "are saved" in words(gm.submit(path, as_shown(gm.get(path))))
    file = exported(gm, "tower")
    assert (file["ruleset"], file["settings"], file["house_rules"]) == (ruleset, {}, {})
    assert html(gm.get("/games/tower/setup/reference")).css("table")


def test_a_gm_starts_games_only_on_forums_that_they_were_given(console, gm):
    other = console.load(name="keep", forum={"name": "beacon", "kind": "desk"})
    assert "forums that you may use" in words(start(gm, other))
    assert "beacon" not in gm.get("/new-game").text


def test_a_new_games_mistakes_keep_what_was_typed(gm, game):
    page = start(gm, game, name="abbey", ruleset="spewal")
    assert "already a game called abbey" in words(page)
    assert html(page).css_first("[checked]").attributes["value"] == "spewal"
    assert "Give the game a name" in words(start(gm, game, name="..."))
    assert "belongs to another game" in words(start(gm, game, thread="412"))
    assert gm.get("/games/tower/setup").status_code == 404


def test_an_uploaded_ruleset_shows_its_mistakes_by_line_and_can_be_mended(gm, game):
    broken = BytesIO(OWN.replace("level", "levle").encode("utf-8-sig"))
    page = start(gm, game, ruleset="own", ruleset_file=(broken, "mine.yaml"))
    mistake = " ".join(html(page).css_first(".notice li").text().split())
    assert mistake.startswith("Line 5.")
    assert mistake.endswith("Did you mean level? luck: levle + 1")
    mended = html(page).css_first("textarea").text().replace("levle", "level")
    start(gm, game, ruleset="own", ruleset_text=mended)
    assert html(gm.get("/games/tower/setup/ruleset")).css_first("textarea").text() == mended


def test_a_live_game_changes_its_ruleset_unless_a_sheet_would_be_lost(console, gm):
    console.post("gm", "[gm]damage Ogre 10[/gm]")
    assert "nothing has changed" in words(gm.submit(f"{SETUP}/ruleset", ruleset="spewal"))
    gm.submit(f"{SETUP}/ruleset", ruleset="own", ruleset_text=OWN + "about: <script>x</script>")
    assert (console.value("Ogre", "hp"), console.value("Mira", "luck")) == (290, 7)
    assert "<script>x" not in gm.get(f"{SETUP}/reference").text


def test_house_rules_apply_and_a_mistake_is_shown_at_its_field(console, gm):
    page = gm.submit(f"{SETUP}/house-rules", {"rule.stance_save_bonus": "levle"})
    assert html(page).css_first("[aria-invalid]").attributes["value"] == "levle"
    gm.submit(f"{SETUP}/house-rules", {"rule.stance_save_bonus": "level"})
    assert exported(gm)["house_rules"] == {"stance_save_bonus": "level"}


def test_a_change_of_rules_is_announced_once_play_has_begun(console, gm):
    gm.submit(f"{SETUP}/house-rules", {"rule.critical_multiplier": "3"})
    assert console.replies() == []
    console.post("ana", "[roll]d6[/roll]")
    gm.submit(f"{SETUP}/house-rules", {"rule.stance_actions": "2"})
    assert console.replies()[-1].splitlines()[1:] == [
        "Gwen has changed the rules, from this ruling on.",
        "Critical multiplier: 3 → the usual.",
        "Stance actions: the usual → 2.",
    ]
    gm.submit(f"{SETUP}/settings", as_shown(gm.get(f"{SETUP}/settings")) | {"turn_hours": "48"})
    assert console.replies()[-1].endswith("on.\nTurn hours: 0 → 48.")
    gm.submit(f"{SETUP}/ruleset", ruleset="own", ruleset_text=OWN)
    assert console.replies()[-1].endswith("Gentle.")
    gm.submit(f"{SETUP}/gms", account="bo")
    assert len(console.replies()) == 4
    assert "taken back where it was made" in words(gm.get("/games/abbey/ledger/4"))


def test_saving_house_rules_keeps_those_that_only_a_file_can_add(console, operator):
    console.load(house_rules={"HP max": "level * 7"})
    operator.submit(f"{SETUP}/house-rules", as_shown(operator.get(f"{SETUP}/house-rules")))
    assert console.value("Ogre", "hp_max") == 21


def test_every_setting_has_a_control(console, gm):
    form = as_shown(gm.get(f"{SETUP}/settings"))
    assert {*form, "skip_weekends"} == {*GameSettings.model_fields, "csrf_token"}
    page = gm.submit(f"{SETUP}/settings", form | {"time_zone": "Europe/Londn", "turn_hours": "48"})
    assert "Did you mean Europe/London?" in html(page).css_first("#time_zone-note").text()
    gm.submit(f"{SETUP}/settings", as_shown(page) | {"time_zone": "europe/london", "hold_pvp": ""})
    wanted = {"hold_pvp": False, "time_zone": "Europe/London", "turn_hours": 48}
    assert console.game().settings == wanted


@pytest.mark.parametrize(
    "address",
    [
        "https://www.roleplayerguild.com/topics/5071-the-9-bells/ic?page=2",
        "https://abbey.jcink.net/index.php?showtopic=5071&st=15",
        "abbey.proboards.com/thread/5071/9-bells",
        "https://abbey.forumotion.com/t5071p25-the-9-bells",
        "https://www.gaiaonline.com/forum/barton-town/the-9-bells/t.5071_16/",
        "https://board.example/threads/9-bells.5071/page-2",
        "https://board.example/showthread.php?5071-The-9-Bells",
        "https://board.example/viewtopic.php?f=2&t=5071",
        "https://board.example/t/9-bells/5071/12",
    ],
)
def test_a_hosted_boards_address_gives_its_thread(gm, address):
    assert "Thread 5071 is linked" in words(gm.submit(f"{SETUP}/threads", thread=address))


def test_a_guild_topics_tabs_are_threads_of_their_own(gm):
    for tab, role in [("ic", "ic"), ("ooc?page=2", "ooc")]:
        address = f"https://www.roleplayerguild.com/topics/5071-the-9-bells/{tab}"
        gm.submit(f"{SETUP}/threads", thread=address, role=role)
    assert exported(gm)["threads"] == ["412", "5071", {"id": "5071 OOC", "ooc": "true"}]


def test_threads_are_linked_in_each_role_and_unlinked(console, gm):
    gm.submit(f"{SETUP}/threads", thread="413", role="continues:412")
    gm.submit(f"{SETUP}/threads", thread="Tavern", role="ooc")
    assert "already linked" in words(gm.submit(f"{SETUP}/threads", thread="413"))
    assert "No thread's number" in words(gm.submit(f"{SETUP}/threads", thread="https://a.example/"))
    wanted = ["412", {"id": "413", "continues": "412"}, {"id": "Tavern", "ooc": "true"}]
    assert exported(gm)["threads"] == wanted
    gm.submit(f"{SETUP}/threads/unlink", thread="412")
    console.post("gm", "[gm]damage Ogre 1[/gm]", thread="412")
    console.post("gm", "[gm]damage Ogre 10[/gm]", thread="413")
    assert console.value("Ogre", "hp") == 290


def test_unlinking_a_thread_with_a_post_still_to_be_ruled_on_stops_nothing(console, gm, game):
    gm.submit(f"{SETUP}/threads", thread="413")
    waiting = Delivery("created", "413", "1", "ana", "ana", "[roll]1d6[/roll]", console.clock())
    accept(console.database, game.forum_id, [waiting], "webhook", console.clock())
    gm.submit(f"{SETUP}/threads/unlink", thread="413")
    console.post("gm", "[gm]damage Ogre 10[/gm]")
    assert console.value("Ogre", "hp") == 290


def test_a_game_is_renamed_but_not_to_anothers_name(console, gm):
    console.load(name="tower", threads=[7])
    assert "already a game called tower" in words(gm.submit(f"{SETUP}/name", name="tower"))
    assert "now called The Abbey" in words(gm.submit(f"{SETUP}/name", name=" The  Abbey "))
    assert console.value("Mira", "str", "The Abbey") == 16


def test_a_gm_picks_their_account_from_those_seen_posting(console, gm):
    console.post("7", "The bell tolls.")
    assert html(gm.get(SETUP)).css_first("#seen option[value='7']")
    gm.submit(f"{SETUP}/gms", seen="7")
    gm.submit(f"{SETUP}/gms/remove", account="gm")
    console.post("7", "[gm]damage Ogre 10[/gm]")
    console.post("gm", "[gm]damage Ogre 1[/gm]")
    assert console.value("Ogre", "hp") == 290


def test_a_game_file_goes_out_and_comes_back_without_reaching_a_forum(console, gm, operator, game):
    assert ("forum" in exported(gm), "forum" in exported(operator)) == (False, True)
    forum = {
        "name": "lantern",
        "kind": "generic",
        "reply_url": "https://a.example",
        "secret_env": "X",
    }
    file = exported(gm) | {"name": "tower", "threads": ["7"], "forum": forum}

    def upload(path):
        return gm.submit(
            path, forum=game.forum_id, file=(BytesIO(yaml.dump(file).encode()), "t.yaml")
        )

    assert "tower is created" in words(upload("/new-game/file"))
    assert console.value("Mira", "str", "tower") == 16
    assert exported(operator, "tower")["forum"] == {"name": "lantern", "kind": "desk"}
    assert "Another game is named tower" in words(upload(f"{SETUP}/file"))
    file["gms"] = ["8"]
    upload("/games/tower/setup/file")
    assert console.game("tower").gms == ["8"]
