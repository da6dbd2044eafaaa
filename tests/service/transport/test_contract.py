"""The one fight that every kind of forum must get right, through the real server."""

import re

import pytest

from tests.service.transport.processes import ANA, BO, GM, until
from webhooks.kinds import KINDS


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
    headings = re.findall(r"^(?:\[color=\w+\])?Ruling (\d+)\b(?! )", thread, re.MULTILINE)
    assert [*map(int, headings)] == [*range(1, max(len(headings), 7) + 1)]
    assert thread.count(" 1/200") == 1
    assert len(set(board.replies)) == len(board.replies)
    log = site.log.read_text()
    assert log.count("is failing") == 1
    assert not any(secret in log for secret in board.environment.values())
