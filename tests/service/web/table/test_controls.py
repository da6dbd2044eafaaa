from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from service.store.models.forums import Letter
from tests.service.web.console import ABBEY, Console, html, words
from tests.service.web.table.filling import TABLE, form_at, form_in, press

CATALOG = ABBEY["catalog"] | {
    "Goblin": {"kind": "npc", "level": 1},
    "Drill": {"kind": "activity", "lasts": "2 days", "reward": [{"add": {"str": 1}}]},
}


@pytest.fixture
def game(console):
    return console.load(catalog=CATALOG, threads=["412", "413"])


def seats(response, selector=".seat"):
    return [node.css_first(".name").text() for node in html(response).css(selector)]


def test_damage_and_healing_are_applied_logged_and_announced(console, gm):
    press(gm, "Damage", who=["Mira", "Ogre"], amount="12")
    press(gm, "Heal", who="Mira", amount="5")
    assert (console.value("Mira", "hp"), console.value("Ogre", "hp")) == (593, 288)
    assert "By Gwen" in console.replies()[0]
    assert "288/300 HP" in console.replies()[0]
    assert "damage Mira, Ogre for 12 hp" in words(gm.get(f"{TABLE}ledger/"))


def test_one_form_applies_once_however_often_it_is_sent(database, tmp_path):
    console = Console(database, tmp_path)
    gm = console.sign_in("Gwen", games=[console.load().id])
    form = form_at(gm, TABLE, "Damage")
    data = form.data | {"who": "Ogre", "amount": "10"}

    def send(_):
        twin = console.stranger()
        twin.set_cookie("turnkeeper", cookie)
        return twin.post(form.action, data=data).status_code

    cookie = gm.get_cookie("turnkeeper").value
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(send, range(4))) == {302}
    assert console.value("Ogre", "hp") == 290
    press(gm, "Damage", who="Ogre", amount="10")
    assert console.value("Ogre", "hp") == 280
    assert "Damage Ogre" in words(gm.get(f"{TABLE}ledger/?q=OGRE+damage"))


@pytest.mark.parametrize(
    ("label", "typed", "reason"),
    [
        ("Damage", {"amount": "3"}, "Choose at least one character."),
        ("Damage", {"who": "Ogre", "amount": "lots"}, "lots should be a number or dice."),
        ("Run", {"command": "damge Ogre 3"}, "Did you mean: damage Ogre 3?"),
        ("Run", {"command": "end combat"}, "There is no fight here."),
        ("Run", {"command": "undo the lot"}, "can't be read"),
        ("Act", {"who": "Ogre", "actions": "attack Mira\nattack Mira"}, "none are left"),
    ],
)
def test_a_refused_control_says_why_keeps_the_text_and_posts_nothing(
    console, gm, label, typed, reason
):
    response = press(gm, label, **typed)
    assert response.status_code == 422
    assert reason in words(response)
    kept = form_in(gm, response, label).data
    assert {name: kept[name][0] for name in typed} == typed
    assert console.replies() == []
    assert console.value("Mira", "hp") == 600


def test_a_fight_from_start_to_summary(console, gm):
    press(gm, "Add", npc="Goblin", count="2")
    press(gm, "Set order", order="sides")
    press(gm, "Set clock", clock="48 hours")
    page = press(gm, "Start a fight", do="start", who=["Mira", "Goblin 1", "Goblin 2"])
    assert seats(page) == ["Mira", "Goblin 1", "Goblin 2", "Bram", "Ogre"]
    assert seats(page, ".seat.up") == ["Mira"]
    assert html(page).css(".seat.up time[data-countdown]")

    assert not html(press(gm, "Pause")).css("time[data-countdown]")
    assert html(press(gm, "Resume")).css("time[data-countdown]")
    assert seats(press(gm, "Skip", who="Mira"), ".seat.up") == ["Goblin 1", "Goblin 2"]
    assert "Round 2" in html(press(gm, "Act", actions="attack Mira")).css_first("h1").text()
    assert console.replies()[-1].count("Attack Mira") == 2

    press(gm, "Join the fight", who="Ogre")
    assert seats(press(gm, "Remove", who="Goblin 2"))[:3] == ["Mira", "Goblin 1", "Ogre"]
    press(gm, "End the fight")
    assert "Mira dealt 0" in console.replies()[-1]


def test_an_npc_with_its_bestiary_entrys_name_joins_a_fight_itself(gm):
    press(gm, "Add", npc="Goblin", count="1")
    press(gm, "Start a fight", do="start", who="Mira")
    assert seats(press(gm, "Join the fight", who="Goblin")) == ["Mira", "Goblin", "Bram", "Ogre"]


def test_an_npc_that_acts_early_is_queued(console, gm):
    press(gm, "Set order", order="strict")
    press(gm, "Start a fight", do="start", who=["Mira", "Ogre"])
    assert "Queued: Attack Mira" in words(press(gm, "Act", who="Ogre", actions="attack Mira"))
    console.post("ana", "[action]pass[/action]")
    assert "Attack Mira" in console.replies()[-1]


def test_orders_absence_and_downtime(console, gm):
    page = form_at(gm, TABLE, "Clear").send(do="orders", who="Mira", orders="attack nearest")
    assert "Orders: attack nearest" in words(page)
    assert "Orders: attack" not in words(press(gm, "Clear", who="Mira"))
    assert html(press(gm, "Away", who="Bram", until="5 days")).css(".seat time")
    assert not html(press(gm, "Back", who="Bram")).css(".seat time")
    assert "finishes Drill" in words(press(gm, "Begin", who="Mira"))
    press(gm, "Begin", who="Bram")
    press(gm, "Abandon", who="Bram")
    console.wait(days=2)
    assert (console.value("Mira", "str"), console.value("Bram", "str")) == (17, 10)


def test_each_thread_has_its_own_table_and_sparring_spares_the_sheets(console, gm):
    other = f"{TABLE}?thread=413"
    press(gm, "Spar", other)
    assert seats(press(gm, "Bring in", other, character="Mira")) == ["Mira"]
    assert "550/600" in words(press(gm, "Damage", other, who="Mira", amount="50"))
    assert console.value("Mira", "hp") == 600
    assert gm.get(f"{TABLE}?thread=999").status_code == 404


def test_a_secret_roll_stays_in_the_console(console, gm):
    assert "4321" in html(press(gm, "Roll", dice="d1 + 4320")).css_first(".whisper").text()
    assert "4321" in words(gm.get(f"{TABLE}ledger/"))
    with console.database.read() as connection:
        assert connection.execute(select(Letter)).all() == []


@pytest.mark.parametrize(
    "command",
    [
        "set Ogre str 77",
        "set Ogre hp to 77",
        "give Ogre 77 str",
        "orders Ogre check str vs 77",
        "take 77 hp from Ogre",
        "add Wolf: level 77, hidden yes",
    ],
)
def test_a_hidden_npcs_numbers_are_not_announced(console, gm, command):
    press(gm, "Hide", who="Ogre")
    page = press(gm, "Run", command=f"[gm]{command}[/gm]")
    assert command in words(page)
    assert len(console.replies()) == 2
    assert "77" not in console.replies()[-1]


def test_the_command_box_takes_decisions(console, gm):
    console.post("ana", "[action]swing from the bell rope[/action]")
    press(gm, "Run", command="approve")
    assert "Queue item 1 is approved." in console.replies()[-1]


def test_a_game_with_no_thread_says_so(console, operator):
    console.load(threads=[])
    assert "No thread to play in" in words(operator.get(TABLE))


@pytest.mark.parametrize(("command", "answer"), [("help", "end combat"), ("status", "300/300 HP")])
def test_a_question_is_answered_in_the_console_alone(console, gm, command, answer):
    assert answer in html(press(gm, "Run", command=command)).css_first(".whisper").text()
    assert console.replies() == []


def test_in_a_duel_two_players_are_foes(console, gm):
    press(gm, "Start a duel", who=["Mira", "Bram"])
    console.post("ana", "[action]attack nearest[/action]")
    assert "Attack Bram" in console.replies()[-1]


def test_a_fight_that_everyone_has_left_waits_to_be_resumed(console, gm):
    practice = {"name": "table", "kind": "desk", "practice": True}
    console.load(forum=practice, settings={"turn_hours": 1})
    press(gm, "Start a fight", do="start", who=["Mira", "Ogre"])
    press(gm, "Run", command="orders Ogre pass")
    console.wait(days=1)
    assert "so the fight waits" in words(gm.get(TABLE))
    assert "so the fight waits" not in words(press(gm, "Resume"))


def test_a_player_with_two_characters_is_given_a_default(console, gm):
    assert "Make default" not in words(gm.get(TABLE))
    press(gm, "Run", command="set Bram player ana")
    press(gm, "Make default", who="Bram")
    console.post("ana", "[action]attack Ogre[/action]")
    assert "Bram used 1" in console.replies()[-1]
