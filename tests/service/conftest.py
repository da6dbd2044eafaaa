from contextlib import ExitStack, closing

import pytest

from tests.service.transport.processes import Installation
from tests.service.transport.wiring import ManualClock, Wiring, stand_in


@pytest.fixture
def wire(database, monkeypatch):
    """Starts a stand-in forum of the given kind, and links its thread to a game."""
    clock = ManualClock()
    with ExitStack() as stack:

        def wire(kind, *, name="lantern", flood_wait=0, **settings):
            board = stand_in(kind, clock=clock, name=name, flood_wait=flood_wait)
            stack.enter_context(board)
            for variable, value in board.environment.items():
                monkeypatch.setenv(variable, value)
            return Wiring(database, board, clock, **settings)

        yield wire


@pytest.fixture
def install(tmp_path):
    """Starts a stand-in forum, and gives an installation that is ready to be loaded for it."""
    with ExitStack() as stack:

        def install(database, kind="generic", flood_wait=0):
            board = stack.enter_context(stand_in(kind, flood_wait=flood_wait))
            return stack.enter_context(closing(Installation(database, board, tmp_path)))

        yield install
