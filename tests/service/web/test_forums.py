"""Connecting a forum in the console, and watching over it."""

import logging
from contextlib import ExitStack

import pytest

from service.games import load_game
from service.worker.envoy import Envoy
from tests.service.transport.wiring import stand_in
from tests.service.web.console import html, words
from webhooks.kinds import KINDS


@pytest.fixture
def connect(console, operator):
    """Starts a stand-in forum, connects it, and starts a game in its thread."""
    with ExitStack() as stack:

        def connect(kind, **changes):
            board = stack.enter_context(stand_in(kind, clock=console.clock, flood_wait=0))
            board.post(1, "The bell tolls.")
            form = {"name": board.name, **board.settings, **dict(board.credentials), **changes}
            assert "Saved" in words(operator.submit(f"/forums/new/{kind}", form))
            operator.submit(
                "/new-game", name="abbey", forum=1, ruleset="ralfer", thread=board.thread
            )
            return board

        yield connect


def work(console):
    envoy = Envoy(console.database, console.clock)
    while due := envoy.due_forums():
        console.rule(envoy.visit(due[0]))


@pytest.mark.parametrize("kind", KINDS)
def test_typed_credentials_work_and_are_never_seen_again(console, operator, connect, kind, caplog):
    caplog.set_level(logging.DEBUG, "service")
    board = connect(kind)
    checked = operator.submit("/forums/1/checks", test_reply="true")
    failed = [each.text() for each in html(checked).css(".checks .failed")]
    assert all("Receive a webhook" in step for step in failed)
    assert "test reply" in board.replies[0]
    pages = [
        "/forums",
        "/forums/1",
        "/health",
        "/games/abbey/setup",
        "/games/abbey/setup/game.yaml",
    ]
    mistaken = operator.submit("/forums/1", dict(board.credentials), url="x", reply_url="x")
    assert mistaken.status_code == 422
    seen = [checked.text, mistaken.text, caplog.text, *(operator.get(page).text for page in pages)]
    assert not [value for _, value in board.credentials if value in "".join(seen)]


def test_a_typed_secret_verifies_webhooks_and_outlasts_loading_the_export(
    console, operator, connect
):
    board = connect("generic")
    path = console.folder / "export.yaml"
    path.write_bytes(operator.get("/games/abbey/setup/game.yaml").data)
    load_game(console.database, path, console.clock())
    board.post(57, "[roll]1d6[/roll]")
    headers, body = board.webhooks[-1]
    assert console.stranger().post("/webhooks/lantern", data=body, headers=headers).text == "ok\n"
    work(console)
    assert "1d6" in board.replies[0]


def test_a_saved_password_is_kept_unless_the_address_changes(operator, connect):
    board = connect("mybb")
    assert "is saved" in words(operator.submit("/forums/1", board.settings))
    assert not html(operator.submit("/forums/1/checks")).css(".failed")
    moved = operator.submit("/forums/1", board.settings | {"url": f"{board.url}/new"})
    assert "type this again" in html(moved).css_first("#password-note").text()


def test_a_credential_may_be_named_by_its_variable(operator, connect, monkeypatch):
    board = connect("mybb", password="", password_env="BOT_PASSWORD")
    assert "BOT_PASSWORD is not set" in words(operator.submit("/forums/1/checks"))
    monkeypatch.setenv("BOT_PASSWORD", dict(board.credentials)["password"])
    assert not html(operator.submit("/forums/1/checks")).css(".failed")


def test_only_an_address_on_the_forum_links_a_thread(console, operator, connect):
    board = connect("mybb")

    def link(address):
        return words(operator.submit("/games/abbey/setup/threads", thread=address))

    assert "Thread 9 is linked" in link(f"{board.url}/showthread.php?tid=9&page=2")
    with stand_in("mybb") as other:
        assert "isn't the address of a thread on" in link(f"{other.url}/showthread.php?pid=9001")
        assert other.requests == []


def test_a_hosted_board_has_a_dialect_and_an_unused_forum_can_go(console, operator):
    operator.submit("/forums/new/desk", name="Guild", dialect="roleplayerguild")
    assert "already a forum called Guild" in words(
        operator.submit("/forums/new/desk", name="Guild")
    )
    assert html(operator.get("/forums/1")).css_first("[selected]").text() == "Roleplayer Guild"
    assert "is removed" in words(operator.submit("/forums/1/remove"))
    game = console.load()
    assert "can't be removed" in words(operator.submit(f"/forums/{game.forum_id}/remove"))


def test_health_shows_a_refused_reply_and_retries_it(console, operator, connect):
    board = connect("xenforo")
    console.wait(seconds=2)
    board.post(57, "[roll]1d6[/roll]")
    board.locked.add(board.thread)
    work(console)
    page = words(operator.get("/health"))
    assert "Last contact just now" in page
    assert "Replies refused 1 abbey, thread 412" in page
    board.locked.clear()
    operator.submit("/health/1/retry")
    work(console)
    assert len(board.replies) == 1
    assert "Replies waiting 0 Replies refused 0" in words(operator.get("/health"))


def test_health_says_when_no_worker_runs(console, operator):
    console.wait(minutes=1)
    assert "No worker is running" in words(operator.get("/health"))
