from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.webhooks.discourse.standin import SECRET, DiscourseStandIn, signed
from tests.webhooks.forums import Follower, message
from webhooks.connector import BadSignatureError, Connection, Message, RefusedError
from webhooks.discourse import Discourse

FIXTURES = Path(__file__).with_name("fixtures")


def receive(event):
    body = (FIXTURES / f"{event}.json").read_bytes()
    return Discourse(Connection("lantern", secret=SECRET)).receive(signed(event, body), body)


@pytest.fixture
def board():
    with DiscourseStandIn() as board:
        yield board


def test_a_new_post_gives_its_markdown():
    [post] = receive("post_created")
    assert (post.kind, post.thread, post.post) == ("created", "412", "9051")
    assert (post.author, post.author_name) == ("57", "tamsin")
    assert post.text.startswith('[quote="gm_odile, post:16, topic:412"]')


def test_an_edit_in_the_grace_period_is_ordered_by_its_time():
    [post] = receive("post_edited")
    assert post.kind == "edited"
    assert post.revised_at == datetime(2026, 3, 14, 19, 3, 40, 107_000, tzinfo=UTC)


def test_an_authors_deletion_has_no_deleted_at():
    [post] = receive("post_destroyed")
    assert (post.kind, post.post, post.text) == ("deleted", "9051", "")


def test_a_ping_is_not_play():
    assert receive("ping") == []


def test_the_signature_covers_the_body(board, connector):
    board.post(57, "Mira swings.")
    [(headers, body)] = board.webhooks
    with pytest.raises(BadSignatureError):
        connector.receive(headers, body.replace(b"swings", b"misses"))


@pytest.mark.parametrize(
    ("fields", "is_play"),
    [
        ({"post_type": 4}, False),
        ({"post_type": 3, "action_code": "closed.enabled"}, False),
        ({"post_type": 2, "action_code": "split_topic"}, False),
        ({"user_id": -2}, False),
        ({"wiki": True}, False),
        ({"post_type": 2}, True),
    ],
    ids=["whisper", "notice", "moderator's notice", "discobot", "wiki", "staff colour"],
)
def test_only_what_members_write_in_public_is_play(board, connector, fields, is_play):
    follower = Follower(board, connector)
    post = board.post(1, "To be filled in.")
    board.extra_fields[post] = fields
    board.edit(post, "[gm]damage Mira 12[/gm]")
    assert bool(connector.receive(*board.webhooks[-1])) == is_play
    assert bool(follower.news()) == is_play


@pytest.mark.parametrize("staff", [True, False])
def test_a_post_hidden_by_flags_is_not_deleted(board, connector, staff):
    board.staff = staff
    follower = Follower(board, connector)
    post = board.post(57, "Mira swings.")
    follower.news()
    board.hide(post)
    assert follower.news() == []


@pytest.mark.parametrize("text", ["Undone. k3", "MIRA: 12/300 HP, OGRE: 288/300 HP K3"])
def test_a_terse_reply_passes_the_quality_rules(board, connector, text):
    connector.send(Message(text[-2:], text, board.now(), board.thread))
    assert board.replies[0].startswith(text)


def test_an_ordinary_account_is_warned_of_the_limit_on_replies_in_a_row(board, connector):
    board.staff = False
    for _ in range(3):
        connector.send(message(board))
    with pytest.raises(RefusedError, match="consecutive"):
        connector.send(message(board))
    *_, failed = connector.check(board.thread)
    assert "moderator" in failed.fix
