"""Putting the web application together."""

from collections.abc import Callable, Iterable
from pathlib import Path

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from service.accounts.tokens import signing_key
from service.clock import Clock, utc_now
from service.store.database import UNAVAILABLE, Database
from service.web import (
    accounts,
    address,
    catalog,
    desk,
    forums,
    games,
    health,
    healthz,
    ledger,
    people,
    players,
    queue,
    setup,
    sheets,
    table,
)
from service.web.answers import database_unavailable, plain
from service.web.context import Service
from service.web.display import equip_templates
from service.web.intake import LARGEST_BODY, Intake
from service.web.safety import protect

_BLUEPRINTS = (
    accounts.blueprint,
    address.blueprint,
    desk.blueprint,
    players.blueprint,
    forums.blueprint,
    games.blueprint,
    health.blueprint,
    healthz.blueprint,
    people.blueprint,
    queue.blueprint,
    setup.blueprint,
    table.blueprint,
    sheets.blueprint,
    catalog.blueprint,
    ledger.blueprint,
)


def create_app(
    database: Database,
    *,
    wake: Callable[[Iterable[int]], None] = lambda game_ids: None,
    clock: Clock = utc_now,
    demo: bool = False,
) -> Flask:
    """With `demo`, every visitor from this computer is the operator, and no other is served."""
    app = Flask("service.web", instance_path=str(Path(__file__).parent))
    app.config.update(
        DEMO=demo,
        SECRET_KEY=signing_key(database),
        MAX_CONTENT_LENGTH=LARGEST_BODY,
        MAX_FORM_MEMORY_SIZE=LARGEST_BODY,
    )
    service = app.extensions["turnkeeper"] = Service(database, clock, wake, started_at=clock())
    protect(app)
    equip_templates(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
    for kind in UNAVAILABLE:
        app.register_error_handler(kind, lambda error: plain(*database_unavailable(error)))
    # Forging these headers changes only the forger's own cookie and links, and grants nothing.
    pages = app.wsgi_app if demo else ProxyFix(app.wsgi_app, x_for=1, x_proto=1, x_host=1)
    app.wsgi_app = Intake(service, pages)  # type: ignore[method-assign]
    return app
