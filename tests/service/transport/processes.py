"""Turnkeeper as an operator runs it: real processes, a real port and the real clock."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests
import yaml
from sqlalchemy import exists, select

from service.clock import utc_now
from service.games import export_game, load_game
from service.store.models.forums import Arrival, Letter, Parcel
from tests.postgres import free_port

ROOT = Path(__file__).parents[3]
TURNKEEPER = (sys.executable, "-m", "service")
GM, ANA, BO = 1, 57, 58


def until(condition, seconds=60):
    """The condition's first true value. The limit is only there to end a failing test."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


class Installation:
    def __init__(self, database, board, folder):
        self.database, self.board, self.folder = database, board, folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {"DATABASE_URL": database.url, "PORT": str(self.port)}
        self.environment |= board.environment
        self.processes = []
        self.log = folder / "log"
        board.webhook_url = f"{self.url}/webhooks/{board.name}"

    def load(self, rest_seconds=2):
        game = {
            "name": "abbey",
            "ruleset": "ralfer",
            "house_rules": {"rest_hours": f"{rest_seconds}/3600"},
            "forum": self.board.forum | {"poll_seconds": 0.2},
            "gms": [GM],
            "threads": [self.board.thread],
            "characters": {
                "Mira": {"player": ANA, "level": 2},
                "Bram": {"player": BO, "level": 1},
                "Ogre": {"level": 3},
                "Wolf": {"level": 1},
            },
        }
        path = self.folder / "abbey.yaml"
        path.write_text(json.dumps(game))
        load_game(self.database, path, utc_now())

    def run(self, *arguments, **environment):
        return subprocess.run(
            [*TURNKEEPER, *arguments],
            env=os.environ | self.environment | environment,
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def start(self, *arguments, program=TURNKEEPER, **environment):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [*program, *arguments],
                env=os.environ | self.environment | environment,
                cwd=ROOT,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    def serve(self, *options):
        server = self.start("serve", *options)
        until(lambda: server.poll() is not None or self.is_healthy())
        assert server.poll() is None
        return server

    def is_healthy(self):
        with suppress(requests.ConnectionError):
            return requests.get(f"{self.url}/healthz", timeout=10).ok

    def is_idle(self):
        waiting = exists(Arrival) | exists(Letter) | exists(Parcel)
        with self.database.read() as connection:
            return not connection.scalar(select(waiting))

    def answer_to(self, act, *arguments):
        """Does something on the forum, and gives the reply that follows."""
        before = len(self.board.replies)
        act(*arguments)
        return until(lambda: self.board.replies[before:])[0]

    def hit_points(self):
        sheets = yaml.safe_load(export_game(self.database, "abbey", utc_now()))["characters"]
        return {name: int(sheet["hp"]) for name, sheet in sheets.items()}

    def close(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            try:
                process.wait(30)
            finally:
                process.kill()
        if self.log.exists():
            print(self.log.read_text())
