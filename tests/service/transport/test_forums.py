import pytest

from rules.files import FileError, InvalidError, validate
from service.forums import ForumSetup, forum_dialect, save_forum
from service.store.models.forums import Thread
from tests.service.transport.wiring import add_game
from webhooks.markup import dialect

GENERIC = {
    "name": "lantern",
    "kind": "generic",
    "secret_env": "LANTERN_SECRET",
    "reply_url": "https://forum.example/replies",
}


@pytest.mark.parametrize(
    ("change", "key", "says"),
    [
        ({"kind": "xenfro"}, "kind", "Did you mean xenforo?"),
        ({"reply_url": None}, "reply_url", "A generic forum needs reply_url."),
        ({"secret_env": None}, "secret_env", "A generic forum needs secret_env."),
        ({"reply_url": "forum.example"}, "reply_url", "starting with https://"),
        ({"reply_url": "https://me:hunter2@forum.example"}, "reply_url", "can't hold a password"),
        ({"secret_env": "whsec_hunter2"}, "secret_env", "not its value"),
        ({"name": "a/b"}, "name", "part of an address"),
        ({"dialect": "klingon"}, "dialect", "no dialect 'klingon'"),
        ({"dialect": {"max_lenght": "500"}}, "dialect", "Did you mean 'max_length'?"),
    ],
)
def test_a_mistake_names_its_key_and_echoes_no_secret(change, key, says):
    with pytest.raises(InvalidError) as raised:
        validate(ForumSetup, GENERIC | change)
    (problem,) = raised.value.problems
    assert problem.path == (key,)
    assert says in problem.message
    assert "hunter2" not in problem.message


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"kind": "Desk"}, dialect("bbcode")),
        ({"dialect": "Jcink"}, dialect("jcink")),
        ({"dialect": {"Max length": "500"}}, dialect("bbcode", {"max_length": 500})),
        ({"dialect": {"extends": "gaia", "good": "teal"}}, dialect("gaia", {"good": "teal"})),
    ],
)
def test_a_dialect_is_a_name_or_overrides(given, expected):
    setup = validate(ForumSetup, {"name": "board", "kind": "desk", **given})
    assert forum_dialect(setup.kind, setup.settings) == expected


def test_a_learnt_bot_is_kept_until_the_account_may_have_changed(wire):
    site = wire("xenforo")
    site.work()
    site.configure(poll_seconds=30)
    assert site.forum.bot == site.board.bot
    site.configure(api_key_env="ANOTHER_KEY")
    assert site.forum.bot is None


def test_linking_again_keeps_the_first_time(wire):
    site = wire("xenforo")
    before = site.rows(Thread)
    site.clock.wait(60)
    assert site.link(site.board.thread) == site.thread_id
    assert site.rows(Thread) == before


def test_a_thread_belongs_to_one_game(wire, database):
    site = wire("generic")
    with pytest.raises(FileError, match="already belongs to another game"):
        add_game(database, site.forum_id, "other", site.board.thread, site.clock())


def test_a_forum_keeps_its_kind(wire, database):
    wire("generic")
    with database.write() as connection, pytest.raises(InvalidError, match="already a generic"):
        save_forum(connection, validate(ForumSetup, {"name": "lantern", "kind": "desk"}))
