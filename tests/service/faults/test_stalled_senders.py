"""A line that goes quiet in the middle of a request holds up nobody else."""

import socket
from contextlib import ExitStack

import requests

from tests.service.faults.hurried import HURRIED
from tests.service.transport.processes import GM, until

HALF_A_REQUEST = (
    "POST {} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n"
    "Content-Type: application/x-www-form-urlencoded\r\n\r\nname="
)


def test_play_the_console_and_a_shutdown_go_on(install, sqlite_database):
    site = install(sqlite_database)
    site.load()
    server = site.start("serve", program=HURRIED)
    until(site.is_healthy)
    with ExitStack() as lines:
        for path in ["/webhooks/lantern", "/sign-in"] * 20:
            line = lines.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            line.sendall(HALF_A_REQUEST.format(path).encode())
        assert "293/300" in site.answer_to(site.board.post, GM, "[gm]damage Ogre 7[/gm]")
        assert requests.get(f"{site.url}/sign-in", timeout=30).ok
        server.terminate()
        assert server.wait(30) == 0
    assert "Traceback" not in site.log.read_text()
