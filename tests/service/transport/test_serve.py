import os
import signal
import socket
import sys
import threading
from pathlib import Path

import pytest
import requests

from tests.service.transport.processes import ANA, GM, until
from tests.webhooks.generic.standin import sign


@pytest.fixture
def site(install, sqlite_database):
    return install(sqlite_database)


def knock_out_and_rest(site):
    assert "0/200" in site.answer_to(site.board.post, GM, "[gm]damage Mira 250[/gm]")
    site.answer_to(site.board.post, ANA, "[action]rest[/action]")


def test_signed_posts_bring_rulings_and_a_recovery_notice(install, database):
    site = install(database)
    server = site.serve()
    site.load(rest_seconds=1)
    knock_out_and_rest(site)
    until(lambda: len(site.board.accepted) == 3)
    first, _, notice = (event["data"] for event in site.board.accepted.values())
    assert (first["thread"], first["in_reply_to"]) == ("412", next(iter(site.board.posts)))
    assert (notice["in_reply_to"], "1/200" in notice["text"]) == (None, True)
    server.terminate()
    assert server.wait(30) == 0
    assert "Traceback" not in site.log.read_text()


def test_a_timer_outlives_a_killed_server_and_fires_once(install, database):
    site = install(database)
    site.load(rest_seconds=2)
    server = site.serve()
    knock_out_and_rest(site)
    server.kill()
    server.wait()
    assert site.hit_points()["Mira"] == 0
    site.serve()
    until(lambda: len(site.board.replies) == 3)
    site.answer_to(site.board.post, GM, "[roll]1d6[/roll]")
    assert sum(" 1/200" in reply for reply in site.board.replies) == 1
    assert site.hit_points()["Mira"] == 1


def test_separate_workers_rule_on_each_post_once_and_in_order(install, database):
    site = install(database)
    site.load()
    site.start("worker")
    site.start("worker")
    site.serve("--no-worker")
    until(lambda: site.log.read_text().count("The worker is running") == 2)
    posts = [site.board.post(GM, "[gm]damage Ogre 1[/gm]") for _ in range(15)]
    until(site.is_idle)
    assert [event["data"]["in_reply_to"] for event in site.board.accepted.values()] == posts
    assert len(site.board.requests) == len(posts)
    assert site.hit_points()["Ogre"] == 285


def test_a_restart_of_the_database_is_ridden_out(install, postgres, postgresql_database):
    site = install(postgresql_database)
    site.load()
    site.serve()
    postgres.stop()
    try:
        site.board.post(GM, "[gm]damage Ogre 7[/gm]")
        headers, body = site.board.webhooks[-1]

        def deliver():
            return requests.post(site.board.webhook_url, body, headers=headers, timeout=30)

        assert deliver().status_code == 503
        assert not site.is_healthy()
        until(lambda: "waits for the database" in site.log.read_text())
    finally:
        postgres.start()
    assert "293/300" in site.answer_to(deliver)
    assert "Traceback" not in site.log.read_text()


def test_sigterm_finishes_the_send_in_hand(site, monkeypatch):
    site.load()
    server = site.serve()
    sending, answer = threading.Event(), threading.Event()
    handle = site.board.handle

    def slowly(request):
        sending.set()
        answer.wait(30)
        return handle(request)

    monkeypatch.setattr(site.board, "handle", slowly)
    site.board.post(GM, "[gm]damage Ogre 7[/gm]")
    assert sending.wait(30)
    server.terminate()
    until(lambda: not site.is_healthy())
    assert server.poll() is None
    answer.set()
    assert server.wait(30) == 0
    assert site.is_idle()
    assert len(site.board.requests) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can signal a thread by its id.")
@pytest.mark.parametrize("command", ["serve", "worker"])
def test_sigterm_is_heard_whichever_thread_takes_it(site, command):
    site.load()
    process = site.start(command)
    until(lambda: site.is_healthy() or "The worker is running" in site.log.read_text())
    threads = {int(thread.name) for thread in Path(f"/proc/{process.pid}/task").iterdir()}
    os.kill(min(threads - {process.pid}), signal.SIGTERM)
    assert process.wait(30) == 0


def test_the_size_limit_holds_with_or_without_a_length(site):
    site.load()
    site.serve("--no-worker")
    statuses = []
    for size in (2**20, 2**20 + 1, 2**23):
        body = '{"type": "ping"}'.ljust(size)
        for data in (body, iter([body.encode()])):
            response = requests.post(site.board.webhook_url, data, headers=sign(body), timeout=30)
            statuses.append(response.status_code)
    assert statuses == [200, 200, 413, 413, 413, 413]


def test_the_procfile_runs_under_honcho(site):
    site.load()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    site.start("start", program=(sys.executable, "-m", "honcho"), PATH=path)
    until(site.is_healthy)
    assert "293/300" in site.answer_to(site.board.post, GM, "[gm]damage Ogre 7[/gm]")


@pytest.mark.parametrize(
    ("environment", "says"),
    [
        ({"DYNO": "web.1"}, "Add a PostgreSQL database and set DATABASE_URL"),
        ({"DATABASE_URL": "nonsense"}, "DATABASE_URL is not a database address"),
        ({"PORT": "eighty"}, "PORT"),
    ],
)
def test_a_bad_setting_stops_it_with_a_reason(site, environment, says):
    result = site.run("serve", **environment)
    assert result.returncode
    assert says in result.stderr
    assert "Traceback" not in result.stderr


def test_a_busy_port_is_refused_even_if_its_owner_would_share(site):
    with socket.create_server(("127.0.0.1", site.port), reuse_port=True):
        result = site.run("serve")
    assert result.returncode == 1
    assert f"port {site.port}: Address already in use" in result.stderr


def test_a_missing_credential_is_named_at_the_start(site):
    site.load()
    del site.environment["LANTERN_SECRET"]
    site.serve()
    assert "LANTERN_SECRET is not set" in site.log.read_text()
