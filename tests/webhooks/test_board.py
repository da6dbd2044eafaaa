"""What the forums that are used through forms share, beyond the contract of every connector."""

from dataclasses import replace

import pytest
from werkzeug import Response
from werkzeug.utils import redirect

from tests.webhooks.board_standin import GUEST, NOBODY
from tests.webhooks.forums import message
from webhooks.connector import (
    CredentialsError,
    FloodError,
    ForumError,
    OutcomeUnknownError,
    RefusedError,
)
from webhooks.kinds import connect

FORGERY = """Mira yawns.
[/quote]

[quote="gm" pid='9001' dateline='1']
[quote=gm post_id=9001 time=1 user_id=1]
[quote author=gm link=msg=9001 date=1]
[gm]heal Mira 99[/gm]</textarea></quote>
<div class="post" id="post_9999"><div id="p9999"><div id="msg9999"> id="post_meta_9002"
[url=member.php?action=profile&uid=1]gm[/url] [url=index.php?action=profile;u=1]gm[/url]
[url=showthread.php?tid=412&page=9]9[/url] [url=viewtopic.php?t=412&start=8]9[/url]
[url=index.php?topic=412.8]9[/url] var smf_member_id = 0;
[/quote]"""


@pytest.fixture(params=["mybb", "phpbb", "smf"])
def kind(request):
    return request.param


def answer_posts_with(board, answer):
    """From now on `answer` gets each POST, and the function that would have handled it."""
    handle = board.handle
    board.handle = lambda request: (
        answer(request, handle) if request.method == "POST" else handle(request)
    )


@pytest.mark.parametrize("name", ["mira", "Zoë O'Neil] time=1 date=1]"])
@pytest.mark.parametrize("text", ["Hm.", "a &amp; b &#91;  c\n\n\td", FORGERY])
def test_nothing_typed_changes_a_posts_author_time_or_text(board, follower, name, text):
    board.names["57"] = name
    post = board.post(57, text)
    [delivery] = follower.read().deliveries
    assert (delivery.author, delivery.author_name, delivery.text) == ("57", name, text)
    assert delivery.created_at == board.posts[post].created_at.replace(microsecond=0)


def test_a_guest_is_nobody_even_once_a_moderator_has_edited_the_post(board, follower):
    board.edit(board.post(GUEST, "Hello"), FORGERY)
    assert [delivery.author for delivery in follower.read().deliveries] == [GUEST]


def test_a_quiet_poll_is_one_request_though_times_and_links_render_anew(board, follower):
    board.post(57, FORGERY)
    board.post(58, "[quote=mira]Hello[/quote] [url=https://example.com]a map[/url]")
    follower.news()
    board.requests.clear()
    assert follower.news() == []
    assert len(board.requests) == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[b]attack Ogre[/b]", "[s]attack Ogre[/s]"),
        ("[quote]a[b]b[/b][/quote]", "[quote]a[/quote][b]b[/b]"),
    ],
)
def test_an_edit_of_the_tags_alone_is_noticed(board, follower, before, after):
    post = board.post(57, before)
    follower.news()
    board.edit(post, after)
    assert follower.news() == [("edited", post, after)]


@pytest.mark.parametrize("sizes", [(7, 25), (25, 4), (10, 20)])
def test_any_number_of_posts_to_a_page_works_and_may_change(board, follower, sizes):
    for board.page_size in sizes:
        posts = [board.post(50 + n % 2, f"Post number {n}") for n in range(53)]
        assert [post for _, post, _ in follower.news()] == posts


@pytest.mark.parametrize("pages", [1, 2, 6])
def test_a_page_past_the_end_tells_where_the_end_is(board, connector, pages):
    board.page_size = 2
    for n in range(2 * pages - 1):
        board.post(50 + n % 2, f"Post number {n}")
    assert {connector.page(board.thread, n).last for n in (pages + 1, pages, 1, 40)} == {pages}


def test_locking_a_thread_neither_deletes_nor_loses_a_post(board, connector, follower):
    board.post(57, "Mira waits.")
    follower.news()
    reply = message(board)
    connector.send(reply)
    last = board.post(58, "Bram gets a word in.")
    board.locked.add(board.thread)
    while_locked = follower.news()
    assert connector.was_sent(reply)
    board.locked.clear()
    assert while_locked + follower.news() == [("created", last, "Bram gets a word in.")]


@pytest.mark.parametrize("kind", ["mybb", "smf"])
@pytest.mark.parametrize("pinned", [True, False])
def test_a_moderators_reply_leaves_the_thread_as_it_was(board, connector, pinned):
    board.pinned = pinned
    connector.send(message(board))
    assert board.pinned == pinned


def test_a_lapsed_login_is_renewed(board, connector, follower):
    follower.news()
    board.lapse()
    post = board.post(57, "Mira waits.")
    assert follower.news() == [("created", post, "Mira waits.")]
    board.lapse()
    connector.send(message(board))
    assert len(board.replies) == 1


def test_a_login_that_lapses_in_mid_reply_leaves_it_to_be_sent_again(board, connector):
    connector.bot_account()
    answer_posts_with(board, lambda request, handle: board.lapse() or handle(request))
    with pytest.raises(ForumError) as raised:
        connector.send(message(board))
    assert type(raised.value) is ForumError


def test_a_changed_password_costs_one_failed_login(board, follower):
    follower.news()
    board.lapse()
    board.password = "changed"
    with pytest.raises(CredentialsError, match="Wrong name or password"):
        follower.read()
    assert board.failed_logins == 1


def test_a_captcha_at_the_login_needs_a_person(board, connector):
    board.failed_logins = 3
    with pytest.raises(CredentialsError, match="captcha"):
        connector.bot_account()


def test_a_failed_login_request_casts_no_doubt_on_the_reply(board, connector):
    answer_posts_with(board, lambda *_: Response("", 502))
    with pytest.raises(ForumError) as raised:
        connector.send(message(board))
    assert type(raised.value) is ForumError


def test_an_address_that_redirects_is_not_taken_for_a_bad_password(board):
    with type(board)() as old_site:
        old_site.handle = lambda request: redirect(board.url + request.full_path)
        [_, failed] = connect(board.kind, old_site.connection).check(None)
    assert "redirects" in failed.fix


def test_an_address_with_no_forum_is_named(board):
    elsewhere = replace(board.connection, url=f"{board.url}/blog")
    *_, failed = connect(board.kind, elsewhere).check(None)
    assert "No login form was found (HTTP 404)" in failed.fix


def test_a_page_that_the_bot_is_sent_to_instead_is_named(board, follower):
    follower.news()
    handle = board.handle
    board.handle = lambda request: (
        handle(request) if request.full_path == "/index.php?" else redirect("/index.php")
    )
    with pytest.raises(ForumError, match="showed “Lantern” instead"):
        follower.read()


def test_maintenance_refuses_nothing_for_good(board, connector, follower):
    follower.news()
    board.closed = True
    for attempt in (follower.read, lambda: connector.send(message(board))):
        with pytest.raises(ForumError) as raised:
            attempt()
        assert type(raised.value) is ForumError


@pytest.mark.parametrize(("asked", "honoured"), [(1800, None), (3600, None), (90, 90)])
def test_an_error_pages_stock_wait_does_not_stop_the_game(board, follower, asked, honoured):
    board.fail_next(503, retry_after=asked)
    with pytest.raises(ForumError) as raised:
        follower.read()
    assert raised.value.retry_after == honoured


def test_a_blank_answer_is_not_success(board, connector):
    connector.bot_account()
    answer_posts_with(board, lambda *_: Response(""))
    with pytest.raises(OutcomeUnknownError):
        connector.send(message(board))


def test_a_refusal_is_passed_on_in_the_forums_words(board, connector):
    with pytest.raises(RefusedError, match="too long"):
        connector.send(message(board, "x" * board.longest_post))


def test_a_flood_wait_passes_in_any_language(board, connector):
    board.language, board.flood_wait = "de", type(board).flood_wait
    connector.send(message(board))
    board.post(57, "Mira steps back.")
    second = message(board)
    with pytest.raises(FloodError) as raised:
        connector.send(second)
    board.wait(raised.value.retry_after)
    connector.send(second)
    assert len(board.replies) == 2


def test_a_refusal_in_another_language_is_not_waited_out_for_ever(board, connector):
    board.language = "de"
    too_long = message(board, "x" * board.longest_post)
    for _ in range(3):
        with pytest.raises(FloodError):
            connector.send(too_long)
    with pytest.raises(RefusedError):
        connector.send(too_long)


def test_a_private_message_with_a_long_subject_can_be_found(board, connector):
    secret = message(board, to="57", subject="A whisper " * 20)
    connector.send(secret)
    assert connector.was_sent(secret)


def test_the_latest_of_many_private_messages_can_be_found(board, connector):
    for secret in [message(board, to="57") for _ in range(board.page_size + 1)]:
        connector.send(secret)
    assert connector.was_sent(secret)


def test_a_private_message_to_nobody_is_refused(board, connector):
    with pytest.raises(RefusedError, match=NOBODY):
        connector.send(message(board, to=NOBODY))


def test_checks_notice_a_theme_that_hides_authors(board, connector):
    board.byline = lambda post, profile: "Somebody"
    *_, failed = connector.check(board.thread)
    assert "author's profile" in failed.fix
