import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.webhooks.forums import message
from tests.webhooks.xenforo.standin import SECRET, XenForoStandIn
from webhooks.connector import Connection, CredentialsError, ForumError, RefusedError
from webhooks.xenforo import XenForo

FIXTURES = Path(__file__).with_name("fixtures")


def receive(body, content_type="application/json"):
    headers = {"xf-webhook-secret": SECRET, "content-type": content_type}
    return XenForo(Connection("lantern", secret=SECRET)).receive(headers, body)


@pytest.fixture
def board():
    with XenForoStandIn() as board:
        yield board


def test_an_insert_gives_the_post_and_nothing_personal():
    [post] = receive((FIXTURES / "post-insert.json").read_bytes())
    assert (post.kind, post.thread, post.post) == ("created", "412", "9051")
    assert (post.author, post.author_name) == ("57", "Tamsin")
    assert post.created_at == datetime(2026, 3, 14, 19, 2, 11, tzinfo=UTC)
    assert post.text.endswith("[roll]1d20+5[/roll]")
    assert "example.com" not in repr(post)


def test_a_quick_edit_has_no_time_to_order_it_by():
    [post] = receive((FIXTURES / "post-update-edit.json").read_bytes())
    assert (post.kind, post.revised_at) == ("edited", None)
    assert post.text.endswith("[roll]1d20+9[/roll]")


def test_a_soft_deletion_comes_as_an_update():
    [post] = receive((FIXTURES / "post-update-soft-delete.json").read_bytes())
    assert (post.kind, post.post) == ("deleted", "9051")


def test_a_form_encoded_webhook_reads_the_same():
    body = (FIXTURES / "post-insert.json").read_bytes()
    event = json.loads(body)
    form = {f"data[{name}]": value for name, value in event.pop("data").items()}
    encoded = urlencode({**event, **form}).encode()
    assert receive(encoded, "application/x-www-form-urlencoded") == receive(body)


def test_other_content_is_not_play():
    assert receive(b'{"content_type": "thread", "event": "insert", "data": {}}') == []


def test_a_super_user_key_never_posts_as_a_guest(board):
    board.has_super_key = True
    with pytest.raises(CredentialsError, match="guest"):
        XenForo(board.connection).send(message(board))
    assert board.replies == []
    assert XenForo(replace(board.connection, bot=board.bot)).identify() == board.bot


def test_a_missing_scope_is_named_and_the_message_kept(board):
    board.scopes = ("thread",)
    with pytest.raises(ForumError, match="conversation:write") as raised:
        XenForo(board.connection).send(message(board, to="57"))
    assert not isinstance(raised.value, RefusedError)
