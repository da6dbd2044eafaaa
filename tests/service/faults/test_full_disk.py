"""A database that can't be written to refuses posts, and takes them once it can."""

import resource
from itertools import count

import pytest
import requests

from service.web import create_app
from tests.service.transport.processes import GM, until
from tests.webhooks.generic.standin import SECRET

STORY = "The rain kept on. " * 2000


def next_webhook(board):
    board.post(GM, f"{STORY}[gm]damage Ogre 1[/gm]")
    headers, body = next(hook for hook in reversed(board.webhooks) if b"rain" in hook[1])
    return {"headers": headers, "data": body}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process.")
def test_sqlite_on_a_disk_that_fills_loses_no_acknowledged_post(install, sqlite_database):
    site = install(sqlite_database)
    url, site.board.webhook_url = site.board.webhook_url, None
    site.load()
    server = site.serve()
    room = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (2**20, room[1]))
    for acknowledged in count():
        assert acknowledged < 200
        webhook = next_webhook(site.board)
        if not (answer := requests.post(url, **webhook, timeout=30)).ok:
            break
    assert (answer.status_code, acknowledged > 0) == (503, True)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, room)
    assert requests.post(url, **webhook, timeout=30).ok
    until(site.is_idle)
    assert site.hit_points()["Ogre"] == 300 - len(site.board.replies) == 299 - acknowledged
    assert site.run("verify").returncode == 0


@pytest.mark.parametrize("failure", ["disk_full", "read_only_sql_transaction"])
def test_postgresql_that_fails_at_the_commit_gives_503(
    install, postgresql_database, monkeypatch, failure
):
    """A host may answer a full disk by making the database read-only."""
    site = install(postgresql_database)
    site.board.webhook_url = None
    monkeypatch.setenv("LANTERN_SECRET", SECRET)
    site.load()
    with postgresql_database.write() as connection:
        connection.exec_driver_sql(
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql"
            f" AS 'BEGIN RAISE {failure}; END';"
            " CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON inbox"
            " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()"
        )
    client = create_app(postgresql_database).test_client()
    assert client.post("/webhooks/lantern", **next_webhook(site.board)).status_code == 503
    assert site.is_idle()
