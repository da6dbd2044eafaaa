"""What a worker does about work that has been kept waiting."""

from datetime import timedelta

import pytest
from sqlalchemy import select, update
from sqlalchemy.exc import DBAPIError

from service.clock import utc_now
from service.store.models.forums import Parcel
from service.store.models.games import GameRow
from service.web import create_app
from service.worker.worker import Worker
from tests.service.transport.processes import GM, until
from tests.webhooks.generic.standin import SECRET


def with_a_post_stored(site, monkeypatch):
    monkeypatch.setenv("LANTERN_SECRET", SECRET)
    site.board.webhook_url = None
    site.load()
    site.board.post(GM, "[gm]damage Ogre 7[/gm]")
    headers, body = site.board.webhooks[-1]
    create_app(site.database).test_client().post("/webhooks/lantern", headers=headers, data=body)
    return site


def test_a_restart_cuts_a_long_backoff_short(install, database, monkeypatch):
    site, stopped_clock = with_a_post_stored(install(database), monkeypatch), utc_now()
    site.board.fail_next(500)
    with Worker(database, lambda: stopped_clock):
        until(lambda: site.board.requests)
    with database.write() as connection:
        long_failing = update(Parcel).values(failures=50, due_at=utc_now() + timedelta(hours=1))
        assert connection.execute(long_failing).rowcount == 1
    with Worker(database):
        until(site.is_idle)
    assert len(site.board.replies) == 1


def test_a_frozen_worker_shows_as_lag_and_then_loses_its_game(
    install, postgresql_database, monkeypatch, caplog
):
    site = with_a_post_stored(install(postgresql_database), monkeypatch)
    with postgresql_database.engine.connect() as frozen:
        frozen.execute(select(GameRow.id).with_for_update(key_share=True))
        with Worker(postgresql_database, lambda: utc_now() + timedelta(seconds=20)):
            until(lambda: "Lag: " in caplog.text)
            assert site.board.replies == []
            until(site.is_idle)
        with pytest.raises(DBAPIError):
            frozen.commit()
    assert len(site.board.replies) == 1
