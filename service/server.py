"""Serving the web application over HTTP until a signal says to stop."""

import logging
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from flask import Flask
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MTServer

from service.stopping import doze_until

log = logging.getLogger(__name__)

GRACE_SECONDS = 8
"""How long a shutdown waits for requests: longer than any of them waits for the database."""

# Granian puts no time limit on a body, so each stalled sender keeps one. They start as needed.
_THREADS = 512
# A forum may never repeat a webhook, so a late answer is better than granian's early 503.
_QUEUE_MILLISECONDS = 10_000
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class PortError(Exception):
    """The address can't be listened on. The message says why."""


class _OneProcess(MTServer):
    """Granian's usual server runs the application in a child process, which doubles the memory
    and, when only its parent is killed, lives on and keeps the port."""

    def _check_gil(self) -> None:
        """The check is for workers that must run in parallel, and there is only one."""

    def _spawn_workers(self, spawn_target: Any, target_loader: Any) -> None:
        """From a daemon, whose threads are daemons too and can't keep the process alive."""
        spawn = super()._spawn_workers
        daemon = threading.Thread(target=spawn, args=(spawn_target, target_loader), daemon=True)
        daemon.start()
        daemon.join()

    def _serve_loop(self, spawn_target: Any, target_loader: Any) -> None:
        """Nothing is reloaded or respawned here, so whatever interrupts the loop ends it."""
        doze_until(self.main_loop_interrupt)

    def _stop_workers(self) -> None:
        """Granian would wait for ever on a sender who has stalled in mid-request."""
        log.info("Finishing the work in hand.")
        worker: Any = self.wrks[0]
        worker.terminate()
        worker.join(GRACE_SECONDS)


def free_address(host: str, port: int) -> str:
    """The host's numeric address. Granian itself would share a busy port with its owner."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.create_server((host, port), family=family):
            return str(address[0])
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise PortError(
            f"Can't listen on {host}, port {port}: {cause}. Set PORT to a free port, or check"
            " --host."
        ) from error


def serve_http(app: Flask, address: str, port: int, on_ready: Callable[[], None]) -> None:
    """Returns after SIGTERM or Ctrl+C, once the requests in hand are answered."""
    server = _OneProcess(
        "turnkeeper",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=_THREADS,
        backpressure_timeout=_QUEUE_MILLISECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {}}},  # No handler of its own.
    )
    if sys.platform != "win32":
        # Granian would take a closed terminal as an order to reload.
        on_hangup = signal.getsignal(signal.SIGHUP)
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    threading.Thread(target=_once_listening, args=(address, port, on_ready), daemon=True).start()
    server.serve(target_loader=lambda: app, wrap_loader=False)


def _once_listening(address: str, port: int, on_ready: Callable[[], None]) -> None:
    """Granian's own start-up hooks run before it listens."""
    while True:
        try:
            socket.create_connection((_LOOPBACK_OF.get(address, address), port)).close()
        except ConnectionError:
            time.sleep(0.01)
        else:
            return on_ready()
