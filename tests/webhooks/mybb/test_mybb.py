import pytest

from tests.webhooks.forums import Follower, message
from tests.webhooks.mybb.standin import MyBBStandIn
from webhooks.connector import Connection, FloodError
from webhooks.mybb import MyBB


@pytest.fixture
def board():
    with MyBBStandIn() as board:
        board.post(1, "The story begins here.")
        yield board


@pytest.mark.parametrize(
    ("address", "thread"),
    [
        ("https://example.com/play/showthread.php?tid=412", "412"),
        (" www.Example.com/play/showthread.php?mode=linear&tid=412&pid=9#pid9", "412"),
        ("http://example.com/play/thread-412-page-3.html", "412"),
        ("https://example.com/play/forumdisplay.php?fid=412", None),
        ("https://example.com/other/showthread.php?tid=412", None),
        ("https://example.org/play/showthread.php?tid=412", None),
    ],
)
def test_a_pasted_address_gives_its_thread(address, thread):
    connection = Connection("lantern", url="https://example.com/play/index.php")
    assert MyBB(connection).thread_id(address) == thread


def test_a_posts_address_gives_its_thread(board, connector):
    assert connector.thread_id(f"{board.url}/showthread.php?pid=9001#pid9001") == board.thread


def test_a_merged_post_comes_as_an_edit(board, connector):
    follower = Follower(board, connector)
    board.merging.add("57")
    post = board.post(57, "Mira draws.")
    follower.news()
    board.post(57, "[action]attack Ogre[/action]")
    assert follower.news() == [("edited", post, "Mira draws.\n[hr]\n[action]attack Ogre[/action]")]


def test_only_what_is_merged_into_an_old_post_after_the_link_is_play(board, connector):
    board.merging.add("1")
    opening = board.post(1, "[gm]damage Mira 5[/gm]")
    follower = Follower(board, connector)
    assert follower.news() == []
    board.requests.clear()
    assert (follower.news(), len(board.requests)) == ([], 1)
    board.edit(opening, "The story begins.\n[hr]\n[gm]damage Mira 50[/gm]")
    assert follower.news() == []
    board.post(1, "[gm]start combat[/gm]")
    [added] = follower.read().deliveries
    assert (added.kind, added.post, added.text) == ("created", opening, "[gm]start combat[/gm]")
    assert added.created_at >= follower.since
    board.post(1, "Go.")
    assert follower.news() == [("edited", opening, "[gm]start combat[/gm]\n[hr]\nGo.")]


@pytest.mark.parametrize("posts_meanwhile", [0, 8, 45])
def test_a_draft_comes_once_however_long_it_was_kept(board, connector, posts_meanwhile):
    draft = board.post(57, "[action]attack Ogre[/action]", hidden=True)
    board.post(58, "Bram waits his turn.")
    follower = Follower(board, connector)

    def chat(count):
        for n in range(count):
            post = board.post(50 + n % 2, "Chatter")
            assert follower.news() == [("created", post, "Chatter")]

    chat(posts_meanwhile)
    board.publish_draft(draft)
    assert follower.news() == [("created", draft, "[action]attack Ogre[/action]")]
    chat(45)
    board.requests.clear()
    assert follower.news() == []
    assert len(board.requests) <= 5


def test_the_bots_merged_reply_skips_the_wait_and_can_be_found(board, connector):
    connector.send(message(board))
    board.wait(50 * 60)
    second, third = message(board), message(board)
    connector.send(second)
    connector.send(third)
    assert len(board.posts) == 2
    assert connector.was_sent(second)


def test_the_wait_is_the_one_that_the_forum_names(board, connector):
    connector.send(message(board))
    board.post(57, "Mira steps back.")
    board.wait(45)
    with pytest.raises(FloodError) as raised:
        connector.send(message(board))
    assert raised.value.retry_after == pytest.approx(15, abs=5)


def test_an_account_without_redirect_pages_can_write(board, connector):
    board.thanks_first = False
    connector.send(message(board))
    connector.send(message(board, to="57"))
    assert (len(board.replies), len(board.private_messages)) == (1, 1)


def test_an_edit_after_mis_nested_tags_is_noticed(board, connector):
    follower = Follower(board, connector)
    tangle = "[quote][align=left]x[/quote][/align]" * 4
    post = board.post(57, f"{tangle} attack Ogre")
    board.post(58, "Bram waits his turn.")
    assert len(follower.news()) == 2
    board.edit(post, f"{tangle} attack Troll")
    assert follower.news() == [("edited", post, f"{tangle} attack Troll")]


def test_a_post_that_shares_its_second_with_later_pages_is_found(board, connector):
    moment = board.now()
    first, *_ = [board.post(50 + n % 2, f"Post number {n}", at=moment) for n in range(25)]
    assert connector.reread(board.thread, first).text == "Post number 0"


def test_checks_notice_that_replies_would_be_held(board, connector):
    board.holds_replies = True
    *_, failed = connector.check(board.thread)
    assert "moderator" in failed.fix
