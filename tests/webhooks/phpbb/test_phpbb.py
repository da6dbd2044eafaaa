import pytest

from tests.webhooks.forums import Follower, message
from tests.webhooks.phpbb.standin import PhpBBStandIn
from webhooks.connector import AwaitingApprovalError, Connection, FloodError
from webhooks.phpbb import PhpBB


@pytest.fixture
def board():
    with PhpBBStandIn() as board:
        board.post(1, "The story begins here.")
        yield board


@pytest.mark.parametrize(
    ("address", "thread"),
    [
        ("https://example.com/viewtopic.php?t=412", "412"),
        ("https://example.com/viewtopic.php?f=2&t=412&start=20&sid=1f#p9", "412"),
        ("https://example.com/viewforum.php?f=2&start=412", None),
        ("https://example.com.example.org/viewtopic.php?t=412", None),
    ],
)
def test_a_pasted_address_gives_its_thread(address, thread):
    assert PhpBB(Connection("lantern", url="https://example.com/")).thread_id(address) == thread


def test_a_posts_address_gives_its_thread(board, connector):
    assert connector.thread_id(f"{board.url}/viewtopic.php?p=9001#p9001") == board.thread
    assert connector.thread_id(f"{board.url}/viewtopic.php?p=7#p7") is None


def test_a_form_is_kept_for_a_second(board, connector, monkeypatch):
    connector.bot_account()
    monkeypatch.undo()
    assert board.form_seconds == 1
    connector.send(message(board))
    assert len(board.replies) == 1


def test_a_post_delays_a_private_message(board, connector):
    connector.send(message(board))
    with pytest.raises(FloodError) as raised:
        connector.send(message(board, to="57"))
    assert raised.value.retry_after == 15


def test_a_private_message_is_still_found_once_it_has_been_read(board, connector):
    secret = message(board, to="57")
    connector.send(secret)
    board.messages_read = 1
    assert connector.was_sent(secret)


def test_the_bots_unapproved_posts_hide_nobodys(board, connector):
    follower, posts = Follower(board, connector), []
    for number in range(24):
        board.post(board.bot, "A reply that nobody has approved.", hidden=True)
        posts.append(board.post(57, f"Post number {number}"))
        assert follower.news() == [("created", posts[-1], f"Post number {number}")]
    assert {connector.reread(board.thread, post).kind for post in posts} == {"edited"}


def test_a_topic_that_slept_for_a_year_loses_nothing_and_stays_cheap(board, connector):
    follower = Follower(board, connector)
    board.post(57, "Mira falls asleep.")
    follower.news()
    board.wait(400 * 24 * 3600)
    assert follower.news() == []
    post = board.post(57, "Mira wakes.")
    assert follower.news() == [("created", post, "Mira wakes.")]
    board.requests.clear()
    assert (follower.news(), len(board.requests)) == ([], 1)


def test_a_new_members_troubles_name_the_group_to_leave(board, connector):
    board.holds_replies = True
    [fix] = (check.fix for check in connector.check(board.thread) if check.fix)
    assert "Newly Registered Users" in fix
    with pytest.raises(AwaitingApprovalError, match="Newly Registered Users"):
        connector.send(message(board))
