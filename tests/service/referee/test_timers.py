"""Posts and timers as one stream in time."""

from datetime import timedelta

from sqlalchemy import event, insert, update

from service.referee.stream import MOST_ARRIVALS
from service.store.models.forums import Thread
from service.store.models.games import TimerRow
from tests.service.referee.campaign import minute

DAY = 24 * 60


def rest(game, by="57", at=0):
    game.post("[action]rest[/action]", by, at=minute(at))
    game.letters()


def catch_up(game):
    with game.database.write() as connection:
        connection.execute(update(Thread).values(caught_up_to=game.now))
    game.settle()


def test_a_timer_is_due_at_its_deadline_and_fires_once(game_on_each_database):
    game = game_on_each_database
    rest(game)
    assert (game.referee.due_games(), game.referee.next_deadline()) == ([], minute(DAY))
    game.now = minute(DAY)
    assert game.referee.due_games() == [game.id]
    game.settle()
    game.settle()
    assert (game.value("Mira"), len(game.replies()), game.referee.due_games()) == (600, 1, [])


def test_after_an_outage_a_timer_fires_in_its_place_among_the_posts(game):
    rest(game)
    game.now = minute(5 * DAY)
    game.deliver("[gm]damage Mira 7[/gm]", "1", at=minute(DAY))
    game.deliver("[gm]damage Mira 50[/gm]", "1", at=minute(DAY - 1))
    game.settle()
    assert game.value("Mira") == 593


def test_a_post_deep_in_the_backlog_still_stops_a_timer(game):
    rest(game)
    game.now = minute(DAY + 300)
    for number in range(2 * MOST_ARRIVALS):
        game.deliver("Later chatter.", "1", at=minute(DAY + number))
    game.deliver("Mira stirs.", at=minute(DAY - 1))
    game.settle()
    assert (game.value("Mira"), game.queue()) == (100, [])


def test_notices_that_were_missed_share_one_post(game):
    rest(game, "57", at=0)
    rest(game, "58", at=30)
    game.now = minute(3 * DAY)
    game.settle()
    (notice,) = game.replies()
    assert notice.index("Mira") < notice.index("Bram")


def test_a_readable_thread_is_caught_up_first_and_later_posts_wait(readable_game):
    game = readable_game
    rest(game)
    game.now = minute(DAY + 5)
    game.post("[gm]damage Mira 7[/gm]", "1")
    assert (game.value("Mira"), game.rows(Thread)[0].wanted_at) == (100, game.now)
    catch_up(game)
    assert game.value("Mira") == 593


def test_timers_wait_an_hour_in_all_for_a_forum_that_is_down(readable_game):
    game = readable_game
    rest(game, "57", at=0)
    rest(game, "58", at=30)
    game.now = minute(3 * DAY)
    for wait, hp in [(0, 100), (59, 100), (1, 600)]:
        game.now += timedelta(minutes=wait)
        game.settle()
        assert (game.value("Mira"), game.value("Bram")) == (hp, hp)


def late_post(game):
    rest(game)
    game.now = minute(DAY + 5)
    game.settle()
    game.post("Mira stirs. [roll]1d6[/roll]", at=minute(600))
    assert (game.value("Mira"), game.queue()) == (600, ["late"])


def test_approving_a_late_post_takes_the_recovery_back(game):
    late_post(game)
    game.post("[gm]approve[/gm]", "1")
    assert (game.value("Mira"), game.referee.next_deadline()) == (100, minute(DAY + 600))


def test_rejecting_a_late_post_lets_the_recovery_stand(game):
    late_post(game)
    game.post("[gm]reject[/gm]", "1")
    assert (game.value("Mira"), game.queue(), game.referee.next_deadline()) == (600, [], None)


def test_a_late_post_that_would_have_stopped_nothing_is_just_ruled_on(game):
    rest(game, at=10)
    game.now = minute(2 * DAY)
    game.settle()
    game.post("Bram stands guard.", "58", at=minute(600))
    game.post("Mira yawns, before she lies down.", at=minute(5))
    assert game.queue() == []


def test_a_post_from_before_the_rest_does_not_shorten_it(game):
    rest(game, at=30)
    game.post("Mira yawns.", at=minute(5))
    assert game.referee.next_deadline() == minute(DAY + 30)


def test_the_sweep_does_no_more_work_for_timers_that_are_not_due(game):
    steps = []

    @event.listens_for(game.database.engine, "checkout")
    def count_sqlites_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    def sweep():
        steps.clear()
        assert game.referee.due_games() == []
        return len(steps)

    rest(game)
    with_one = sweep()
    timer = game.rows(TimerRow)[0]._asdict()
    with game.database.write() as connection:
        connection.execute(insert(TimerRow), [timer | {"name": str(n)} for n in range(500)])
    assert sweep() < 2 * with_one
