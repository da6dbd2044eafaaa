"""The stand-in for each kind of forum, and what tests of any connector need."""

import json
from itertools import count

from tests.webhooks.discourse.standin import DiscourseStandIn
from tests.webhooks.generic.standin import GenericStandIn
from tests.webhooks.mybb.standin import MyBBStandIn
from tests.webhooks.nodebb.standin import NodeBBStandIn
from tests.webhooks.phpbb.standin import PhpBBStandIn
from tests.webhooks.smf.standin import SMFStandIn
from tests.webhooks.xenforo.standin import XenForoStandIn
from webhooks.connector import Message

STAND_INS = {
    stand_in.kind: stand_in
    for stand_in in (
        GenericStandIn,
        XenForoStandIn,
        DiscourseStandIn,
        NodeBBStandIn,
        MyBBStandIn,
        PhpBBStandIn,
        SMFStandIn,
    )
}

_markers = count(1000)


def message(board, text="Mira hits the Ogre for 12.", **place):
    """A sealed message, for the board's own thread unless given a `thread` or `to`."""
    marker = f"tk{next(_markers)}x"
    return Message(marker, f"{text}\n{marker}", board.now(), **(place or {"thread": board.thread}))


def gist(deliveries):
    return [(delivery.kind, delivery.post, delivery.text) for delivery in deliveries]


class Follower:
    """Links the board's thread, then catches up as the service does."""

    def __init__(self, board, connector):
        self.board, self.connector, self.cursor = board, connector, None
        board.wait(2)
        self.since = board.now()
        board.wait(2)

    def read(self):
        reading = self.connector.catch_up(self.board.thread, self.cursor, self.since)
        self.cursor = json.loads(json.dumps(reading.cursor))
        return reading

    def news(self):
        readings = [self.read()]
        while not readings[-1].complete:
            readings.append(self.read())
        return [each for reading in readings for each in gist(reading.deliveries)]
