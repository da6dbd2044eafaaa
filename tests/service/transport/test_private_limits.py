"""A forum's limits on private messages are its own, and often far longer than those on posts."""

import pytest

from service.store.models.forums import Parcel

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.mark.parametrize(("kind", "wait"), [("mybb", 60), ("smf", 3600), ("discourse", 86_400)])
def test_a_private_message_waits_out_its_limit_and_holds_up_no_reply(wire, kind, wait):
    site = wire(kind)
    board = site.board
    board.post(1, "The story begins here.")
    board.flood_wait, board.most_private_messages, board.staff = type(board).flood_wait, 1, False
    for gm in ("1", "2"):
        site.write("The queue needs you.", recipient=gm)
        site.work()
    site.write("Mira hits the Ogre.")
    site.work()
    assert (len(board.replies), [message.to for message in board.private_messages]) == (1, ["1"])
    site.work(after=wait + 1)
    assert [message.to for message in board.private_messages] == ["1", "2"]
    assert site.rows(Parcel) == []
