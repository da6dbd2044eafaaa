import pytest

from tests.webhooks.forums import Follower, message
from tests.webhooks.smf.standin import SMFStandIn
from webhooks.connector import Connection, FloodError, RefusedError
from webhooks.smf import SMF


@pytest.fixture
def board():
    with SMFStandIn() as board:
        board.post(1, "The story begins here.")
        yield board


@pytest.mark.parametrize(
    ("address", "thread"),
    [
        ("https://example.com/index.php?topic=412.0", "412"),
        ("https://example.com/index.php?PHPSESSID=1f&topic=412.msg9#msg9", "412"),
        ("https://example.com/index.php/topic,412.15.html", "412"),
        ("https://example.com/?topic=412", "412"),
        ("https://example.com/index.php?board=412.0", None),
    ],
)
def test_a_pasted_address_gives_its_thread(address, thread):
    assert SMF(Connection("lantern", url="https://example.com")).thread_id(address) == thread


def test_a_posts_address_gives_its_thread(board, connector):
    assert connector.thread_id(f"{board.url}/index.php?msg=9001") == board.thread


def test_a_refused_try_restarts_the_whole_wait(board, connector):
    connector.send(message(board))
    board.wait(3)
    with pytest.raises(FloodError) as raised:
        connector.send(message(board))
    assert raised.value.retry_after == 6


def test_a_wait_before_signing_in_is_no_bad_password(board, connector):
    board.busy_address = True
    with pytest.raises(FloodError) as raised:
        connector.bot_account()
    assert raised.value.retry_after == 3


def test_a_captcha_on_private_messages_is_explained_and_not_attempted(board, connector):
    board.sets_captcha = True
    with pytest.raises(RefusedError, match="post count"):
        connector.send(message(board, to="57"))
    assert board.requests[-1][0] == "GET"


def test_no_text_is_asked_of_a_locked_topic(board, connector):
    follower = Follower(board, connector)
    board.post(57, "Mira waits.")
    board.locked.add(board.thread)
    assert follower.news() == []
    assert not any("quotefast" in address for _, address in board.requests)


@pytest.mark.parametrize(
    ("setting", "advice"), [("newest_first", "at the top"), ("holds_replies", "moderator")]
)
def test_checks_notice_an_account_that_is_set_up_wrongly(board, connector, setting, advice):
    board.post(57, "Mira waits.")
    setattr(board, setting, True)
    *_, failed = connector.check(board.thread)
    assert advice in failed.fix
