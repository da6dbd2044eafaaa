"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_pg_ctl():
    # Debian keeps the server's programs off the PATH.
    return max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=shutil.which("pg_ctl"))


class Postgres:
    def __init__(self):
        # PostgreSQL refuses to run as root, and pytest's own folders are closed to other users.
        self.user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="turnkeeper-postgres-"))
        self.port = free_port()
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("initdb", "-o", "-U postgres -A trust -E UTF8 --no-locale --no-sync")
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\n"
            )
        self.start()

    def url(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def start(self):
        self._control("start", "-l", "log")

    def stop(self):
        self._control("stop", "-m", "fast")

    def remove(self):
        self._control("stop", "-m", "immediate")
        shutil.rmtree(self.folder)

    def _control(self, *arguments):
        subprocess.run(
            [find_pg_ctl(), "-D", "data", *arguments],
            cwd=self.folder,
            user=self.user,
            stdout=subprocess.DEVNULL,
            check=True,
        )
