"""Processes are killed under load while the forums misbehave. Nothing is lost or repeated.

CHAOS_SEED picks other moments and another shuffle.
"""

import os
import re
import time
from contextlib import ExitStack, closing
from itertools import combinations
from random import Random

import pytest
import yaml
from sqlalchemy import exists, select

from service.archive.verifying import differences
from service.clock import utc_now
from service.games import export_game
from service.store.models.forums import Arrival
from service.store.models.games import EntryRow, PostRow, TimerRow
from tests.postgres import free_port
from tests.service.faults.crowd import OGRE_HP, Crowd, Game
from tests.service.faults.hurried import HURRIED, READ_SECONDS
from tests.service.transport.processes import Installation, until
from tests.service.transport.wiring import stand_in

SEED = int(os.environ.get("CHAOS_SEED", "1"))
PATIENCE = 180
# Webhooks alone, webhooks and reading, and reading alone.
THREADS = {"generic": ("412", "413"), "xenforo": ("412",), "mybb": ("412",)}
TROUBLES = (
    lambda board: board.stall_next_post(READ_SECONDS + 0.5),
    lambda board: board.fail_next(429, retry_after=1),
    lambda board: board.fail_next(500),
    lambda board: board.drop_next_reply(),
)


class Storm:
    def __init__(self, database, boards, site):
        self.database, self.boards, self.site = database, boards, site
        self.random = Random(SEED)
        self.games = [Game(board, thread) for board in boards for thread in THREADS[board.kind]]
        self.running = []
        self.urls = []
        self._troubles = [self.random.sample(TROUBLES, len(TROUBLES)) for _ in boards]
        for game in self.games:
            site.environment |= game.board.environment
            game.board.webhook_url, game.board.page_size = None, 50
            game.load(database, site.folder)

    def start(self, *command):
        if command[0] == "serve":
            port = free_port()
            command = (*command, "--port", str(port))
            self.urls.append(f"http://127.0.0.1:{port}")
        self.running.append((command, self.site.start(*command, program=HURRIED)))

    def rage(self, blows):
        crowd = Crowd(self.games, self.urls, Random(SEED))
        with crowd.posting():
            for blow in blows:
                self._await_replies()
                for board, troubles in zip(self.boards, self._troubles, strict=True):
                    if troubles:
                        troubles.pop()(board)
                time.sleep(self.random.uniform(0, 0.3))
                blow()
                self._assert_acknowledged_posts_are_stored()
        until(self._is_over, PATIENCE)
        assert 200 in crowd.statuses <= {200, 503}
        assert "Traceback" not in self.site.log.read_text()
        for game in self.games:
            self._assert_each_thing_happened_once(game)

    def kill(self, *places):
        """`kill -9`, and a restart, as a host would make."""
        for place in places:
            command, process = self.running[place]
            assert process.poll() is None
            process.kill()
            process.wait()
            self.running[place] = command, self.site.start(*command, program=HURRIED)

    def _await_replies(self):
        def replies():
            return sum(len(board.replies) for board in self.boards)

        wanted = replies() + self.random.randint(5, 25)
        until(lambda: replies() >= wanted, PATIENCE)

    def _assert_acknowledged_posts_are_stored(self):
        """Now, before a repeat of its webhook can make up for one that was lost."""
        acknowledged = {(g.id, p.id) for g in self.games for p in list(g.posts) if p.acknowledged}
        waiting = select(Arrival.game_id, Arrival.post)
        with self.database.read() as connection:
            stored = connection.execute(waiting.union(select(PostRow.game_id, PostRow.remote_id)))
            assert acknowledged <= set(map(tuple, stored))

    def _is_over(self):
        with self.database.read() as connection:
            heard = len(connection.scalars(select(PostRow.key)).all())
            has_timers = connection.scalar(select(exists(TimerRow)))
        posted = sum(len(game.posts) for game in self.games)
        return heard >= posted and not has_timers and self.site.is_idle()

    def _assert_each_thing_happened_once(self, game):
        numbered = select(EntryRow).where(EntryRow.game_id == game.id, EntryRow.number > 0)
        with self.database.read() as connection:
            assert list(differences(connection, game.id)) == []
            ledger = connection.execute(numbered.order_by(EntryRow.position)).all()
        ruled = [entry.post.partition(":")[2] for entry in ledger if entry.kind == "post"]
        assert sorted(ruled) == sorted(post.id for post in game.posts)
        assert sum(entry.kind == "timer" for entry in ledger) == len(game.sleepers)
        assert_in_order(game, ruled)

        sheets = yaml.safe_load(export_game(self.database, game.name, utc_now()))["characters"]
        assert sheets["Ogre"]["hp"] == OGRE_HP - game.blows
        assert all(sheets[name]["hp"] == 100 for name in game.sleepers)

        replies = [p.text for p in game.board.listed(game.thread) if p.author == game.board.bot]
        answered = re.findall(r"Ruling (\d+)", "\n".join(replies))
        assert list(map(int, answered)) == [entry.number for entry in ledger]


def assert_in_order(game, ruled):
    """Only a post that the service did not yet have may be overtaken."""
    place = {post: place for place, post in enumerate(ruled)}
    for earlier, later in combinations(game.posts, 2):
        was_stored = game.board.kind == "generic" and earlier.acknowledged < later.first_sent
        if was_stored or game.board.kind == "mybb":
            assert place[earlier.id] < place[later.id]


@pytest.fixture
def storm(database, tmp_path):
    with ExitStack() as stack:
        boards = [stack.enter_context(stand_in(kind, name=kind, flood_wait=0)) for kind in THREADS]
        site = stack.enter_context(closing(Installation(database, boards[0], tmp_path)))
        yield Storm(database, boards, site)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_one_process_on_sqlite(storm):
    storm.start("serve")
    storm.rage([lambda: storm.kill(0)] * 4)


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_two_webs_and_two_workers_on_postgresql(storm, postgres):
    def restart_the_database():
        postgres.stop()
        postgres.start()

    for command in [("serve", "--no-worker"), ("worker",)] * 2:
        storm.start(*command)
    kills = [lambda: storm.kill(0, 1), lambda: storm.kill(2, 3), lambda: storm.kill(1, 3)]
    storm.rage(storm.random.sample([*kills, restart_the_database], 4))
