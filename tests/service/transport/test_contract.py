"""The one fight that every kind of forum must get right, through the real server."""

import re

import pytest

from tests.service.transport.processes import ANA, BO, GM, until
from tests.service.web.console import Console, html
from tests.service.web.desk import DESK, follow, paste, press
from webhooks.kinds import KINDS


def assert_each_ruling_once(thread):
    headings = re.findall(r"^(?:\[color=\w+\])?Ruling (\d+)\b(?! )", thread, re.MULTILINE)
    assert [*map(int, headings)] == [*range(1, max(len(headings), 7) + 1)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_fight_with_an_edit_a_deletion_an_outage_and_a_recovery(install, sqlite_database, kind):
    site = install(sqlite_database, kind)
    board, say = site.board, site.answer_to
    site.load()
    site.serve()

    def latest_post_by(author):
        return [post.id for post in board.posts.values() if post.author == str(author)][-1]

    say(board.post, ANA, "Her fist flies. [action]attack Wolf[/action]")
    edit = say(board.edit, latest_post_by(ANA), "Her fist flies. [action]attack Ogre[/action]")
    assert "approve" in edit
    amended = say(board.post, GM, "[gm]approve[/gm]")
    dealt = sum(map(int, re.findall(r"Attack Ogre.* for (\d+)", amended)))

    say(board.post, BO, "[action]attack Ogre[/action]")
    assert "approve" in say(board.delete, latest_post_by(BO))
    say(board.post, GM, "[gm]approve[/gm]")
    until(site.is_idle)

    board.go_down()
    board.post(GM, "[gm]damage Mira 250[/gm]")
    until(lambda: "is failing" in site.log.read_text())
    board.drop_next_reply()
    say(board.come_back)

    before = len(board.replies)
    board.post(ANA, "They carry her to the inn. [action]rest[/action]")
    until(lambda: any("1/200" in reply for reply in board.replies[before:]))
    until(site.is_idle)

    assert site.hit_points() == {"Mira": 1, "Bram": 100, "Ogre": 300 - dealt, "Wolf": 100}
    thread = "\n".join(board.replies)
    assert_each_ruling_once(thread)
    assert thread.count(" 1/200") == 1
    assert len(set(board.replies)) == len(board.replies)
    log = site.log.read_text()
    assert log.count("is failing") == 1
    assert not any(secret in log for secret in board.environment.values())


@pytest.mark.parametrize(
    "board", ["roleplayerguild", "jcink", "proboards", "forumotion", "gaia", "vbulletin"]
)
def test_the_same_fight_at_the_desk(sqlite_database, tmp_path, board):
    """Its outage is the GM's day away, during which a rest runs out."""
    console = Console(sqlite_database, tmp_path)
    game = console.load(forum={"name": "lantern", "kind": "desk", "dialect": board})
    gm = console.sign_in("Gwen", games=[game.id])

    desk = paste(gm, "ana", "[action]attack Ogre barehanded[/action]")
    edit = follow(gm, desk, "Record an edit")
    edit = press(gm, edit, "Find the commands", text="[action]attack Ogre[/action]")
    press(gm, edit, "Rule on it")
    paste(gm, "gm", "[gm]approve 1[/gm]")
    press(gm, paste(gm, "bo", "[action]attack Ogre[/action]"), "Record a deletion")
    paste(gm, "gm", "[gm]approve 2[/gm]")
    paste(gm, "gm", "[gm]damage Bram 250[/gm]")
    paste(gm, "bo", "[action]rest[/action]")
    console.wait(hours=25)
    desk = press(gm, gm.get(DESK), "let it fire")

    copied = []
    while reply := html(desk).css_first("#waiting pre"):
        copied.append(reply.text())
        desk = press(gm, desk, "Mark as posted")
    thread = "\n".join(copied)
    dealt = sum(map(int, re.findall(r"\[b\]1. Attack Ogre with Broad Sword.* for (\d+)", thread)))
    assert [console.value(name, "hp") for name in ("Bram", "Ogre")] == [1, 300 - dealt]
    assert_each_ruling_once(thread)
    assert thread.count(" 1/100") == 1
