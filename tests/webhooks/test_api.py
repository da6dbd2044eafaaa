"""What the forums with a JSON API have in common."""

from dataclasses import replace

import pytest
from werkzeug import Response
from werkzeug.utils import redirect

from tests.webhooks.forums import STAND_INS, message
from webhooks.connector import (
    BadSignatureError,
    Connection,
    CredentialsError,
    ForumError,
    OutcomeUnknownError,
    RefusedError,
)
from webhooks.kinds import connect


@pytest.fixture(params=["xenforo", "discourse", "nodebb"])
def board(request):
    with STAND_INS[request.param]() as board:
        yield board


@pytest.fixture
def connector(board):
    return connect(board.kind, replace(board.connection, bot=board.bot))


@pytest.mark.parametrize(
    ("kind", "address", "thread"),
    [
        ("xenforo", "https://example.com/forum/threads/the-abbey-2.0.412/page-2#post-9", "412"),
        ("xenforo", "http://www.Example.com/forum/index.php?threads/abbey.412/", "412"),
        ("xenforo", " example.com/forum/threads/412 ", "412"),
        ("xenforo", "https://example.com/forum/members/tamsin.57/", None),
        ("discourse", "https://example.com/forum/t/the-abbey/412/17?u=tamsin", "412"),
        ("discourse", "https://example.com/forum/t/412/17", "412"),
        ("discourse", "https://example.com/forum/t/1001-nights/412", "412"),
        ("nodebb", "https://example.com/forum/topic/412/the-abbey/5", "412"),
        ("nodebb", "https://example.com/forum2/topic/412", None),
        ("nodebb", "https://example.org/forum/topic/412", None),
    ],
)
def test_a_pasted_address_gives_its_thread(kind, address, thread):
    connector = connect(kind, Connection("lantern", url="https://example.com/forum/"))
    assert connector.thread_id(address) == thread


def test_without_a_secret_no_webhook_is_trusted(board):
    board.post(57, "Mira swings.")
    connector = connect(board.kind, replace(board.connection, secret=None))
    for headers in ({}, board.webhooks[0][0]):
        with pytest.raises(BadSignatureError, match="secret_env"):
            connector.receive(headers, board.webhooks[0][1])


def test_a_key_pasted_with_a_line_break_works_and_a_garbled_one_is_named(board):
    key = board.connection.api_key
    assert connect(board.kind, replace(board.connection, api_key=f"{key}\n")).bot_account() == "99"
    with pytest.raises(CredentialsError, match="copy it again"):
        connect(board.kind, replace(board.connection, api_key=f"“{key}”"))


def test_the_key_never_follows_a_redirect(board, connector):
    board.handle = lambda request: redirect("/elsewhere")
    with pytest.raises(ForumError, match="redirects"):
        connector.page(board.thread, 1)
    assert len(board.requests) == 1


@pytest.mark.parametrize(("status", "error"), [(200, OutcomeUnknownError), (403, ForumError)])
def test_a_firewalls_page_is_neither_success_nor_refusal(board, connector, status, error):
    board.handle = lambda request: Response("<h1>Checking your browser</h1>", status)
    with pytest.raises(ForumError, match="firewall") as raised:
        connector.send(message(board))
    assert type(raised.value) is error


def test_a_threads_id_cannot_steer_a_request(board, connector):
    with pytest.raises(RefusedError, match="numbers"):
        connector.page("412/../../users", 1)
    assert board.requests == []


def test_a_page_past_the_end_tells_where_the_end_is(board, connector):
    board.post(57, "Mira swings.")
    page = connector.page(board.thread, 9)
    assert (page.entries, page.last) == ([], 1)


def test_a_reply_that_is_too_long_is_refused(board, connector):
    with pytest.raises(RefusedError, match="character"):
        connector.send(message(board, "a word " * board.longest_post))


def test_checks_notice_that_bot_is_another_account(board):
    *_, failed = connect(board.kind, replace(board.connection, bot="7")).check(None)
    assert failed.step == "Sign in"
    assert "bot" in failed.fix
