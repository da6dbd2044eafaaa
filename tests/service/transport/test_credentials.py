import pytest

from service.checkup import check_forum
from service.store.models.forums import Parcel


@pytest.fixture
def locked_out(wire, monkeypatch):
    """A forum that has just rejected the bot's password, with a reply waiting."""
    site = wire("mybb")
    monkeypatch.setenv("LANTERN_PASSWORD", "hunter2")
    site.write("A reply that waits")
    site.work()
    site.board.requests.clear()
    return site


def test_a_rejected_password_is_never_tried_again(locked_out, caplog):
    for _ in range(3):
        locked_out.restart()
        locked_out.work(after=86400)
    assert locked_out.board.requests == []
    assert "turnkeeper doctor lantern" in locked_out.forum.problem
    assert caplog.messages == []
    assert "hunter2" not in repr(locked_out.forum)


def test_a_changed_password_is_tried(locked_out, monkeypatch):
    monkeypatch.setenv("LANTERN_PASSWORD", locked_out.board.environment["LANTERN_PASSWORD"])
    locked_out.restart()
    locked_out.work(after=5)
    assert len(locked_out.board.replies) == 1
    assert locked_out.forum.problem is None


def test_a_failed_checkup_does_not_free_a_rejected_password(locked_out):
    assert list(check_forum(locked_out.database, locked_out.forum))[-1].fix
    locked_out.board.requests.clear()
    locked_out.work(after=86400)
    assert locked_out.board.requests == []


@pytest.fixture
def rejected_by_mistake(wire, monkeypatch):
    site = wire("xenforo", bot="99")
    site.write("one")
    with monkeypatch.context() as briefly:
        briefly.setattr("tests.webhooks.xenforo.standin.KEY", "another")
        site.work()
    site.work(after=60)
    assert site.board.replies == []
    return site


def test_a_rejected_key_is_tried_again_in_time(rejected_by_mistake):
    rejected_by_mistake.work(after=240)
    assert len(rejected_by_mistake.board.replies) == 1


def test_a_good_checkup_frees_rejected_credentials(rejected_by_mistake):
    site = rejected_by_mistake
    list(check_forum(site.database, site.forum))
    site.work(after=5)
    assert (len(site.board.replies), site.rows(Parcel)) == (1, [])


def test_a_missing_variable_is_named_once_and_holds_up_no_other_forum(wire, monkeypatch, caplog):
    broken, sound = wire("generic"), wire("generic", name="sound")
    monkeypatch.delenv("LANTERN_SECRET")
    for site in (broken, sound):
        site.write("one")
    for _ in range(3):
        sound.work(after=60)
    assert (broken.board.replies, sound.board.replies) == ([], ["one"])
    assert caplog.text.count("LANTERN_SECRET is not set") == 1
