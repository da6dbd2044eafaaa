import re
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect
from sqlalchemy import insert

from service.store.models.forums import Parcel
from tests.service.web.browsing import copy_reply, go
from tests.service.web.console import Console, html, words
from tests.service.web.desk import DESK, follow, paste, press, review

ATTACK = "[action]attack Ogre[/action]"
PRACTICE = {"name": "sandbox", "kind": "desk", "practice": "yes"}


def ago(console, zone="UTC", **span):
    return f"{(console.clock() - timedelta(**span)).astimezone(ZoneInfo(zone)):%Y-%m-%dT%H:%M}"


def to_copy(page):
    return [each.text() for each in html(page).css("#waiting pre")]


def test_a_paste_is_shown_back_before_anything_is_rolled(console, gm):
    page = review(gm, "ana", f"<script>Mira</script> swings. {ATTACK}")
    assert "1 command found" in words(page)
    assert "lost its quote tags" in words(page)
    assert "Likely order: d100, 8 to 19" in words(page)
    assert not html(page).css("main script")
    assert console.replies() == []
    (reply,) = to_copy(press(gm, page, "Rule on it"))
    assert "[b]1. Attack Ogre with Broad Sword" in reply


def test_a_whole_round_at_the_desk_on_either_database(database, tmp_path):
    console = Console(database, tmp_path)
    gm = console.sign_in("Gwen", games=[console.load().id])
    page = review(gm, "ana", ATTACK)
    for _ in range(2):
        desk = press(gm, page, "Rule on it", {"rolls-0": "57, 12"})
    assert console.value("Ogre", "hp") == 288
    assert len(to_copy(desk)) == 1
    for _ in range(2):
        after = press(gm, desk, "Mark as posted")
    assert to_copy(after) == []
    assert "lately marked as posted" in words(after)


def test_the_likely_dice_leave_out_those_of_the_turns_that_follow(console, gm):
    console.post("gm", "[gm]orders Ogre attack Mira[/gm] [gm]order strict[/gm]")
    console.post("gm", "[gm]start combat with Mira, Ogre[/gm]")
    assert "Likely order: d100, 8 to 19. " in words(review(gm, "ana", ATTACK))


def test_a_threads_replies_are_copied_and_marked_as_one_post(console, gm):
    console.load(threads=["412", "413"])
    for thread, label in [("412", "first"), ("413", "elsewhere"), ("412", "second")]:
        console.post("ana", f"[roll={label}]d6[/roll]", thread=thread)
    desk = gm.get(DESK)
    assert html(desk).css_first(".tabs [aria-current] .count").text().endswith("3")
    here, elsewhere = to_copy(desk)
    assert re.findall("first|second|elsewhere", here) == ["first", "second"]
    console.post("ana", "[roll=third]d6[/roll]")
    after = press(gm, desk, "Mark as posted")
    assert to_copy(after)[0] == elsewhere
    assert re.findall("first|second|third", to_copy(after)[1]) == ["third"]
    assert html(after).css_first("details pre").text() == here


def test_a_reply_that_comes_after_a_copy_is_kept_apart(console, page):
    console.post("ana", "[roll=first]d6[/roll]")
    page.goto(DESK)
    copy_reply(page)
    console.post("ana", "[roll=second]d6[/roll]")
    page.reload()
    go(page, "Mark as posted")
    expect(page.locator("#waiting pre")).to_have_text([re.compile("^(?!.*first).*second", re.S)])


def test_a_command_that_was_only_quoted_can_be_left_out_and_stays_out(console, gm):
    text = f"bo wrote: [action]rest[/action]\r\nMira swings. {ATTACK}"
    desk = paste(gm, "ana", text, {"keep-0": None})
    assert "Rest" not in console.replies()[0]
    edit = press(gm, follow(gm, desk, "Record an edit"), "Find the commands", text=f"Oh. {text}")
    assert "The edit is recorded" in words(press(gm, edit, "Rule on it"))
    assert len(console.replies()) == 1


def test_a_command_left_out_by_mistake_can_be_brought_back(console, gm):
    desk = paste(gm, "ana", ATTACK, {"keep-0": None})
    assert console.replies() == []
    edit = press(gm, follow(gm, desk, "Record an edit"), "Find the commands")
    press(gm, edit, "Rule on it", {"keep-0": "true"})
    assert "Attack Ogre" in console.replies()[0]


def test_an_unclear_post_is_pointed_out_first(gm):
    assert "Did you mean Ogre?" in words(review(gm, "ana", "[action]attack Oger[/action]"))


@pytest.mark.parametrize(
    "again",
    [{"text": f"  mira swings.\n{ATTACK}"}, {"text": ATTACK, "link": "https://b.example/p/1"}],
)
def test_a_repeated_paste_needs_the_gms_word(console, gm, again):
    paste(gm, "ana", f"Mira swings. {ATTACK}", link="https://b.example/p/1")
    page = paste(gm, "ana", **again)
    assert "You may have pasted this already" in words(page)
    assert len(console.replies()) == 1
    press(gm, page, "Rule on it", is_new="true")
    assert len(console.replies()) == 2


def test_a_long_reply_is_split_in_the_boards_dialect(console, gm):
    dialect = {"extends": "jcink", "max_length": 200, "bold": "[strong]{text}[/strong]"}
    console.load(forum={"name": "lantern", "kind": "desk", "dialect": dialect})
    parts = to_copy(paste(gm, "ana", "[action]help[/action]"))
    assert len(parts) > 2
    assert all(len(part) <= 200 for part in parts)
    assert "[strong]" in parts[0]


def test_a_time_is_read_in_the_games_zone(console, gm):
    console.load(settings={"time_zone": "Asia/Tokyo"})
    typed = ago(console, "Asia/Tokyo", hours=2)
    paste(gm, "bo", "[action]rest[/action]", time=typed)
    assert f"{typed[-5:]} JST" in console.replies()[0]


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ({"author": ""}, "Say who wrote"),
        ({"time": "2999-01-01T00:00"}, "still to come"),
        ({"time": "0001-01-01T00:00"}, "Check the year"),
        ({"time": "soon"}, "Write it like"),
        ({"link": "javascript:alert(1)"}, "whole address"),
        ({"link": "http://[oops"}, "whole address"),
        ({"text": "Mira swings." + ATTACK * 101}, "the limit is 100"),
    ],
)
def test_a_mistake_keeps_what_was_typed(gm, mistake, complaint):
    page = review(gm, **{"author": "ana", "text": "Mira swings."} | mistake)
    assert complaint in words(page)
    assert "Mira swings." in html(page).css_first("textarea").text()


def test_a_known_member_typed_as_a_newcomer_is_still_that_member(console, gm):
    paste(gm, "", ATTACK, newcomer=" ANA ")
    assert "Mira used 1" in console.replies()[0]


@pytest.mark.parametrize(
    ("rolls", "complaint"), [("57, 30", "30 can't be a roll of 8 to 19"), ("d100=5", "Give only")]
)
def test_a_boards_roll_that_cannot_be_is_refused_before_the_ruling(console, gm, rolls, complaint):
    assert complaint in words(paste(gm, "ana", ATTACK, {"rolls-0": rolls}))
    assert console.replies() == []


def test_the_boards_rolls_are_marked_and_kept_on_a_replay(console, gm):
    desk = paste(gm, "ana", ATTACK, {"rolls-0": "57 19"})
    assert "d100 = 57" in console.replies()[0]
    assert "Rolled on the board, and entered by the GM: 57, 19." in console.replies()[0]
    punch = "[action]attack Ogre barehanded[/action]"
    edit = press(gm, follow(gm, desk, "Record an edit"), "Find the commands", text=punch)
    press(gm, edit, "Rule on it")
    paste(gm, "gm", "[gm]approve[/gm]")
    assert "entered by the GM: 57, 19 (now 9)." in console.replies()[-1]
    assert console.value("Ogre", "hp") == 291


def test_a_queued_action_takes_the_boards_rolls_when_its_turn_comes(console, gm):
    paste(gm, "gm", "[gm]start combat with Mira, Ogre[/gm]")
    paste(gm, "ana", "[action]pass[/action]")
    paste(gm, "ana", ATTACK, {"rolls-0": "57, 99"})
    paste(gm, "gm", "[action=Ogre]pass[/action]")
    assert "entered by the GM: 57." in console.replies()[-1]
    assert "The board's roll of 99 did not fit" in console.replies()[-1]


def test_a_deletion_goes_to_the_queue(console, gm):
    page = press(gm, paste(gm, "ana", ATTACK), "Record a deletion")
    assert "This post was deleted" in words(page)
    assert "Queue item 1" in console.replies()[-1]


@pytest.fixture
def bram_rests(console, gm):
    """His day of rest ran out an hour ago."""
    paste(gm, "gm", "[gm]damage Bram 500[/gm]")
    paste(gm, "bo", "[action]rest[/action]")
    console.wait(hours=25)


def test_a_rest_asks_the_gm_before_it_fires(console, gm, bram_rests):
    assert console.value("Bram", "hp") == 0
    assert console.referee.due_games() == []
    assert "waits for you at the desk" in words(gm.get("/"))
    desk = gm.get(DESK)
    assert "Bram wakes: due" in words(desk)
    for _ in range(2):
        page = press(gm, desk, "let it fire")
    assert "".join(to_copy(page)).count("Bram wakes with 1 HP") == 1
    assert console.value("Bram", "hp") == 1


def test_prose_pasted_late_but_dated_in_time_restarts_the_rest(console, gm, bram_rests):
    page = press(gm, gm.get(DESK), "prose only", author="bo", time=ago(console, hours=3))
    assert "let it fire" not in words(page)
    assert "Bram wakes on" in console.replies()[-1]
    console.wait(hours=20)
    assert "let it fire" not in words(gm.get(DESK))
    console.wait(hours=2)
    assert "let it fire" in words(gm.get(DESK))


def test_a_post_dated_after_the_deadline_fires_the_timer_first(console, gm, bram_rests):
    page = paste(gm, "bo", ATTACK)
    assert "1 timer fell due before this post" in words(page)
    assert console.value("Bram", "hp") == 0
    press(gm, page, "Rule on it", none_missing="true")
    assert "Bram wakes with 1 HP" in console.replies()[-2]
    assert "Bram used 1 of 1" in console.replies()[-1]


def test_a_turn_clock_asks_too_but_its_reminder_just_waits_to_be_copied(console, gm):
    console.load(settings={"turn_hours": 8})
    paste(gm, "gm", "[gm]start combat with Mira, Ogre[/gm]")
    console.wait(hours=9)
    desk = gm.get(DESK)
    assert "A reminder" in to_copy(desk)[-1]
    assert "time is up" in to_copy(press(gm, desk, "let it fire"))[-1]


def test_a_game_that_leaves_the_desk_no_longer_asks(console, bram_rests):
    console.load(forum=PRACTICE)
    console.wait(seconds=1)
    assert console.value("Bram", "hp") == 1


def test_a_refused_reply_waits_to_be_copied_by_its_own_gm(console, gm, game):
    forum = {"name": "hook", "kind": "generic", "secret_env": "S", "reply_url": "http://x.invalid"}
    forum_id = console.load(forum=forum | {"bot": "99"}).forum_id
    other = console.load(name="other", threads=["7"])
    with console.database.write() as connection:
        parcel = {"game_id": game.id, "forum_id": forum_id, "document": {}, "marker": "m"}
        parcel |= {"thread": "412", "created_at": console.clock(), "problem": "It is locked."}
        connection.execute(insert(Parcel).values(**parcel, text="[b]Refused[/b]"))
        connection.execute(insert(Parcel).values(**parcel, text="Later", due_at=console.clock()))
    rival = console.sign_in("Rhys", games=[other.id])
    rival.submit("/games/other/desk/posted", source="parcel", number=1)
    desk = gm.get(DESK)
    assert to_copy(desk) == ["[b]Refused[/b]"]
    assert "It is locked." in words(desk)
    assert "Nothing to copy" in words(press(gm, desk, "Mark as posted"))
    assert gm.submit(f"{DESK}/posts", post="1", author="ana", text=ATTACK).status_code == 404


def test_a_practice_thread_rules_at_once_and_pages_back(console, gm):
    console.load(forum=PRACTICE)
    page = gm.get(DESK)
    for number in range(14):
        page = press(gm, page, "Post", text=f"Verse {number}. [roll]d6[/roll]")
    assert "at the desk" not in words(gm.get("/games"))
    earlier = follow(gm, page, "Earlier posts")
    shown = re.findall(r"Verse (\d+)", words(earlier) + words(page))
    assert shown == list(map(str, range(14)))
    assert len(html(earlier).css(".desk-reply") + html(page).css(".desk-reply")) == 14


def test_a_form_used_again_for_other_words_is_another_post(console, gm):
    console.load(forum=PRACTICE)
    page = gm.get(DESK)
    for text in ("[roll]d6[/roll]", "[roll]d6[/roll]", "[roll]d8[/roll]"):
        press(gm, page, "Post", text=text)
    assert len(console.replies()) == 2


def test_a_practice_post_can_be_mended(console, gm):
    console.load(forum=PRACTICE)
    page = press(gm, gm.get(DESK), "Post", author="ana", text="[action]attack Oger[/action]")
    page = press(gm, follow(gm, page, "Edit"), "Save the edit", text=ATTACK)
    assert "Mira used 1 of 2 Actions" in words(page)
