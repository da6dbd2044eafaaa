"""`turnkeeper load` on MyBB, which merges a second post into one from before the link."""

import json
from datetime import timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from service.cli.games import load
from service.clock import utc_now
from service.store.models.forums import Arrival
from service.worker.envoy import Envoy
from tests.webhooks.mybb.standin import MyBBStandIn


@pytest.fixture
def board(monkeypatch):
    with MyBBStandIn() as board:
        board.merging.add("1")
        board.post(1, "The story begins.", at=board.now() - timedelta(minutes=5))
        board.post(1, "[gm]damage Mira 5[/gm]")
        for name, value in board.environment.items():
            monkeypatch.setenv(name, value)
        yield board


@pytest.fixture
def run_load(board, database, tmp_path):
    file = tmp_path / "abbey.yaml"
    game = {"name": "abbey", "ruleset": "ralfer", "gms": [1], "threads": [board.thread]}
    file.write_text(json.dumps(game | {"forum": board.forum}))
    environment = {"DATABASE_URL": database.url}
    return lambda: CliRunner().invoke(load, [str(file)], env=environment, catch_exceptions=False)


def serve(database):
    """One visit to the forum, a minute later. Gives the text of each post in the inbox."""
    envoy = Envoy(database, lambda: utc_now() + timedelta(minutes=1))
    for forum_id in envoy.due_forums():
        envoy.visit(forum_id)
    with database.read() as connection:
        return connection.scalars(select(Arrival.text)).all()


def test_a_post_merged_before_the_service_starts_is_play(board, database, run_load):
    assert run_load().output == "Created the game abbey.\n"
    board.post(1, "[gm]start combat[/gm]")
    assert serve(database) == ["[gm]start combat[/gm]"]


def test_loading_again_asks_the_forum_nothing(board, run_load):
    run_load()
    board.requests.clear()
    assert (run_load().exit_code, board.requests) == (0, [])


def test_a_forum_that_is_down_brings_a_warning_and_is_read_later(board, database, run_load):
    board.go_down()
    result = run_load()
    assert (result.exit_code, "Thread 412 has not been read yet" in result.output) == (0, True)
    board.come_back()
    board.post(57, "Mira draws.")
    assert serve(database) == ["Mira draws."]


def test_a_wrong_password_is_tried_once_and_the_service_reports_it_too(
    board, database, run_load, caplog
):
    board.password = "changed"
    run_load()
    serve(database)
    assert (board.failed_logins, caplog.text.count("rejected the login")) == (1, 2)
