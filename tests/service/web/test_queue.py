from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from service.approvals import items
from service.inbox import accept
from service.referee import parts
from tests.service.web.console import Console, html, words
from tests.service.web.table.filling import press
from webhooks.connector import Delivery

SWING = "[action]swing from the chandelier[/action]"
QUEUE = "/games/abbey/queue"
LEDGER = "/games/abbey/ledger/"


def stamps(client):
    forms = html(client.get(QUEUE)).css("form[id$=-approve]")
    return {
        int(form.attributes["action"].rpartition("/")[2]): form.css_first(
            "[name=stamp]"
        ).attributes["value"]
        for form in forms
    }


def decide(client, number, verdict="approve", stamp=None, **fields):
    stamp = stamp or stamps(client)[number]
    return client.submit(f"{QUEUE}/{number}", fields, verdict=verdict, stamp=stamp)


def forecast(client):
    return " ".join(html(client.get("/")).css_first(".forecast").text().split())


def test_an_item_shows_its_post_its_reason_and_its_cost(console, gm):
    console.post("ana", f"She leaps. <script>alert(1)</script> {SWING}")
    page = gm.get("/")
    assert "She leaps. <script>alert(1)</script>" in words(page)
    assert "<script>alert" not in page.text
    assert "not one of the ruleset's actions" in words(page)
    assert "Such as 2 actions or free." in words(page)
    assert "Mira used 1 of 2 Actions" in forecast(gm)
    assert "Queue item 1 is approved" in words(decide(gm, 1))
    assert "Swing from the chandelier: approved" in console.replies()[-1]
    assert "Nothing is waiting" in words(gm.get("/"))


def test_a_forecast_is_the_same_whatever_the_games_dice_and_changes_nothing(console, operator):
    seen = set()
    for name in ("one", "two", "three"):
        console.load(name=name, threads=[name])
        console.post("ana", "[action]attack Bram[/action]", game=name, thread=name)
        seen.add(html(operator.get(f"/games/{name}/queue")).css_first(".forecast").text())
        assert console.value("Bram", "hp", name) == 100
    [text] = (" ".join(each.split()) for each in seen)
    assert "Attack Bram with Broad Sword: to be rolled" in text
    assert "Bram HP 100 → up to the dice" in text
    assert "d100" not in text


def test_a_rejection_gives_its_reason_in_the_thread(console, gm):
    console.post("ana", SWING)
    decide(gm, 1, "reject", reason="There is no chandelier")
    assert "rejected. There is no chandelier" in console.replies()[-1]


def test_an_action_can_be_priced(console, gm):
    console.post("ana", SWING)
    page = decide(gm, 1, price="2 actoins")
    assert page.status_code == 422
    assert "no action type called 2 actoins" in words(page)
    assert html(page).css_first("[name=price]").attributes["value"] == "2 actoins"
    decide(gm, 1, price="2 actions")
    assert "Mira used 2 of 2 Actions" in console.replies()[-1]


def test_an_action_can_be_amended_but_not_into_one_that_fails(console, gm):
    console.post("ana", SWING)
    assert "Did you mean Ogre" in words(decide(gm, 1, amended="attack Ogger"))
    assert len(console.replies()) == 1
    decide(gm, 1, amended="check dex vs 60")
    assert "The GM amended it from: swing from the chandelier" in console.replies()[-1]
    assert "d100" in console.replies()[-1]


def test_amending_an_approval_keeps_the_gms_words_and_price(console, gm):
    console.post("ana", "[action]swing on the rope[/action] [action]check str vs 30[/action]")
    decide(gm, 1, amended="check dex vs 40", price="free")
    for number in (2, 4):
        press(gm, "Amend", f"{LEDGER}{number}", who="character:mira", field="will", amount="1")
    _, approval, *amendments = console.replies()
    ruled = approval[approval.index("Mira used 1 of 2") :]
    assert "Check dex vs 40:" in ruled
    assert "Check str vs 30 (the player's difficulty):" in ruled
    assert [amendment.endswith(ruled) for amendment in amendments] == [True, True]
    press(gm, "Amend", f"{LEDGER}6", command=["check dex vs 40", "check str vs 35"])
    assert "Check str vs 35:" in console.replies()[-1]


def test_a_sheet_takes_the_values_that_the_gm_enters(console, operator):
    console.load(ruleset="might-mind-magic", catalog={}, characters={})
    console.post("cy", "[sheet=Tor]might 4, mind 1[/sheet]")
    assert html(operator.get("/")).css_first('[name="supply.hp_max"]')
    for wrong in ("", "plenty"):
        assert decide(operator, 1, **{"supply.hp_max": wrong}).status_code == 422
    assert len(console.replies()) == 1
    decide(operator, 1, amended="might 3, mind 2", **{"supply.hp_max": "12"})
    assert [console.value("Tor", field) for field in ("hp", "mind", "player")] == [12, 2, "cy"]


@pytest.mark.parametrize(("later", "hp"), [("keep", 293), ("undo", 300)])
def test_an_edit_shows_its_diff_and_asks_about_later_rulings(console, gm, later, hp):
    post = console.post("gm", "[gm]damage Ogre 10[/gm]")
    console.post("gm", "[gm]damage Ogre 7[/gm]")
    console.post("gm", "[gm]damage Bram 10[/gm]", edit=post)
    page = html(gm.get("/"))
    assert (page.css_first("del").text(), page.css_first("ins").text()) == (
        "gm damage Ogre 10",
        "gm damage Bram 10",
    )
    assert "Ogre HP 283 → 293 Bram HP 100 → 90" in forecast(gm)
    assert "Ruling 2" in page.css_first(".later").text()
    assert decide(gm, 1).status_code == 422
    decide(gm, 1, later=later)
    assert (console.value("Ogre", "hp"), console.value("Bram", "hp")) == (hp, 90)


def test_an_item_that_changed_since_it_was_seen_is_shown_again(console, gm):
    post = console.post("gm", "[gm]damage Ogre 10[/gm]")
    console.post("gm", "[gm]damage Ogre 1[/gm]", edit=post)
    seen = stamps(gm)[1]
    console.post("gm", "[gm]damage Ogre 299[/gm]", edit=post)
    page = words(decide(gm, 1, stamp=seen))
    assert "has changed since you saw it" in page
    assert "damage Ogre 299" in page
    assert console.value("Ogre", "hp") == 290


def test_ticked_items_are_decided_together_and_the_rest_are_left(console, gm):
    for author, name in [("cy", "Nyx"), ("di", "Vex"), ("ed", "Tor")]:
        console.post(author, f"[sheet={name}]str 12[/sheet]")
    ticked = [f"{number}:{stamp}" for number, stamp in stamps(gm).items()]
    decide(gm, 1, "reject")
    page = words(gm.submit(QUEUE, verdict="approve", item=ticked[:2]))
    assert "1 item is approved" in page
    assert "Queue item 1 has already been rejected" in page
    assert (console.value("Vex", "str"), list(stamps(gm))) == (12, [3])


def test_a_reason_is_kept_when_nothing_was_ticked(console, gm):
    for author in ("ana", "bo"):
        console.post(author, SWING)
    page = gm.submit(QUEUE, verdict="reject", reason="Too high")
    assert "Tick at least one" in words(page)
    assert html(page).css_first(".bulk [name=reason]").attributes["value"] == "Too high"


def test_gms_who_decide_at_once_and_click_twice_decide_once(database, tmp_path):
    console = Console(database, tmp_path)
    game = console.load()
    gms = [console.sign_in(f"GM {number}", games=[game.id]) for number in range(3)]
    console.post("ana", "[action]attack Bram[/action]")
    stamp, clicks = stamps(gms[0])[1], []
    for gm, verdict in zip(gms, ("approve", "approve", "reject"), strict=True):
        form = {"csrf_token": gm.csrf_token(), "stamp": stamp, "verdict": verdict}
        clicks += [(gm, form)] * 2
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda click: click[0].post(f"{QUEUE}/1", data=click[1]), clicks)
        assert {answer.status_code for answer in answers} == {302}
    assert len(console.replies()) == 2


def test_a_missed_turn_is_offered_in_its_own_words(console, operator):
    forum = {"name": "table", "kind": "desk", "practice": True}
    console.load(forum=forum, settings={"turn_hours": 1, "missed_turn": "ask"})
    console.post("gm", "[gm]start combat with Mira, Bram[/gm]")
    console.wait(hours=2)
    assert "Pass the turn Give more time" in words(operator.get("/"))
    decide(operator, 1, "reject")
    assert "has more time" in console.replies()[-1]


def test_a_late_post_shows_the_timer_that_approving_would_undo(console, operator):
    forum = {"name": "table", "kind": "desk", "practice": True}
    game = console.load(forum=forum, characters={"Bram": {"player": "bo", "level": 1, "hp": 0}})
    console.post("bo", "[action]rest[/action]")
    written = console.clock() + timedelta(hours=5)
    console.wait(hours=25)
    late = Delivery("created", "412", "7", "bo", "bo", "Bram stirs in his sleep.", written)
    console.rule(accept(console.database, game.forum_id, [late], "webhook", console.clock()))
    assert "Late post by bo" in words(operator.get("/"))
    assert "Bram HP 1 → 0" in forecast(operator)
    decide(operator, 1)
    assert console.value("Bram", "hp") == 0


def test_a_deletion_shows_what_would_be_given_back(console, gm, game):
    post = console.post("gm", "[gm]damage Ogre 10[/gm]")
    gone = Delivery("deleted", "412", post, "gm", "gm", "", None, console.clock())
    console.rule(accept(console.database, game.forum_id, [gone], "webhook", console.clock()))
    assert "Deletion by gm" in words(gm.get("/"))
    assert "Ogre HP 290 → 300" in forecast(gm)


def test_a_long_queue_is_paged(console, gm):
    for number in range(12):
        console.post(f"player {number}", f"[sheet=Hero {chr(65 + number)}]str 12[/sheet]")
    assert "See all 12 in abbey" in words(gm.get("/"))
    newer = html(gm.get(QUEUE)).css_first("p.actions a").attributes["href"]
    assert len(html(gm.get(newer)).css(".case")) == 2


def test_an_item_that_trips_the_rules_can_still_be_rejected(console, gm, monkeypatch):
    console.post("ana", SWING)
    monkeypatch.setattr(items, "forecast", lambda *_: 1 / 0)
    assert "failed to work this out" in forecast(gm)
    assert "is rejected" in words(decide(gm, 1, "reject"))


@pytest.mark.parametrize(("verdict", "hp"), [("approve", 290), ("reject", 300)])
def test_a_post_that_was_set_aside_is_tried_again_or_left_out(
    console, gm, monkeypatch, verdict, hp
):
    with monkeypatch.context() as broken:
        broken.setattr(parts, "rule", lambda *_, **__: 1 / 0)
        console.post("gm", "The roof falls in. [gm]damage Ogre 10[/gm]")
    card = words(gm.get("/"))
    for expected in (
        "A post by gm was set aside",
        "The roof falls in.",
        "Try again",
        "Leave it out",
    ):
        assert expected in card
    decide(gm, 1, verdict)
    assert console.value("Ogre", "hp") == hp
    assert stamps(gm) == {}


def test_a_forecast_lets_stand_the_queued_turn_that_an_edited_post_brought(console, gm):
    console.post("gm", "[gm]order strict[/gm] [gm]start combat with Mira, Bram, Ogre[/gm]")
    console.post("bo", "[action]defend[/action]")
    post = console.post("ana", "[action]pass[/action]")
    console.post("ana", "[action]defend[/action]", edit=post)
    foreseen = html(gm.get("/")).css_first(".forecast .lines").text()
    assert ("Mira" in foreseen, "Bram" in foreseen) == (True, False)
