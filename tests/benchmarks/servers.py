"""Servers in processes of their own, each with a database and a loopback port."""

import os
import socket
import subprocess
from contextlib import closing, suppress
from itertools import count
from time import perf_counter

import psutil
from sqlalchemy import func, select, table

from service.store.database import open_database
from tests.benchmarks.forum import Replies, deliver, signed_post
from tests.postgres import free_port
from tests.service.transport.processes import ROOT, TURNKEEPER, until
from tests.service.web.console import Console
from tests.webhooks.generic.standin import SECRET

ATTACK = "[action]attack Ogre[/action]"
FIRST_POST = 1_000_000


class Server:
    def __init__(self, folder, stack, url=None):
        folder.mkdir()
        self.folder, self._stack, self.port = folder, stack, free_port()
        url = url or f"sqlite:///{folder / 'server.db'}"
        self.database = stack.enter_context(closing(open_database(url)))
        self.environment = os.environ | {"DATABASE_URL": url, "PORT": str(self.port)}
        self.environment["LANTERN_SECRET"] = SECRET
        self.players = 1
        self._numbers = count(FIRST_POST)

    def start(self, *command):
        with (self.folder / "output").open("w") as output:
            self._process = psutil.Popen(
                command, env=self.environment, cwd=ROOT, stdout=output, stderr=subprocess.STDOUT
            )
        self._stack.callback(self.stop)
        until(self._is_listening)
        return self

    def stop(self):
        if self._process.poll() is None:
            self._process.terminate()
            self._process.wait(30)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def megabytes(self):
        return sum(process.memory_info().rss for process in self._processes()) / 1e6

    def rows_in(self, name):
        with self.database.read() as connection:
            return connection.scalar(select(func.count()).select_from(table(name)))

    def attacks(self, posts):
        """The players take turns. Gives the posts' numbers and their requests."""
        numbers = [next(self._numbers) for _ in range(posts)]
        return numbers, [signed_post(n, f"p{n % self.players}", ATTACK) for n in numbers]

    def seconds_a_post(self, posts):
        numbers, requests = self.attacks(posts)
        began = perf_counter()
        deliver(self.port, requests)
        self._await_replies(numbers)
        return (perf_counter() - began) / posts

    def _await_replies(self, numbers):
        """A server that only stores posts sends none."""

    def _processes(self):
        return [self._process, *self._process.children(recursive=True)]

    def _is_listening(self):
        if self._process.poll() is not None:
            raise RuntimeError(f"The server stopped: {(self.folder / 'output').read_text()}")
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
            return True


class Turnkeeper(Server):
    """With one game loaded, in which every post has a budget of its own."""

    def __init__(self, folder, stack, players, url=None):
        super().__init__(folder, stack, url)
        self.players = players
        self.replies = stack.enter_context(Replies())
        self.database.migrate()
        self.console = Console(self.database, folder)
        forum = {"name": "lantern", "kind": "generic", "secret_env": "LANTERN_SECRET"}
        heroes = {f"Hero {n}": {"player": f"p{n}", "level": 6} for n in range(players)}
        self.game = self.console.load(
            forum=forum | {"reply_url": self.replies.url},
            settings={"double_post_hours": 0, "posts_per_minute": 1_000_000, "turn_order": "free"},
            catalog={f"Blade {n}": {"kind": "weapon", "min": 1, "max": n + 1} for n in range(300)},
            characters={"Ogre": {"level": 100_000, "orders": "pass"}, **heroes},
        )

    def serve(self, *, worker=True):
        self._has_worker = worker
        return self.start(*TURNKEEPER, "serve", *([] if worker else ["--no-worker"]))

    def _await_replies(self, numbers):
        if self._has_worker:
            replies = self.replies.take(len(numbers), saying="d100 = ")
            if {int(reply["data"]["in_reply_to"]) for _, reply in replies} != set(numbers):
                raise RuntimeError("The replies were not one for each post.")
