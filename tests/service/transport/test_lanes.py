import threading
from contextlib import closing

from service.worker.lanes import Lanes
from tests.service.transport.processes import until


def test_a_stuck_key_holds_up_no_other_and_a_wake_during_its_step_is_kept():
    steps, release = [], threading.Event()

    def step(key):
        steps.append(key)
        if key == 1:
            release.wait(30)
        return False

    with closing(Lanes("game", step, threads=2)) as lanes:
        lanes.wake([1])
        until(lambda: steps)
        lanes.wake([1, 1, 2])
        until(lambda: 2 in steps)
        assert steps == [1, 2]
        release.set()
        until(lambda: not lanes.busy)
    assert steps == [1, 2, 1]


def test_a_key_with_endless_work_takes_turns():
    steps = []

    def step(key):
        steps.append(key)
        return key == 1

    with closing(Lanes("game", step, threads=1)) as lanes:
        lanes.wake([1, 2])
        until(lambda: len(steps) > 3)
    assert steps[:4] == [1, 2, 1, 1]


def test_a_failing_step_is_logged_once_and_tried_again(caplog):
    steps = []

    def step(key):
        steps.append(key)
        raise LookupError

    with closing(Lanes("game", step, threads=1)) as lanes:
        until(lambda: lanes.wake([1]) or len(steps) > 1)
    assert caplog.messages == ["Work on game 1 failed, and will be tried again."]
