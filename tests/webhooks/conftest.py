from datetime import timedelta

import pytest

from tests.webhooks.forums import STAND_INS, Follower
from tests.webhooks.phpbb.standin import PhpBBStandIn
from webhooks.kinds import connect


@pytest.fixture(autouse=True)
def _no_wait_for_forms(monkeypatch):
    """Spares every test but one the second that phpBB demands for each form."""
    monkeypatch.setattr("webhooks.phpbb.connector.FORM_SECONDS", 0)
    monkeypatch.setattr(PhpBBStandIn, "form_seconds", 0)


@pytest.fixture
def board(kind):
    """A stand-in with an old thread and no flood wait. A test is parametrized by `kind`."""
    with STAND_INS[kind](flood_wait=0) as board:
        board.post(1, "The story begins here.", at=board.now() - timedelta(days=1))
        yield board


@pytest.fixture
def connector(board):
    return connect(board.kind, board.connection)


@pytest.fixture
def follower(board, connector):
    return Follower(board, connector)
