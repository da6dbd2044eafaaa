"""What every connector owes the service, tried over HTTP against each forum's stand-in."""

from dataclasses import replace
from datetime import timedelta

import pytest

from tests.webhooks.forums import STAND_INS, Follower, gist, message
from webhooks.connector import (
    BadSignatureError,
    CredentialsError,
    Delivery,
    FloodError,
    ForumError,
    OutcomeUnknownError,
    Reader,
    Receiver,
    RefusedError,
)
from webhooks.kinds import connect, connector_class

ATTACK = 'Mira swings & shouts "Hé!" <now> 🎲\n[action]attack Ogre[/action]'


def for_each(protocol):
    kinds = [kind for kind in STAND_INS if issubclass(connector_class(kind), protocol)]
    return pytest.mark.parametrize("kind", kinds)


@for_each(object)
class TestSending:
    def test_the_stand_in_supplies_what_the_connector_needs(self, board, connector):
        assert all(getattr(board.connection, field) for field in connector.needs)
        assert board.requests == []

    def test_a_reply_arrives_as_written(self, board, connector):
        reply = message(board, ATTACK)
        connector.send(reply)
        assert board.replies == [reply.text]

    def test_a_private_message_reaches_only_its_recipient(self, board, connector):
        board.post(57, "Mira listens at the door.")
        secret = message(board, "You hear breathing.", to="57")
        connector.send(secret)
        assert [(each.to, each.text) for each in board.private_messages] == [("57", secret.text)]
        assert board.replies == []

    def test_an_outage_is_known_to_have_had_no_effect(self, board, connector):
        board.go_down()
        with pytest.raises(ForumError) as raised:
            connector.send(message(board))
        assert type(raised.value) is ForumError

    def test_a_429_says_how_long_to_wait(self, board, connector):
        board.fail_next(429, retry_after=17)
        with pytest.raises(FloodError) as raised:
            connector.send(message(board))
        assert (raised.value.retry_after, board.replies) == (17, [])

    def test_a_500_is_no_refusal(self, board, connector):
        board.fail_next(500)
        with pytest.raises(ForumError) as raised:
            connector.send(message(board))
        assert not isinstance(raised.value, RefusedError | CredentialsError)

    def test_a_flood_wait_passes(self, board, connector):
        board.flood_wait = 5
        connector.send(message(board))
        board.post(57, "Mira steps back.")
        second = message(board)
        with pytest.raises(FloodError) as raised:
            connector.send(second)
        board.wait(raised.value.retry_after + 1)
        connector.send(second)
        assert board.replies[1:] == [second.text]

    def test_a_locked_thread_refuses_for_good(self, board, connector):
        board.locked.add(board.thread)
        with pytest.raises(RefusedError):
            connector.send(message(board))

    def test_a_dropped_line_leaves_the_outcome_unknown(self, board, connector):
        board.drop_next_reply()
        with pytest.raises(OutcomeUnknownError):
            connector.send(message(board))
        assert len(board.replies) == 1

    def test_a_sound_connection_passes_its_checks_without_posting(self, board, connector):
        checks = list(connector.check(board.thread))
        assert checks
        assert [check.fix for check in checks] == [None] * len(checks)
        assert board.replies == []

    def test_checks_stop_at_an_unreachable_forum(self, board, connector):
        board.go_down()
        [check] = connector.check(board.thread)
        assert "could not be reached" in check.fix


@for_each(Receiver)
class TestWebhooks:
    @staticmethod
    def received(board, connector):
        news = (each for hook in board.webhooks[1:] for each in connector.receive(*hook))
        return [each for each in news if isinstance(each, Delivery)]

    def test_a_post_is_created_edited_and_deleted(self, board, connector):
        post = board.post(57, ATTACK)
        board.edit(post, "Mira thinks better of it.")
        board.delete(post)
        created, edited, deleted = self.received(board, connector)
        assert gist([created, edited]) == [
            ("created", post, ATTACK),
            ("edited", post, "Mira thinks better of it."),
        ]
        assert (created.thread, created.author) == (board.thread, "57")
        assert (deleted.kind, deleted.thread, deleted.post) == ("deleted", board.thread, post)
        assert board.requests == []

    def test_a_post_removed_for_good_is_deleted(self, board, connector):
        board.purge(board.post(57, ATTACK))
        assert [each.kind for each in self.received(board, connector)] == ["created", "deleted"]

    def test_an_unapproved_post_waits_until_it_is_shown(self, board, connector):
        post = board.post(57, ATTACK, hidden=True)
        assert self.received(board, connector) == []
        board.show(post)
        assert [each.text for each in self.received(board, connector)] == [ATTACK]

    def test_another_secret_is_refused(self, board):
        other = connect(board.kind, replace(board.connection, secret="whsec_b3RoZXItc2VjcmV0"))
        with pytest.raises(BadSignatureError):
            other.receive(*board.webhooks[0])

    @pytest.mark.parametrize("value", ["", "nonsense", "é\udcff", "nan", "1e999"])
    def test_garbled_headers_are_refused(self, board, connector, value):
        headers, body = board.webhooks[0]
        for garbled in ({}, dict.fromkeys(headers, value)):
            with pytest.raises(BadSignatureError):
                connector.receive(garbled, body)


@for_each(Reader)
class TestReading:
    def test_it_knows_its_own_account(self, board, connector):
        assert connector.bot_account() == board.bot

    @pytest.mark.parametrize("ending", ["/", "/index.php", "/index.php?sid=1f#top", "/?lang=en"])
    def test_its_address_may_be_pasted_from_a_browser(self, board, ending):
        connector = connect(board.kind, replace(board.connection, url=board.url + ending))
        assert connector.bot_account() == board.bot

    def test_a_new_post_comes_once_with_its_author_and_time(self, board, follower):
        post = board.post(57, ATTACK)
        [delivery] = follower.read().deliveries
        assert gist([delivery]) == [("created", post, ATTACK)]
        assert (delivery.thread, delivery.author) == (board.thread, "57")
        assert delivery.author_name == board.name_of("57")
        assert abs(delivery.created_at - board.posts[post].created_at) < timedelta(seconds=1)
        assert follower.news() == []

    def test_posts_from_before_the_link_never_come(self, board, connector):
        old = [board.post(50 + n % 2, f"An old post, number {n}") for n in range(45)]
        follower = Follower(board, connector)
        new = board.post(57, ATTACK)
        assert follower.news() == [("created", new, ATTACK)]
        board.edit(old[-1], "An old post, changed")
        board.delete(old[-2])
        assert follower.news() == []

    def test_the_bots_own_posts_never_come(self, board, connector, follower):
        connector.send(message(board))
        assert follower.news() == []

    @pytest.mark.parametrize("removal", ["delete", "purge"])
    def test_edits_and_deletions_are_noticed(self, board, follower, removal):
        first, second = board.post(57, ATTACK), board.post(58, "Bram waits his turn.")
        follower.news()
        board.edit(first, "Mira thinks better of it.")
        getattr(board, removal)(second)
        assert follower.news() == [
            ("edited", first, "Mira thinks better of it."),
            ("deleted", second, ""),
        ]
        assert follower.news() == []

    def test_a_post_moved_away_is_gone_and_no_longer_read(self, board, connector, follower):
        post = board.post(57, ATTACK)
        follower.news()
        board.move(post, "413")
        board.edit(post, "Words for another thread.")
        assert follower.news() == [("deleted", post, "")]
        assert connector.reread(board.thread, post).kind == "deleted"

    def test_a_post_approved_late_comes_when_it_is_shown(self, board, follower):
        held, later = board.post(57, ATTACK, hidden=True), board.post(58, "Bram waits his turn.")
        assert follower.news() == [("created", later, "Bram waits his turn.")]
        board.show(held)
        assert follower.news() == [("created", held, ATTACK)]

    def test_a_post_approved_pages_later_comes_when_it_is_shown(self, board, follower):
        held = board.post(57, ATTACK, hidden=True)
        for n in range(65):
            board.post(50 + n % 2, f"Post number {n}")
        assert len(follower.news() + follower.news()) == 65
        board.show(held)
        assert [each for _ in range(8) for each in follower.news()] == [("created", held, ATTACK)]

    def test_a_long_outage_is_caught_up_in_order_and_in_bounded_reads(self, board, follower):
        follower.news()
        posts = [board.post(50 + n % 2, f"Post number {n}") for n in range(75)]
        first = follower.read()
        assert not first.complete
        assert [post for _, post, _ in gist(first.deliveries) + follower.news()] == posts

    def test_an_unreadable_thread_deletes_nothing(self, board, connector, follower):
        post = board.post(57, ATTACK)
        follower.news()
        board.threads.clear()
        with pytest.raises(ForumError, match=f"thread {board.thread}"):
            follower.read()
        with pytest.raises(ForumError):
            connector.reread(board.thread, post)

    def test_a_reread_gives_the_post_as_it_stands(self, board, connector):
        post = board.post(57, "Mira thinks it over.")
        board.edit(post, ATTACK)
        assert gist([connector.reread(board.thread, post)]) == [("edited", post, ATTACK)]
        board.delete(post)
        assert connector.reread(board.thread, post).kind == "deleted"

    def test_a_reply_is_found_by_its_marker_in_the_bots_posts_alone(self, board, connector):
        reply = message(board)
        board.post(57, reply.text)
        assert not connector.was_sent(reply)
        connector.send(reply)
        for n in range(25):
            board.post(50 + n % 2, f"Post number {n}")
        assert connector.was_sent(reply)

    def test_a_private_message_is_found_by_its_marker(self, board, connector):
        board.post(57, "Mira listens at the door.")
        secret = message(board, to="57")
        assert not connector.was_sent(secret)
        connector.send(secret)
        assert connector.was_sent(secret)
        assert not connector.was_sent(message(board, to="57"))

    def test_a_reply_held_for_a_moderator_is_no_success(self, board, connector):
        board.holds_replies = True
        with pytest.raises(RefusedError, match="moderator"):
            connector.send(message(board))

    def test_wrong_credentials_are_named_as_the_cause(self, board):
        connection = replace(board.connection, api_key="wrong-one", password="wrong-one")
        connector = connect(board.kind, connection)
        with pytest.raises(CredentialsError):
            connector.send(message(board))
        *_, failed = connector.check(board.thread)
        assert failed.step == "Sign in"
        assert "wrong-one" not in failed.fix

    @pytest.mark.parametrize("trouble", ["missing", "locked"])
    def test_checks_find_a_thread_that_cannot_be_played(self, board, connector, trouble):
        board.locked.add(board.thread)
        *passed, failed = connector.check(board.thread if trouble == "locked" else "777")
        assert failed.fix
        assert not any(check.fix for check in passed)


@pytest.mark.parametrize("kind", ["mybb", "phpbb", "nodebb"])
def test_only_what_is_left_of_a_flood_wait_is_waited(board, connector, monkeypatch):
    monkeypatch.setattr("webhooks.flooding.monotonic", lambda: board.now().timestamp())
    frozen = board.now()
    board.clock, board.flood_wait = lambda: frozen, type(board).flood_wait
    connector.send(message(board))
    board.post(57, "Mira steps back.")
    board.wait(board.flood_wait - 2)
    with pytest.raises(FloodError) as raised:
        connector.send(message(board))
    assert raised.value.retry_after == 2


@for_each(Reader)
def test_a_reply_held_after_a_dropped_line_is_left_to_a_person(board, connector):
    board.holds_replies = True
    board.drop_next_reply()
    reply = message(board)
    with pytest.raises(OutcomeUnknownError):
        connector.send(reply)
    with pytest.raises(RefusedError, match="moderator"):
        connector.was_sent(reply)
