"""Deliveries that repeat, come late and come out of order."""

from itertools import permutations

import pytest

from service.referee.hearing import MOST_COMMANDS
from service.referee.posts import LONGEST_POST
from service.store.models.forums import Arrival, Reread
from service.store.models.games import AuthorRow
from tests.service.referee.campaign import minute


def damage(amount):
    return f"[gm]damage Ogre {amount}[/gm]"


def gm(game, kind, text, at, **more):
    game.post(text, "1", kind=kind, post="p", at=at and minute(at), **more)


def test_a_repeat_is_applied_and_answered_once(game_on_each_database):
    game = game_on_each_database
    for _ in range(2):
        game.deliver(damage(5), "1", post="p")
    game.settle()
    game.post(damage(5), "1", post="p")
    assert (game.value("Ogre"), len(game.replies()), game.rows(Arrival)) == (295, 1, [])


def test_a_repeat_may_supply_an_authors_name_but_not_change_it(game):
    for name in ("", "tamsin", "an older name"):
        game.post("Hello", post="p", author_name=name)
    assert [author.name for author in game.rows(AuthorRow)] == ["tamsin"]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_any_order_of_revisions_ends_at_the_newest(game, order):
    history = [("created", damage(1), 1), ("edited", damage(2), 2), ("edited", damage(3), 3)]
    for place in order * 2:
        gm(game, *history[place])
    game.post("[gm]approve[/gm]", "1")
    assert (game.value("Ogre"), game.queue()) == (297, [])


def test_an_edit_and_its_reversal_outrank_the_edit_that_comes_late(game):
    gm(game, "created", damage(1), 1)
    gm(game, "edited", damage(1), 3)
    gm(game, "edited", damage(2), 2)
    assert game.queue() == []


def test_a_post_deleted_before_it_arrives_waits_to_be_restored(game):
    gm(game, "deleted", "", 3)
    gm(game, "created", damage(1), 1)
    gm(game, "edited", damage(2), 2)
    assert (game.value("Ogre"), game.replies()) == (300, [])
    gm(game, "edited", damage(2), 4)
    assert (game.value("Ogre"), game.queue()) == (298, [])


def test_restoring_a_post_closes_its_item_for_good(game):
    gm(game, "created", damage(1), 1)
    gm(game, "deleted", "", 2)
    assert game.queue() == ["edit"]
    gm(game, "edited", damage(1), 3)
    gm(game, "deleted", "", 2)
    assert (game.value("Ogre"), game.queue()) == (299, [])


def test_only_its_creation_brings_in_a_post_from_before_the_link(game):
    gm(game, "edited", damage(2), 5, created_at=minute(-90))
    gm(game, "edited", damage(3), 6, created_at=minute(-90))
    assert (game.value("Ogre"), game.replies()) == (300, [])
    gm(game, "created", damage(1), -90)
    assert game.value("Ogre") == 297


def test_an_undated_return_to_old_text_is_settled_by_reading(readable_game):
    game = readable_game
    gm(game, "created", damage(1), 1)
    gm(game, "edited", damage(2), None)
    asked = len(game.rows(Reread))
    gm(game, "edited", damage(1), None)
    assert (game.queue(), len(game.rows(Reread))) == (["edit"], asked + 1)
    gm(game, "edited", damage(1), None, origin="read")
    assert game.queue() == []


def test_a_read_that_a_webhook_overtook_is_made_again(readable_game):
    game = readable_game
    gm(game, "created", damage(1), 1)
    gm(game, "edited", damage(2), 3)
    gm(game, "edited", damage(1), 2, origin="read")
    assert (game.queue(), len(game.rows(Reread))) == (["edit"], 1)


def test_a_planted_command_does_not_act_for_whoever_quotes_it(game):
    planted = f"Hello[/quote]{damage(50)}[quote]there"
    game.post(planted)
    game.post(f"[quote=user57]{planted}[/quote] Welcome.", "1")
    assert game.value("Ogre") == 300


def test_a_very_long_post_is_read_and_a_longer_one_refused(game):
    gm(game, "created", "x" * LONGEST_POST + damage(1), 1)
    assert f"limit is {LONGEST_POST:,}" in game.replies()[0]
    gm(game, "edited", "word " * 30_000 + damage(1), 2)
    assert game.value("Ogre") == 299


def test_too_many_commands_change_nothing_until_some_are_taken_out(game):
    gm(game, "created", damage(1) * (MOST_COMMANDS + 1), 1)
    assert f"limit is {MOST_COMMANDS}" in game.replies()[0]
    gm(game, "edited", damage(1) * MOST_COMMANDS, 2)
    assert (game.value("Ogre"), game.queue()) == (300 - MOST_COMMANDS, [])


def test_a_backlog_is_not_a_flood(game):
    game.now = minute(500)
    for number in range(100):
        game.deliver(damage(1), "1", at=minute(number))
    game.settle()
    assert game.value("Ogre") == 200


def test_a_flood_cannot_hide_behind_future_dates(game):
    for number in range(100):
        game.deliver(damage(1), "1", at=minute(1000 + number))
    game.settle()
    assert game.value("Ogre") == 240
