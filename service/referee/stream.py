"""A game's posts and timers, as one stream in time."""

from collections import deque
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from sqlalchemy import bindparam, delete, select

from service.clock import Clock
from service.referee.faults import set_post_aside, set_timer_aside
from service.referee.posts import take_post
from service.referee.replies import Reply
from service.referee.revisions import Delivered, post_key
from service.referee.sitting import Sitting
from service.referee.timers import fire_timer, first_due, may_fire
from service.store.models.forums import Arrival
from service.store.models.games import PostRow, TimerRow

MOST_ARRIVALS = 60
_LONGEST_BATCH = timedelta(milliseconds=250)
"""Both bound one transaction, which on SQLite keeps new posts waiting at the door."""
MOST_EVENTS = 500
"""Timers count only here, so that those that fall due together share a notice."""

type Event = Delivered | TimerRow

_ARRIVALS = (
    select(Arrival.__table__)
    .where(Arrival.game_id == bindparam("game"))
    .order_by(Arrival.at, Arrival.id)
    .limit(MOST_ARRIVALS)
)
_REMOVE = delete(Arrival).where(Arrival.id == bindparam("arrival"))


class Stream:
    def __init__(self, sitting: Sitting, clock: Clock) -> None:
        self._sitting = sitting
        self._clock = clock
        self._taken: list[Event] = []
        self.is_drained = False
        """Whether all that could be ruled on has been."""

    @property
    def current(self) -> object:
        """Names the event that was taken last, in a way that outlasts the transaction."""
        if not self._taken:
            return None
        event = self._taken[-1]
        return (event.entity, event.name, event.due) if isinstance(event, TimerRow) else event.id

    @property
    def posts(self) -> int:
        return sum(not isinstance(event, TimerRow) for event in self._taken)

    def run(self, most: int, failures: dict[object, Exception]) -> bool:
        """Rules on the next events, setting aside any that has already failed by itself."""
        sitting = self._sitting
        notice = Reply(sitting)
        for event in islice(self._events(), most):
            self._taken.append(event)
            failure = failures.get(self.current)
            if isinstance(event, TimerRow):
                if failure:
                    set_timer_aside(sitting, event, failure)
                else:
                    fire_timer(sitting, event, notice)
                continue
            notice.send()
            if failure:
                set_post_aside(sitting, event, failure)
            elif event.thread_id in sitting.threads and not sitting.game.archived:
                take_post(sitting, event)
            if self._clock() - sitting.now > _LONGEST_BATCH:
                break
        notice.send()
        if done := [{"arrival": e.id} for e in self._taken if not isinstance(e, TimerRow)]:
            sitting.connection.execute(_REMOVE, done)
        return bool(self._taken)

    def _events(self) -> Iterator[Event]:
        sitting = self._sitting
        # Before the inbox: a thread that shows as caught up must have its posts among these.
        watched = sitting.threads
        arrivals = deque(sitting.connection.execute(_ARRIVALS, {"game": sitting.game.id}))
        more_may_wait = len(arrivals) == MOST_ARRIVALS
        if arrivals:
            forum_id = sitting.game.forum_id
            sitting.rows.preload(PostRow, {post_key(forum_id, each.post) for each in arrivals})
        while arrivals or not more_may_wait:
            timer = first_due(sitting, arrivals[0].at if arrivals else sitting.now)
            if timer is None and arrivals:
                yield arrivals.popleft()
            elif timer is not None and may_fire(sitting, timer, watched.values()):
                yield timer
            else:
                self.is_drained = True
                return
