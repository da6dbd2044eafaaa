"""Decisions in time and under races, and telling the GMs."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from rules import RefusalError
from service.referee import Approve, Reject, Undo
from service.referee.undoing import MOST_UNDONE
from tests.service.referee.campaign import minute

JUGGLE = "[action]juggle knives[/action]"


def test_a_bare_command_never_takes_what_came_after_the_gms_post(game):
    game.post("[gm]damage Ogre 1[/gm]", "1", at=minute(1))
    game.post("[gm]damage Bram 1[/gm]", "1", at=minute(3))
    game.post(JUGGLE, at=minute(3))
    game.post("[gm]approve[/gm] [gm]reject all[/gm] [gm]undo[/gm]", "1", at=minute(2))
    assert (game.value("Ogre"), game.value("Bram"), game.queue()) == (300, 99, ["held"])


def test_an_approval_does_not_cover_an_edit_made_after_it(game):
    game.post("[roll]1d6[/roll]", post="p", at=minute(1))
    game.post("[roll]1d8[/roll]", kind="edited", post="p", at=minute(2))
    game.post("[roll]1d100[/roll]", kind="edited", post="p", at=minute(4))
    game.post("[gm]approve 1[/gm]", "1", at=minute(3))
    assert game.queue() == ["edit"]
    assert "changed again" in game.replies()[-1]


def test_a_decision_needs_no_post_and_is_announced(game):
    game.post(JUGGLE)
    game.letters()
    game.referee.decide(game.id, Reject(1, "No knives."), by="1")
    ((thread, text),) = game.letters()
    assert (thread, game.queue()) == ("412", [])
    assert "No knives" in text


def test_gms_who_decide_at_once_decide_once(game_on_each_database):
    game = game_on_each_database
    game.post(JUGGLE)
    game.letters()

    def attempt(decision):
        try:
            game.referee.decide(game.id, decision, by="1")
        except RefusalError:
            return 0
        return 1

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(attempt, [Approve(1), Reject(1)] * 2)) == 1
    assert len(game.replies()) == 1


def test_too_many_dependants_can_only_be_left_standing(game):
    game.now = minute(500)
    for number in range(MOST_UNDONE + 2):
        game.deliver("[gm]damage Ogre 1[/gm]", "1", at=minute(number))
    game.settle()
    with pytest.raises(RefusalError, match="too many"):
        game.referee.decide(game.id, Undo(1, later="undo"), by="1")
    game.referee.decide(game.id, Undo(2, later="undo"), by="1")
    assert game.value("Ogre") == 299


def test_a_secret_roll_goes_to_the_gm_and_not_to_the_thread(game):
    game.post("[gm]secret roll 1d1 + 776[/gm]", "1")
    assert {to: "777" in text for to, text in game.letters()} == {"412": False, "to 1": True}


def test_gms_get_one_private_message_until_they_catch_up_or_a_day_passes(game):
    def messages_after_a_new_item():
        game.post(JUGGLE)
        return [address for address, _ in game.letters() if address != "412"]

    assert [messages_after_a_new_item() for _ in range(3)] == [["to 1"], [], []]
    game.now += timedelta(days=1)
    assert messages_after_a_new_item() == ["to 1"]
    game.post("[gm]reject all[/gm]", "1")
    assert messages_after_a_new_item() == ["to 1"]
