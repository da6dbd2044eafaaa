import pytest

from service.polling import request_read, request_reread
from service.store.models.forums import Arrival, Reread, Thread
from service.web import create_app
from webhooks.kinds import connector_class


@pytest.fixture
def site(wire):
    return wire("xenforo")


def arrived(site):
    return [(arrival.kind, arrival.text) for arrival in site.rows(Arrival)]


def seconds_to_next_read(site):
    return (site.rows(Thread)[0].read_at - site.clock()).total_seconds()


def test_posts_edits_and_deletions_arrive_once_and_old_posts_never(site):
    site.board.post(57, "old", at=site.clock().replace(year=2020))
    post = site.board.post(57, "new")
    site.board.post(site.board.bot, "the bot's")
    site.work(after=1)
    site.board.edit(post, "newer")
    site.restart()
    site.work(after=10)
    site.work(after=10)
    site.board.delete(post)
    site.work(after=10)
    assert arrived(site) == [("created", "new"), ("edited", "newer"), ("deleted", "")]
    assert site.rows(Thread)[0].caught_up_to == site.clock()


def test_a_webhook_that_cannot_carry_the_post_has_its_thread_read_at_once(wire):
    site = wire("nodebb")
    site.work(after=1)
    site.board.post(57, "@bram :) [roll]2*1d6*3[/roll]")
    site.board.post(57, "@bram, in a thread that nobody watches", thread="413")
    client = create_app(site.database, clock=site.clock).test_client()
    for headers, body in site.board.webhooks:
        assert client.post("/webhooks/lantern", data=body, headers=headers).status_code == 200
    site.work()
    assert arrived(site) == [("created", "@bram :) [roll]2*1d6*3[/roll]")]


def test_a_backlog_is_read_to_its_end(site):
    for number in range(100):
        site.board.post(57, str(number))
    site.clock.wait(1)
    site.envoy.visit(site.forum_id)
    (thread,) = site.rows(Thread)
    assert thread.caught_up_to == thread.linked_at
    site.work()
    assert arrived(site) == [("created", str(number)) for number in range(100)]


def test_reading_slows_on_a_quiet_thread_and_quickens_at_a_post(site):
    waits = []
    for quiet in (0, 3600, 86400):
        site.work(after=quiet)
        waits.append(seconds_to_next_read(site))
    site.board.post(57, "I'm back")
    site.work(after=300)
    assert [*waits, seconds_to_next_read(site)] == [10, 60, 300, 10]


def test_a_forum_whose_webhooks_come_is_read_less_often(site):
    site.board.post(57, "Hello")
    headers, body = site.board.webhooks[-1]
    create_app(site.database).test_client().post("/webhooks/lantern", data=body, headers=headers)
    site.work()
    assert seconds_to_next_read(site) == 60


def test_an_operator_sets_the_pace(wire):
    site = wire("xenforo", poll_seconds=45)
    site.work()
    assert seconds_to_next_read(site) == 45


def test_a_read_asked_for_during_another_is_not_lost(site, monkeypatch):
    connector = connector_class("xenforo")
    catch_up = connector.catch_up

    def interrupted(*arguments):
        monkeypatch.setattr(connector, "catch_up", catch_up)
        site.clock.wait(1)
        with site.database.write() as connection:
            request_read(connection, site.thread_id, site.clock())
        return catch_up(*arguments)

    monkeypatch.setattr(connector, "catch_up", interrupted)
    site.work()
    assert site.rows(Thread)[0].caught_up_to == site.clock()


def test_asking_for_reads_does_not_hammer_a_failing_forum(site):
    site.work()
    site.board.fail_next(500, times=1000)
    site.board.requests.clear()
    for _ in range(60):
        with site.database.write() as connection:
            request_read(connection, site.thread_id, site.clock())
        site.work(after=1)
    assert 1 < len(site.board.requests) < 10
    (thread,) = site.rows(Thread)
    assert thread.caught_up_to == thread.linked_at


def test_a_pause_asked_of_the_reader_holds_for_replies_too(site):
    site.work()
    site.board.fail_next(429, retry_after=90)
    site.work(after=10)
    site.board.requests.clear()
    site.write("one")
    site.work(after=89)
    assert site.board.requests == []
    site.work(after=1)
    assert len(site.board.replies) == 1


def test_an_unreadable_thread_is_reported_once_and_holds_up_no_other(site, caplog):
    site.link("7")
    site.board.threads.remove("7")
    for number in range(10):
        site.board.post(57, str(number))
        site.work(after=20)
        site.work(after=5)
        assert arrived(site)[-1] == ("created", str(number))
    assert caplog.text.count("is failing") == 1
    assert [bool(thread.problem) for thread in site.rows(Thread)] == [False, True]


def test_a_connectors_crash_is_an_ordinary_failure_that_quotes_nothing(site, monkeypatch, caplog):
    monkeypatch.setattr(connector_class("xenforo"), "catch_up", lambda *_: {}["me@example.com"])
    site.work()
    assert site.forum.problem == "The forum's answer could not be understood (KeyError)."
    assert "example.com" not in caplog.text


def test_a_reread_gives_the_post_as_it_stands(site):
    post = site.board.post(57, "first")
    site.work()
    site.board.edit(post, "second")
    with site.database.write() as connection:
        request_reread(connection, site.thread_id, post, site.clock())
    site.work()
    assert arrived(site)[-1] == ("edited", "second")
    assert site.rows(Reread) == []


def test_a_post_that_cannot_be_reread_is_given_up_and_not_deleted(site):
    post = site.board.post(57, "out of sight")
    site.board.threads.clear()
    with site.database.write() as connection:
        request_reread(connection, site.thread_id, post, site.clock())
    for _ in range(20):
        site.work(after=300)
    assert arrived(site) == site.rows(Reread) == []
