import pytest

from tests.webhooks.standin import StandIn
from webhooks.connector import FloodError
from webhooks.http import LONGEST_PAUSE_SECONDS, Client


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("30", 30),
        ("9" * 400, LONGEST_PAUSE_SECONDS),
        ("Wed, 21 Oct 2015 07:28:00 GMT", 0),
        ("Wed, 21 Oct 2999 07:28:00 GMT", LONGEST_PAUSE_SECONDS),
        ("soon", None),
        (None, None),
    ],
    ids=["seconds", "absurd", "past", "far future", "garbled", "absent"],
)
def test_retry_after_is_read_within_bounds(header, seconds):
    with StandIn() as board:
        board.fail_next(429, retry_after=header)
        with pytest.raises(FloodError) as raised:
            Client(board.url).get("")
    assert raised.value.retry_after == seconds
