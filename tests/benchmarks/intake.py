"""Signed 2 KB posts stored a second, by `serve --no-worker` and by a plain receiver.

Run `python -m tests.benchmarks.intake`. It needs uv, to give the baseline its own environment.
"""

import json
import os
import selectors
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from tests.postgres import free_port
from tests.webhooks.generic.standin import SECRET, sign

ROUNDS = 7
POSTS_A_ROUND = 3000
CONNECTIONS = 8
TURNKEEPER = [sys.executable, "-m", "service"]
GAME = {
    "name": "abbey",
    "ruleset": "ralfer",
    "forum": {
        "name": "lantern",
        "kind": "generic",
        "secret_env": "LANTERN_SECRET",
        "reply_url": "http://127.0.0.1/unused",
    },
    "gms": [1],
    "threads": [412],
}


def signed_request(number):
    now = datetime.now(UTC).isoformat()
    text = "The torch gutters as she steps into the nave. " * 44 + "[action]attack Ogre[/action]"
    post = {"id": number, "thread": "412", "author": {"id": "57", "name": "tamsin"}}
    body = json.dumps(
        {"type": "post.created", "timestamp": now, "data": post | {"created_at": now, "text": text}}
    )
    headers = {"host": "127.0.0.1", "content-length": len(body), **sign(body)}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"POST /webhooks/lantern HTTP/1.1\r\n{lines}\r\n{body}".encode()


def rate(port, requests):
    """Sends over plain sockets, since an HTTP library would take more time than either server."""
    waiting, selector = list(requests), selectors.DefaultSelector()

    def send(line=None):
        line = line or socket.create_connection(("127.0.0.1", port))
        line.sendall(waiting.pop())
        selector.register(line, selectors.EVENT_READ, bytearray())

    started = time.perf_counter()
    for _ in range(CONNECTIONS):
        send()
    while selector.get_map():
        for (line, _, _, answer), _ in selector.select():
            answer += line.recv(4096)
            if not answer.startswith(b"HTTP/1.1 200"):
                raise RuntimeError(f"The server answered {bytes(answer)}")
            if not answer.rstrip().endswith(b"\r\n\r\nok"):
                continue
            selector.unregister(line)
            reusable = waiting and b"connection: close" not in answer.lower()
            if not reusable:
                line.close()
            if waiting:
                send(line if reusable else None)
    return len(requests) / (time.perf_counter() - started)


def environment(database):
    return os.environ | {"DATABASE_URL": f"sqlite:///{database}", "LANTERN_SECRET": SECRET}


@contextmanager
def serving(command, database):
    port = free_port()
    variables = environment(database) | {"PORT": str(port)}
    command = [part.format(port=port) for part in command]
    with subprocess.Popen(command, env=variables) as server:
        try:
            while server.poll() is None:
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def turnkeeper(database):
    game = database.with_suffix(".yaml")
    game.write_text(json.dumps(GAME))
    subprocess.run([*TURNKEEPER, "load", game], env=environment(database), check=True)
    return serving([*TURNKEEPER, "serve", "--no-worker"], database)


def baseline(database):
    uv = "uv run --isolated --no-project --with flask --with sqlalchemy --with gunicorn"
    gunicorn = "gunicorn --bind 127.0.0.1:{port} --no-control-socket --log-level warning"
    here = ["--pythonpath", str(Path(__file__).parent), "plain_receiver:app"]
    return serving([*uv.split(), *gunicorn.split(), *here], database)


def stored(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT count(*) FROM inbox").fetchone()[0]


def measure():
    """Each round's two rates. The servers take turns, so that both meet the same conditions."""
    with tempfile.TemporaryDirectory() as folder:
        databases = Path(folder, "plain.db"), Path(folder, "turnkeeper.db")
        with baseline(databases[0]) as plain, turnkeeper(databases[1]) as ours:
            rounds = []
            for first in range(0, ROUNDS * POSTS_A_ROUND, POSTS_A_ROUND):
                requests = [signed_request(first + number) for number in range(POSTS_A_ROUND)]
                rounds.append((rate(plain, requests), rate(ours, requests)))
        if {*map(stored, databases)} != {ROUNDS * POSTS_A_ROUND}:
            raise RuntimeError("A server acknowledged posts that it did not store.")
    return rounds


def main():
    rounds = measure()
    plain, ours = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    ratios = [second / first for first, second in rounds]
    print(f"plain receiver  {plain:6.0f} posts/s")
    print(f"turnkeeper      {ours:6.0f} posts/s")
    print(f"ratio {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
