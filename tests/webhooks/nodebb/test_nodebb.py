import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.webhooks.forums import message
from tests.webhooks.nodebb.standin import SECRET, NodeBBStandIn, signed
from webhooks.connector import (
    AwaitingApprovalError,
    Connection,
    Cue,
    FloodError,
    OutcomeUnknownError,
    RefusedError,
)
from webhooks.nodebb import NodeBB

FIXTURES = Path(__file__).with_name("fixtures")


def receive(body):
    return NodeBB(Connection("lantern", secret=SECRET)).receive(signed(body), body)


@pytest.fixture
def board():
    with NodeBBStandIn() as board:
        yield board


@pytest.mark.parametrize(
    ("hook", "kind", "revised_at"),
    [
        ("save", "created", None),
        ("edit", "edited", datetime(2027, 1, 2, 16, 42, 18, 995_000, tzinfo=UTC)),
        ("delete", "deleted", None),
    ],
)
def test_each_hook_names_the_same_post(hook, kind, revised_at):
    post, *_ = receive((FIXTURES / f"webhook-{hook}.json").read_bytes())
    assert (post.kind, post.thread, post.post, post.revised_at) == (kind, "2", "4", revised_at)


def test_other_hooks_and_federated_posts_are_not_play():
    assert receive(b'{"hook": "action:user.create", "params": {}}') == []
    event = json.loads((FIXTURES / "webhook-save.json").read_bytes())
    event["params"]["post"]["pid"] = "https://example.org/notes/1"
    assert receive(json.dumps(event).encode()) == []


def test_a_flood_wait_is_read_on_a_board_in_any_language(board, connector):
    board.flood_wait = 120
    connector.send(message(board))
    with pytest.raises(FloodError) as raised:
        NodeBB(board.connection).send(message(board))
    assert raised.value.retry_after == 120


def test_checks_foresee_the_post_queue(board, connector):
    board.holds_replies = True
    *_, failed = connector.check(board.thread)
    assert "post queue" in failed.fix


def test_a_reply_is_found_on_a_later_page_of_the_queue(board, connector):
    for n in range(45):
        board.post(board.bot, f"Queued reply number {n}", hidden=True)
    reply = message(board)
    assert not connector.was_sent(reply)
    board.post(board.bot, reply.text, hidden=True)
    with pytest.raises(AwaitingApprovalError):
        connector.was_sent(reply)


class TestAQueueThatAPurgedTopicHasBroken:
    @pytest.fixture(autouse=True)
    def _purge(self, board):
        board.post(57, "Queued, and never approved.", thread="413", hidden=True)
        board.threads.remove("413")

    def test_a_moderator_needs_no_look_at_it(self, board, connector):
        board.moderator = True
        assert not connector.was_sent(message(board))

    def test_a_reply_in_the_topic_is_found(self, board, connector):
        reply = message(board)
        connector.send(reply)
        assert connector.was_sent(reply)

    def test_any_other_is_left_to_a_person_and_holds_up_none(self, board, connector):
        with pytest.raises(RefusedError, match="whose topic is gone"):
            connector.was_sent(message(board))

    def test_checks_give_the_remedy(self, board, connector):
        *_, failed = connector.check(board.thread)
        assert "whose topic is gone" in failed.fix


def test_private_messages_to_one_member_share_a_room(board, connector):
    for account in ("57", "58", "57"):
        connector.send(message(board, to=account))
    assert board.rooms == ["57", "58"]


@pytest.mark.parametrize("piece", ["A line of the sheet\n", "word ", "🎲"])
def test_a_long_private_message_goes_in_parts_each_once(board, connector, piece):
    sheet = message(board, piece * 600, to="57")
    board.drop_next_reply()
    with pytest.raises(OutcomeUnknownError):
        connector.send(sheet)
    assert not connector.was_sent(sheet)
    connector.send(sheet)
    assert connector.was_sent(sheet)
    assert sum(part.text.count(piece.strip()) for part in board.private_messages) == 600


def test_a_post_that_the_mentions_plugin_rendered_is_left_to_be_read(board, connector):
    typed = "@bram said:\n> [action]pass[/action]\n\n[roll]2*1d6*3[/roll]"
    board.edit(board.post(57, typed), typed)
    created, [edited, _] = (connector.receive(*webhook) for webhook in board.webhooks)
    assert (created, edited.text) == ([Cue(board.thread)], typed)
