"""Catching up, on a thread held in memory so that it can change between any two requests."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.webhooks.forums import Follower, gist, message
from tests.webhooks.standin import StandIn
from webhooks.connector import ForumError, RefusedError
from webhooks.window import (
    MARKER_SEARCH_PAGES,
    PAST_POSTS,
    WINDOW_POSTS,
    Entry,
    Page,
    PagedReader,
    Source,
)


class Pages(PagedReader):
    """Like a scraped board, it dates a post only in its source."""

    def __init__(self, board):
        self.board = board
        self.turned, self.fetched, self.unreadable = [], [], set()
        self.before_page = {}

    def bot_account(self):
        return self.board.bot

    def page(self, thread, number):
        self.turned.append(number)
        self.before_page.pop(number, lambda: None)()
        posts, last = self.board.paginate(self.board.listed(thread), number)
        return Page([self.entry(post) for post in posts], last)

    def find(self, thread, post):
        post = self.board.posts[post]
        return None if post.state == "purged" else replace(self.entry(post), state=post.state)

    def entry(self, post):
        def fetch():
            self.fetched.append(post.id)
            return None if post.id in self.unreadable else Source(post.text, post.created_at)

        return Entry(int(post.id), post.author, "", post.text, fetch)


@pytest.fixture
def board():
    return StandIn()


@pytest.fixture
def forum(board):
    return Pages(board)


def write(board, count):
    return [board.post(57, f"Post {n}") for n in range(count)]


def test_linking_a_long_thread_long_ago_does_not_read_all_of_it(board, forum):
    write(board, 5003)
    follower = Follower(board, forum)
    new = write(board, 5000)
    assert follower.read().deliveries[0].post == new[0]
    assert len(forum.turned) < 20


def test_a_quiet_poll_reads_the_window_and_one_page_before_it_and_no_source(board, forum):
    follower = Follower(board, forum)
    write(board, 500)
    follower.news()
    follower.news()
    forum.turned.clear()
    forum.fetched.clear()
    assert follower.news() == []
    earlier, *window = sorted(forum.turned)
    assert (earlier < 47, window, forum.fetched) == (True, [47, 48, 49, 50], [])
    assert len(follower.cursor["marks"]) == WINDOW_POSTS
    assert len(follower.cursor["past"]["settled"]) == PAST_POSTS
    assert "Post" not in str(follower.cursor)


def test_only_edits_within_the_window_are_seen(board, forum):
    follower = Follower(board, forum)
    *_, outside, inside = write(board, 20)
    write(board, WINDOW_POSTS - 1)
    follower.news()
    follower.news()
    board.edit(outside, "Changed")
    board.edit(inside, "Changed")
    assert follower.news() == [("edited", inside, "Changed")]


def polls(follower, count):
    return [each for _ in range(count) for each in follower.news()]


@pytest.mark.parametrize("posts_since", [WINDOW_POSTS, 45, WINDOW_POSTS + PAST_POSTS - 1])
@pytest.mark.parametrize("obstacle", ["hide", "delete", "unreadable"])
def test_a_post_shown_after_it_left_the_window_comes_once(board, forum, obstacle, posts_since):
    write(board, 15)
    follower = Follower(board, forum)
    [late] = write(board, 1)
    (forum.unreadable.add if obstacle == "unreadable" else getattr(board, obstacle))(late)
    write(board, posts_since)
    assert len(polls(follower, 3)) == posts_since
    board.show(late)
    forum.unreadable.clear()
    a_round = PAST_POSTS // board.page_size + 2
    assert polls(follower, a_round) == [("created", late, "Post 0")]
    assert polls(follower, a_round) == []


def test_looking_back_stops_at_the_link(board, forum):
    old = write(board, 95)
    board.hide(old[-1])
    follower = Follower(board, forum)
    write(board, 60)
    polls(follower, 2)
    board.show(old[-1])
    forum.turned.clear()
    assert polls(follower, 10) == []
    assert min(forum.turned) == 10


def test_a_reply_approved_after_it_left_the_window_is_seen(board, forum):
    follower = Follower(board, forum)
    reply = board.post(board.bot, "Mira hits.", hidden=True)
    write(board, 45)
    polls(follower, 2)
    board.show(reply)
    assert follower.read().replies == ["Mira hits."]


def test_the_window_is_found_after_whole_pages_are_deleted(board, forum):
    old = write(board, 300)
    follower = Follower(board, forum)
    recent = write(board, 25)
    follower.news()
    for post in old[:203]:
        board.purge(post)
    board.edit(recent[0], "Changed")
    assert follower.news() == [("edited", recent[0], "Changed")]


def test_a_post_that_slips_between_two_pages_is_not_deleted(board, forum):
    [old] = write(board, 1)
    follower = Follower(board, forum)
    write(board, 25)
    follower.news()
    forum.before_page[2] = lambda: board.purge(old)
    assert follower.news() == []


def test_a_new_post_that_slips_between_two_pages_comes_next_time(board, forum):
    [old] = write(board, 1)
    follower = Follower(board, forum)
    follower.news()
    posts = write(board, 200)
    forum.before_page[2] = lambda: board.purge(old)
    assert sorted(post for _, post, _ in follower.news()) == sorted(posts)


def test_a_post_that_cannot_be_read_is_tried_again(board, forum):
    follower = Follower(board, forum)
    [post] = write(board, 1)
    forum.unreadable.add(post)
    assert follower.news() == []
    forum.unreadable.clear()
    assert follower.news() == [("created", post, "Post 0")]


def test_a_hidden_post_is_not_deleted(board, forum):
    follower = Follower(board, forum)
    [post] = write(board, 1)
    follower.news()
    board.hide(post)
    assert follower.news() == []
    with pytest.raises(ForumError, match="hidden"):
        forum.reread(board.thread, post)


def test_a_post_in_the_second_of_the_link_counts_where_the_forum_has_only_seconds(board, forum):
    second = datetime(2026, 3, 14, 19, 2, 11, tzinfo=UTC)
    board.post(57, "Before", at=second - timedelta(seconds=1))
    post = board.post(57, "After", at=second)
    reading = forum.catch_up(board.thread, None, second + timedelta(milliseconds=400))
    assert gist(reading.deliveries) == [("created", post, "After")]


def test_the_search_for_a_marker_stops_at_older_posts(board, forum):
    write(board, 500)
    board.wait(3600)
    assert not forum.was_sent(message(board))
    assert forum.turned == [1, 50]


def test_a_marker_that_may_lie_beyond_the_search_is_left_to_a_person(board, forum):
    reply = message(board)
    write(board, (MARKER_SEARCH_PAGES + 1) * board.page_size)
    with pytest.raises(RefusedError):
        forum.was_sent(reply)


def test_a_reply_that_cannot_be_read_is_not_taken_for_unsent(board, forum):
    reply = message(board)
    forum.unreadable.add(board.post(board.bot, reply.text))
    assert forum.was_sent(reply)


DEEDS = st.tuples(
    st.sampled_from(["write", "edit", "delete", "purge", "show", "poll"]), st.integers(1, 12)
)


@settings(deadline=None)
@given(st.integers(0, 35), st.lists(DEEDS, max_size=40))
def test_what_was_delivered_adds_up_to_the_thread(old_posts, deeds):
    board = StandIn()
    write(board, old_posts)
    follower = Follower(board, Pages(board))
    new, known = [], {}
    for step, (deed, number) in enumerate([*deeds, ("poll", 0)]):
        recent = list(board.posts)[-number:]
        if deed == "poll":
            known.update((post, text) for _, post, text in follower.news())
        elif deed == "write":
            new += write(board, number * 4)
        elif recent and follower.cursor and int(recent[0]) > follower.cursor["floor"]:
            getattr(board, deed)(recent[0], *([f"Edit {step}"] if deed == "edit" else []))
    shown = {post.id: post.text for post in board.listed(board.thread) if post.id in new}
    assert {post: text for post, text in known.items() if text} == shown
