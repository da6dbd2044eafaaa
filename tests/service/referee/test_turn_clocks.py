"""A turn clock, where posts come late or the game file changes."""

from tests.service.referee.campaign import minute

HOUR = 60


def timed_fight(game):
    game.load(game.text + "settings: {turn_hours: 10, turn_order: strict}\n")
    game.post("[gm]start combat with Mira, Ogre[/gm]", "1")


def test_a_post_that_was_in_time_but_came_late_goes_to_the_gm(game):
    timed_fight(game)
    game.now = minute(12 * HOUR)
    game.settle()
    game.post("[action]take cover[/action]", at=minute(9 * HOUR))
    assert (game.value("Mira", "cover"), game.queue()) == (0, ["late"])
    game.post("[gm]approve[/gm]", "1")
    assert (game.value("Mira", "cover"), game.queue()) == (25, [])


def test_a_reload_stops_and_starts_the_clock(game):
    timed_fight(game)
    game.load(game.text)
    assert game.referee.next_deadline() is None
    game.load(game.text + "settings: {turn_hours: 4}\n")
    assert game.referee.next_deadline() == minute(4 * HOUR)
