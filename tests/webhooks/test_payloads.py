"""A correctly signed body, however malformed, is refused or gives something fit to store."""

import json
from datetime import UTC

import pytest

from tests.webhooks.discourse import standin as discourse
from tests.webhooks.forums import STAND_INS
from tests.webhooks.generic import standin as generic
from tests.webhooks.nodebb import standin as nodebb
from tests.webhooks.xenforo import standin as xenforo
from webhooks.connector import BadBodyError, Delivery
from webhooks.kinds import connect

SIGN = {
    "generic": generic.sign,
    "xenforo": lambda body: {"xf-webhook-secret": xenforo.SECRET},
    "discourse": lambda body: discourse.signed("post_created", body),
    "nodebb": nodebb.signed,
}
ODD_VALUES = [
    *(None, True, [], {}, [[1]], "", " ", -1, 0, 1.5, 10**30, -(10**30), 1e308, float("nan")),
    *("a\0b", "\ud83d", "x" * 5000, "9" * 5000, "²", "0001-01-01T00:00:00+14:00"),
    *("9999-12-31T23:59:59-14:00", "2026-02-30T00:00:00Z", "2026-03-14T19:02:11"),
]


@pytest.fixture(params=SIGN)
def board(request):
    return STAND_INS[request.param]()


@pytest.fixture
def receive(board):
    connector = connect(board.kind, board.connection)

    def receive(body):
        news = connector.receive(SIGN[board.kind](body), body)
        return [each for each in news if isinstance(each, Delivery)]

    return receive


def variants(value):
    """The value with any one of its parts left out or replaced."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for key, part in value.items():
            yield {other: value[other] for other in value if other != key}
            yield from ({**value, key: variant} for variant in variants(part))


def test_any_field_may_hold_anything(board, receive):
    board.post(57, "Mira swings.")
    refused = 0
    for variant in variants(json.loads(board.webhooks[0][1])):
        try:
            deliveries = receive(json.dumps(variant).encode())
        except BadBodyError:
            refused += 1
            continue
        for each in deliveries:
            names = (each.thread, each.post, each.author, each.author_name)
            assert each.thread
            assert each.post
            assert max(map(len, names)) <= 200
            assert b"\0" not in "".join((*names, each.text)).encode()
            for moment in filter(None, (each.created_at, each.revised_at)):
                assert moment.tzinfo is UTC
                assert 1970 <= moment.year < 3000
    assert refused


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff\xfe{\0}\0", b"[" * 100_000, b'{"a":' * 100_000, b"9" * 100_000, b"{}"],
    ids=lambda body: repr(body[:8]),
)
def test_a_body_that_is_no_event_is_refused(receive, body):
    with pytest.raises(BadBodyError):
        receive(body)


@pytest.mark.parametrize(
    ("typed", "read"),
    [("a\0b", "ab"), ("🎲 \ud83c", "🎲 \ufffd"), ("\\ud83c \udfb2🎲", "\\ud83c \ufffd🎲")],
    ids=["nul", "half an emoji", "an escape typed as text"],
)
def test_text_that_cannot_be_stored_is_mended(board, receive, typed, read):
    board.post(57, typed)
    assert [each.text for each in receive(board.webhooks[0][1])] == [read]


def test_an_error_names_the_field_but_not_its_value(board, receive):
    board.post(57, ["tamsin@example.com"])
    with pytest.raises(BadBodyError, match=r"\.(text|message|raw|content): ") as raised:
        receive(board.webhooks[0][1])
    assert "tamsin" not in str(raised.value)
