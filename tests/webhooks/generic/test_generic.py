import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.webhooks.forums import message
from tests.webhooks.generic.standin import SECRET, GenericStandIn, sign
from webhooks.connector import (
    BadSignatureError,
    Connection,
    CredentialsError,
    Delivery,
    ForumError,
    OutcomeUnknownError,
    RefusedError,
)
from webhooks.generic import Generic

POST = {
    "id": 9051,
    "thread": "412",
    "author": {"id": 57, "name": "tamsin"},
    "created_at": "2026-03-14T20:02:11+01:00",
    "text": "[action]attack Ogre[/action]",
}


def receive(kind, data, **signing):
    body = json.dumps({"type": kind, "timestamp": "2026-03-14T19:02:12Z", "data": data}).encode()
    return Generic(Connection("lantern", secret=SECRET)).receive(sign(body, **signing), body)


@pytest.fixture
def board():
    with GenericStandIn() as board:
        yield board


def test_ids_may_be_numbers_and_the_timestamp_orders_revisions():
    assert receive("post.edited", POST) == [
        Delivery(
            *("edited", "412", "9051", "57", "tamsin", "[action]attack Ogre[/action]"),
            created_at=datetime(2026, 3, 14, 19, 2, 11, tzinfo=UTC),
            revised_at=datetime(2026, 3, 14, 19, 2, 12, tzinfo=UTC),
        )
    ]


def test_a_deletion_needs_only_its_ids():
    [delivery] = receive("post.deleted", {"id": "p-1", "thread": "abbey"})
    assert (delivery.kind, delivery.thread, delivery.post) == ("deleted", "abbey", "p-1")


def test_other_events_are_not_play():
    assert receive("user.created", {}) == []


def test_a_replayed_request_is_refused():
    with pytest.raises(BadSignatureError, match="too old"):
        receive("post.created", POST, at=datetime.now(UTC) - timedelta(minutes=6))


@pytest.mark.parametrize("secret", ["", "whsec_", "my lantern secret!", "whsec_abcde", "clé"])
def test_a_secret_that_is_not_base64_is_explained(secret):
    with pytest.raises(CredentialsError, match="base64"):
        Generic(Connection("lantern", secret=secret))


def test_a_retry_has_the_same_id_and_is_posted_once(board):
    connector, reply = Generic(board.connection), message(board, thread="412", in_reply_to="9051")
    board.drop_next_reply()
    with pytest.raises(OutcomeUnknownError):
        connector.send(reply)
    connector.send(reply)
    assert board.replies == [reply.text]
    event = board.accepted[reply.marker]
    assert (event["type"], datetime.fromisoformat(event["timestamp"])) == (
        "reply",
        reply.created_at,
    )
    assert event["data"] == {"thread": "412", "in_reply_to": "9051", "text": reply.text}


@pytest.mark.parametrize("status", [302, 401, 403, 404, 408])
def test_a_fault_that_an_operator_can_mend_is_retried(board, status):
    board.fail_next(status)
    with pytest.raises(ForumError, match=str(status)) as raised:
        Generic(board.connection).send(message(board))
    assert not isinstance(raised.value, RefusedError)


def test_the_forum_does_not_accept_another_secret(board):
    with pytest.raises(ForumError, match="secret"):
        Generic(replace(board.connection, secret="whsec_b3RoZXI=")).send(message(board))
