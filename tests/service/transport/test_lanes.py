import threading
from contextlib import closing

from service.worker.lanes import Lanes
from tests.service.transport.processes import until


def test_a_stuck_key_holds_up_no_other_and_a_wake_during_its_step_is_kept():
    steps, release = [], threading.Event()

    def step(keys):
        steps.extend(keys)
        if keys == [1]:
            release.wait(30)
        return []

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

    def step(keys):
        steps.extend(keys)
        return [1]

    with closing(Lanes("game", step, threads=1)) as lanes:
        lanes.wake([1, 2])
        until(lambda: len(steps) > 3)
    assert steps[:4] == [1, 2, 1, 1]


def test_a_failing_step_is_logged_once_and_tried_again(caplog):
    steps = []

    def step(keys):
        steps.extend(keys)
        raise LookupError

    with closing(Lanes("game", step, threads=1)) as lanes:
        until(lambda: lanes.wake([1]) or len(steps) > 1)
    assert caplog.messages == ["Work on game 1 failed, and will be tried again."]


def test_waiting_keys_share_a_step_and_go_alone_once_it_has_failed(caplog):
    steps = []

    def step(keys):
        steps.append(keys)
        if 2 in keys:
            raise LookupError
        return []

    with closing(Lanes("game", step, threads=1, together=3)) as lanes:
        lanes.wake([1, 2, 3, 4, 5, 6])
        until(lambda: not lanes.busy and len(steps) == 5)
        lanes.wake([1, 3])
        until(lambda: not lanes.busy)
    assert steps == [[1, 2, 3], [4, 5, 6], [1], [2], [3], [1, 3]]
    assert caplog.messages == ["Work on game 2 failed, and will be tried again."]
