import json
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from service import health
from service.store import database as database_module
from service.store.database import open_database
from service.store.models.forums import Arrival
from service.web import create_app
from tests.webhooks.generic.standin import sign


@pytest.fixture
def site(wire):
    return wire("generic")


@pytest.fixture
def woken():
    return []


@pytest.fixture
def client(site, woken):
    return create_app(site.database, wake=woken.extend, clock=site.clock).test_client()


def send(client, board, text="[action]attack Ogre[/action]", *, author=57, thread=None):
    board.post(author, text, thread=thread)
    headers, body = board.webhooks[-1]
    return client.post(f"/webhooks/{board.name}", data=body, headers=headers)


def test_a_post_is_stored_and_its_game_woken(client, site, woken):
    assert send(client, site.board, "Héllo").status_code == 200
    (arrival,) = site.rows(Arrival)
    assert (arrival.text, arrival.author, arrival.origin) == ("Héllo", "57", "webhook")
    assert woken == [site.game_id]
    assert site.forum.last_webhook_at == site.clock()


@pytest.mark.parametrize("whose", [{"thread": "7"}, {"author": 99}], ids=["unwatched", "the bot's"])
def test_what_is_not_play_is_acknowledged_and_forgotten(client, site, woken, caplog, whose):
    caplog.set_level(logging.DEBUG)
    assert send(client, site.board, "A private matter", **whose).status_code == 200
    assert site.rows(Arrival) == woken == []
    assert "private matter" not in caplog.text


def test_a_character_that_no_database_takes_costs_only_itself(client, site):
    assert send(client, site.board, "before\0after").status_code == 200
    assert site.rows(Arrival)[0].text.replace("\ufffd", "") == "beforeafter"


@pytest.mark.parametrize(
    ("address", "body", "signed", "status", "says"),
    [
        ("lantern", "{}", "other", 401, "Bad signature"),
        ("lantern", "{", "{", 400, "Bad body"),
        ("lantern", '{"type": "post.created"}', '{"type": "post.created"}', 400, "timestamp"),
        ("lantern", " " * (2**20 + 1), "", 413, "1 MB"),
        ("lamp", "{}", "{}", 404, "No forum"),
        ("%00", "{}", "{}", 404, "No forum"),
    ],
    ids=["signature", "not JSON", "a field", "too large", "unknown forum", "NUL"],
)
def test_a_bad_request_is_told_why(client, site, address, body, signed, status, says):
    response = client.post(f"/webhooks/{address}", data=body, headers=sign(signed))
    assert (response.status_code, says in response.text) == (status, True)
    assert site.rows(Arrival) == []
    assert site.forum.last_webhook_at is None


def test_posts_that_come_together_each_get_their_own_answer(site, woken):
    app = create_app(site.database, wake=woken.extend)
    for number in range(100):
        site.board.post(57, str(number), thread="7" if number % 2 else "412")

    def deliver(webhook):
        headers, body = webhook
        return app.test_client().post("/webhooks/lantern", data=body, headers=headers).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(deliver, site.board.webhooks)) == {200}
    assert sorted(int(arrival.text) for arrival in site.rows(Arrival)) == [*range(0, 100, 2)]
    assert woken == [site.game_id] * 50


def test_a_forum_and_a_thread_added_meanwhile_count_at_once(client, site, wire):
    assert client.post("/webhooks/second").status_code == 404
    second = wire("generic", name="second")
    send(client, second.board, "first")
    send(client, second.board, "too early", thread="7")
    second.link("7")
    send(client, second.board, "second", thread="7")
    assert [arrival.text for arrival in site.rows(Arrival)] == ["first", "second"]


def test_a_new_secret_replaces_the_old_at_once(client, site, monkeypatch):
    assert send(client, site.board).status_code == 200
    monkeypatch.setenv("NEW_SECRET", "whsec_bmV3IHNlY3JldA==")
    site.configure(secret_env="NEW_SECRET")
    body = json.dumps({"type": "ping"})
    headers = sign(body, secret="whsec_bmV3IHNlY3JldA==")
    assert client.post("/webhooks/lantern", data=body, headers=headers).status_code == 200
    assert send(client, site.board).status_code == 401


def test_a_missing_secret_is_the_servers_fault(client, site, monkeypatch, caplog):
    monkeypatch.delenv("LANTERN_SECRET")
    assert [send(client, site.board).status_code for _ in range(2)] == [503, 503]
    assert caplog.text.count("LANTERN_SECRET is not set") == 1


def test_a_locked_database_gives_503_and_then_recovers(site, monkeypatch):
    monkeypatch.setattr(database_module, "PATIENCE_SECONDS", 0.1)
    with closing(open_database(site.database.url)) as impatient:
        client = create_app(impatient).test_client()
        with site.database.write() as connection:
            if not impatient.is_sqlite:
                connection.exec_driver_sql("LOCK TABLE inbox")
            response = send(client, site.board, "refused")
        assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
        assert send(client, site.board, "taken").status_code == 200
    assert [arrival.text for arrival in site.rows(Arrival)] == ["taken"]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_full_database_gives_503(client, site, caplog):
    with site.database.write() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
    assert send(client, site.board, "A long story. " * 5000).status_code == 503
    assert site.rows(Arrival) == []
    assert "disk is full" in caplog.text
    assert "long story" not in caplog.text


def test_health_fails_while_no_worker_shows_itself(client, site):
    assert client.get("/healthz").status_code == 200
    site.clock.wait(31)
    assert client.get("/healthz").status_code == 503
    for _ in range(2):
        with site.database.write() as connection:
            health.beat(connection, site.clock())
        assert client.get("/healthz").status_code == 200
        site.clock.wait(31)
        assert client.get("/healthz").status_code == 503
