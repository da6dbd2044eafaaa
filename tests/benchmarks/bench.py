"""What the parts of one run share. Each thing is made when it is first wanted."""

import json
import subprocess
import sys
from functools import cached_property
from itertools import count

from tests.benchmarks.servers import Server, Turnkeeper
from tests.postgres import Postgres
from tests.service.transport.processes import ROOT

CHARACTERS = 2000
_STRETCHES = 100


class Bench:
    def __init__(self, folder, stack, earlier_posts):
        self.folder, self.earlier_posts = folder, earlier_posts
        self._stack = stack
        self._servers = count()

    def game(self, players=4, url=None):
        return Turnkeeper(self.folder / str(next(self._servers)), self._stack, players, url)

    def postgresql(self):
        """The address of a new server's database, which syncs every commit."""
        server = Postgres()
        self._stack.callback(server.remove)
        server.execute("ALTER SYSTEM SET fsync = on")
        server.execute("SELECT pg_reload_conf()")
        return server.url("postgres")

    @cached_property
    def old_game(self):
        """Still served by the process that received, ruled on and answered all of its posts.

        Its `history` is the rate and the memory in each stretch of them.
        """
        game = self.game(CHARACTERS).serve()
        stretch = self.earlier_posts // _STRETCHES
        game.history = [
            (1 / game.seconds_a_post(stretch), game.megabytes()) for _ in range(_STRETCHES)
        ]
        return game

    @cached_property
    def baseline(self):
        server = Server(self.folder / "baseline", self._stack)
        gunicorn = f"-m gunicorn --bind 127.0.0.1:{server.port} --no-control-socket"
        python = self._environment("receiver", sys.executable, "flask", "gunicorn", "sqlalchemy")
        server.start(python, *gunicorn.split(), "tests.benchmarks.plain_receiver:app")
        server.seconds_a_post(100)  # It listens before it has loaded.
        return server

    def peer_seconds(self, job, inputs):
        print(json.dumps([job, inputs]), file=self._peers.stdin, flush=True)
        return float(self._peers.stdout.readline())

    @cached_property
    def _peers(self):
        # The parser that d20 pins imports sre_parse, which Python 3.15 lacks.
        python = self._environment("peers", "3.14", "bbcode", "d20")
        command, pipe = [python, "-m", "tests.benchmarks.peers"], subprocess.PIPE
        peers = subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)
        return self._stack.enter_context(peers)

    def _environment(self, name, python, *packages):
        """Makes one, and gives its interpreter."""
        environment = self.folder / name
        subprocess.run(["uv", "venv", "-q", "--python", python, environment], check=True)
        subprocess.run(
            ["uv", "pip", "install", "-q", "--python", environment, *packages], check=True
        )
        return environment / "bin" / "python"
