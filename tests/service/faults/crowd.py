"""Members who post and edit in several games, and webhooks that repeat and are shuffled."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

import requests

from service.clock import utc_now
from service.games import load_game
from tests.service.transport.processes import GM

OGRE_HP = 9900
_SLEEPERS = 12
_COURIERS = 3
_BACKLOG = 12


class Game:
    """Every post takes a hit point from the Ogre, or starts a sleeper's timer."""

    def __init__(self, board, thread):
        self.board, self.thread, self.name = board, thread, f"{board.name}-{thread}"
        self.blows = 0
        self.sleepers = []
        self.posts = []
        board.threads.add(thread)

    def load(self, database, folder):
        sleepers = {f"Sleeper{n}": {"player": 100 + n, "hp": 1} for n in range(_SLEEPERS)}
        file = {
            "name": self.name,
            "ruleset": "ralfer",
            "house_rules": {"rest_hours": "1/3600"},
            "settings": {"posts_per_minute": 100_000},
            "forum": self.board.forum | {"poll_seconds": 0.3},
            "gms": [GM],
            "threads": [self.thread],
            "characters": {"Ogre": {"level": OGRE_HP // 100}, **sleepers},
        }
        (path := folder / "game.yaml").write_text(json.dumps(file))
        self.id = load_game(database, path, utc_now()).game_id

    def post(self, random):
        if (number := len(self.sleepers)) < _SLEEPERS and random.random() < 0.2:
            self.sleepers.append(f"Sleeper{number}")
            author, text = 100 + number, "[action]rest[/action]"
        else:
            self.blows += 1
            author, text = GM, "[gm]damage Ogre 1[/gm]"
        sent = len(self.board.webhooks)
        self.posts.append(post := Post(self.board.post(author, text, thread=self.thread)))
        if random.random() < 0.25:
            # This webhook may well come before the post's own.
            self.board.edit(post.id, f"A second thought. {text}")
        # The bot's own replies make webhooks too, and may come between.
        return [
            (post, self.board.name, headers, body)
            for headers, body in self.board.webhooks[sent:]
            if text.encode() in body.replace(b"\\/", b"/")
        ]


@dataclass
class Post:
    """Its times are places in the order of all that the couriers did."""

    id: str
    first_sent: int | None = None
    acknowledged: int | None = None


class Crowd:
    def __init__(self, games, urls, random):
        self.games, self._urls, self._random = games, urls, random
        self.statuses = set()
        self._undelivered = []
        self._posting = self._delivering = True
        self._lock = threading.Lock()
        self._ticks = count(1)

    @contextmanager
    def posting(self):
        """Posts while the block lasts, and then delivers whatever is still unacknowledged."""
        with ThreadPoolExecutor(_COURIERS + 1) as pool:
            jobs = [pool.submit(self._deliver) for _ in range(_COURIERS)]
            jobs.append(pool.submit(self._post))
            try:
                yield
            except BaseException:
                self._delivering = False
                raise
            finally:
                self._posting = False
        for job in jobs:
            job.result()
        self._deliver()

    def _post(self):
        while self._posting:
            time.sleep(0.03)
            with self._lock:
                if len(self._undelivered) < _BACKLOG:
                    game = self._random.choice(self.games)
                    self._undelivered += game.post(self._random) * self._random.randint(2, 3)

    def _deliver(self):
        failures = 0
        while self._delivering and (self._posting or self._undelivered):
            with self._lock:
                waiting = len(self._undelivered)
                # Held back until there are enough to shuffle.
                ready = waiting > (_BACKLOG // 2 if self._posting else 0)
                webhook = ready and self._undelivered.pop(self._random.randrange(waiting))
                url = self._random.choice(self._urls)
            if webhook and self._send(url, *webhook):
                failures = 0
                continue
            if webhook:
                self._undelivered.append(webhook)
                failures += 1
                assert failures < 2000, "The service never came back."
            time.sleep(0.05)

    def _send(self, url, post, forum, headers, body):
        with self._lock:
            post.first_sent = post.first_sent or next(self._ticks)
        try:
            answer = requests.post(f"{url}/webhooks/{forum}", body, headers=headers, timeout=30)
        except requests.RequestException:
            return False
        with self._lock:
            self.statuses.add(answer.status_code)
            if answer.ok:
                post.acknowledged = post.acknowledged or next(self._ticks)
        return answer.ok
