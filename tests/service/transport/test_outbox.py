import logging
import re

import pytest

from rules.files import validate
from service.forums import ForumSetup, save_forum
from service.retrying import retry_refused
from service.store.models.forums import Letter, Parcel
from service.worker.envoy import Envoy
from webhooks.kinds import KINDS, connector_class


class Killed(BaseException):
    pass


def said(board):
    """The replies, without their markers."""
    return [re.sub(r"\n.*ref [0-9a-f]{16}.*$", "", reply) for reply in board.replies]


def around_send(monkeypatch, kind, hook):
    """Has `hook(send)` make the next attempt."""
    connector = connector_class(kind)
    send = connector.send

    def hooked(self, message):
        monkeypatch.setattr(connector, "send", send)
        hook(lambda: send(self, message))

    monkeypatch.setattr(connector, "send", hooked)


def test_a_webhook_gets_one_message_for_each_letter(wire):
    site = wire("generic")
    site.write("one", thread="412", in_reply_to="9051")
    site.write("long " * 5000)
    site.write("psst", recipient="1")
    site.work()
    first, long, private = (event["data"] for event in site.board.accepted.values())
    assert first == {"thread": "412", "in_reply_to": "9051", "text": "one"}
    assert long["text"].split() == ["long"] * 5000
    assert (private["to"], private["text"]) == ("1", "psst")
    assert site.rows(Letter) == site.rows(Parcel) == []


@pytest.mark.parametrize("kind", ["generic", "xenforo"])
def test_a_reply_whose_answer_was_lost_is_posted_once(wire, kind):
    site = wire(kind)
    site.board.drop_next_reply()
    site.write("one")
    site.work()
    assert len(site.rows(Parcel)) == 1
    site.write("two")
    site.restart()
    site.work(after=10)
    assert said(site.board) == ["one", "two"]
    assert site.rows(Parcel) == []


@pytest.mark.parametrize("kind", ["generic", "xenforo"])
@pytest.mark.parametrize("reached_the_forum", [True, False])
def test_a_crash_during_a_send_costs_only_the_lease(wire, monkeypatch, kind, reached_the_forum):
    site = wire(kind)

    def die(*_):
        raise Killed

    def crash(send):
        if reached_the_forum:
            send()
        dead.setattr(site.database, "write", die)
        die()

    site.write("one")
    around_send(monkeypatch, kind, crash)
    with monkeypatch.context() as dead, pytest.raises(Killed):
        site.work()
    site.restart()
    site.work()
    assert len(site.rows(Parcel)) == 1
    site.work(after=10)
    assert said(site.board) == ["one"]
    assert site.rows(Parcel) == []


def test_a_slow_send_keeps_other_workers_out(wire, monkeypatch):
    site = wire("xenforo")
    rival = Envoy(site.database, site.clock)
    rival_visits = []

    def slowly(send):
        for _ in range(10):
            site.clock.wait(5)
            site.envoy.renew_leases()
            rival_visits.append(rival.visit(site.forum_id))
        send()

    site.write("one")
    around_send(monkeypatch, "xenforo", slowly)
    site.work()
    assert rival_visits == [None] * 10
    assert said(site.board) == ["one"]


def test_a_worker_that_lost_its_lease_sends_no_more(wire, monkeypatch):
    site = wire("xenforo")
    site.link("7")

    def then_freeze(send):
        send()
        site.clock.wait(60)
        Envoy(site.database, site.clock).visit(site.forum_id)

    site.write("one")
    site.write("two", thread="7")
    around_send(monkeypatch, "xenforo", then_freeze)
    site.work()
    assert said(site.board) == ["one", "two"]


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_holds_for_the_whole_forum_and_across_a_restart(wire, status):
    site = wire("generic")
    site.link("7")
    site.board.fail_next(status, retry_after=120)
    site.write("one")
    site.work()
    site.write("two", thread="7")
    site.restart()
    site.work(after=119)
    assert len(site.board.requests) == 1
    site.work(after=1)
    assert sorted(site.board.replies) == ["one", "two"]


def test_an_outage_is_backed_off_from_reported_once_and_keeps_the_order(wire, caplog):
    caplog.set_level(logging.INFO, "service")
    site = wire("generic")
    site.board.fail_next(500, times=8)
    for second in range(30):
        site.write(str(second))
        site.work(after=1)
    assert 4 <= len(site.board.requests) <= 8
    assert (site.forum.problem, site.board.replies) == ("The forum failed (HTTP 500).", [])
    for _ in range(5):
        site.work(after=60)
    assert site.board.replies == [str(second) for second in range(30)]
    assert caplog.messages == [
        "Forum lantern is failing. The forum failed (HTTP 500).",
        "Forum lantern is working again.",
    ]
    assert site.forum.failing_since is site.forum.problem is None


def test_a_forum_that_comes_and_goes_is_reported_again_only_if_it_stays_down(wire, caplog):
    site = wire("generic")
    for _ in range(5):
        site.board.fail_next(500)
        site.write("one")
        site.work(after=1)
        site.work(after=1)
    assert (len(site.board.replies), caplog.text.count("is failing")) == (5, 1)
    site.board.go_down()
    site.write("two")
    for _ in range(20):
        site.work(after=60)
    assert caplog.text.count("is failing") == 2


def test_a_thread_that_keeps_failing_holds_up_no_other(wire):
    site = wire("generic")
    site.link("7")
    site.board.fail_next(500, times=9)
    site.write("stuck")
    for _ in range(9):
        site.work(after=300)
    site.write("free", thread="7")
    site.work(after=5)
    assert site.board.replies[0] == "free"


def test_results_that_wait_out_a_flood_limit_share_one_reply(wire):
    site = wire("xenforo", flood_wait=60)
    for text in ("one", "two", "three", "four"):
        site.write(text)
        site.work(after=5)
    assert said(site.board) == ["one"]
    assert site.forum.failing_since is None
    site.work(after=50)
    assert said(site.board) == ["one", "two\n\nthree\n\nfour"]


def test_a_long_reply_is_split_to_fit_with_its_marker(wire):
    site = wire("xenforo", dialect={"max_length": 200})
    site.board.longest_post = 200
    lines = [f"Line {number} " + "x" * (number % 9) for number in range(100)]
    site.write(*map(str.strip, lines))
    site.work()
    assert "\n".join(said(site.board)).splitlines() == [*map(str.strip, lines)]
    markers = {re.search(r"ref (\w+)", reply)[1] for reply in site.board.replies}
    assert len(markers) == len(site.board.replies) > 5


@pytest.mark.parametrize("kind", ["generic", "xenforo"])
def test_a_refused_reply_waits_for_a_person_and_blocks_nothing(wire, kind):
    site = wire(kind)
    site.board.locked.add("412")
    site.write("refused")
    site.work()
    site.board.locked.clear()
    site.write("later")
    site.work(after=3600)
    assert said(site.board) == ["later"]
    (parcel,) = site.rows(Parcel)
    assert (parcel.due_at, bool(parcel.problem)) == (None, True)
    with site.database.write() as connection:
        assert retry_refused(connection, site.forum_id, site.clock()) == 1
    site.work()
    assert said(site.board) == ["later", "refused"]


def test_a_reply_held_for_a_moderator_is_neither_success_nor_repeated(wire):
    site = wire("xenforo")
    site.board.holds_replies = True
    site.write("one")
    site.work()
    assert "moderator" in site.rows(Parcel)[0].problem
    site.board.show(*site.board.posts)
    with site.database.write() as connection:
        retry_refused(connection, site.forum_id, site.clock())
    site.work()
    assert (said(site.board), site.rows(Parcel)) == (["one"], [])


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "generic"])
def test_held_replies_are_reported_once_and_forgotten_as_they_are_approved(wire, kind, caplog):
    site = wire(kind)
    site.board.post(1, "The story begins here.")
    site.board.holds_replies = True
    for text in ("The first ruling.", "The second ruling."):
        site.write(text)
        site.work(after=60)
    assert (len(site.rows(Parcel)), caplog.text.count("moderator. Approve it")) == (2, 1)
    _, first, _ = site.board.posts
    site.board.show(first)
    site.work(after=60)
    assert ["second" in parcel.text for parcel in site.rows(Parcel)] == [True]
    assert len(site.board.replies) == 2


def test_a_desk_forums_letters_wait_to_be_copied(wire):
    site = wire("generic")
    with site.database.write() as connection:
        desk = validate(ForumSetup, {"name": "guild", "kind": "desk"})
        site.forum_id = save_forum(connection, desk)
    site.write("one")
    site.work(after=3600)
    assert (len(site.rows(Letter)), site.rows(Parcel)) == (1, [])
