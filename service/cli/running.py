"""`turnkeeper serve` and `turnkeeper worker`.

The server and the worker are imported lazily, so that other commands start without them.
"""

import gc
import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any

import click
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from service import links
from service.clock import utc_now
from service.forums import DESK, connection_of
from service.logs import start_logging
from service.stopping import doze_until
from service.store.database import (
    UNAVAILABLE,
    Database,
    DatabaseSetupError,
    cause_of,
    open_database,
)
from service.store.models.forums import Forum
from webhooks.connector import ForumError
from webhooks.kinds import connect
lazy from service.accounts.admissions import first_start_path
lazy from service.server import PortError, free_address, serve_http
lazy from service.web import create_app
lazy from service.worker.worker import Worker

log = logging.getLogger(__name__)

# The variables by which hosts that wipe their disk at a restart are known. The second kind offer
# lasting volumes, and a DATABASE_URL that names a file is taken to be on one.
_HOSTS_WITHOUT_VOLUMES = ("DYNO", "K_SERVICE")
_HOSTS_WITH_VOLUMES = ("RENDER", "RAILWAY_PROJECT_ID", "FLY_APP_NAME")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    envvar="PORT",
    default=8000,
    show_default=True,
    show_envvar=True,
    help="The port to listen on.",
)
@click.option("--no-worker", is_flag=True, help="Leave rulings and replies to `turnkeeper worker`.")
def serve(host: str, port: int, no_worker: bool) -> None:
    """Run the web server and the worker."""
    with available_database() as database:
        _take_public_address(database)
        announce = partial(_announce, database)
        run_service(database, host, port, with_worker=not no_worker, announce=announce)


def _announce(database: Database, url: str) -> None:
    log.info("Serving at %s", url)
    try:
        with database.write() as connection:
            path = first_start_path(connection, utc_now())
            site = connection.scalar(links.PUBLIC_ADDRESS) or url
    except UNAVAILABLE as error:
        log.error("The database is unavailable: %s.", cause_of(error))
        return
    if path:
        site = site.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
        click.echo(
            "\nTo make the operator's account, open this link. It works once.\n\n"
            f"  {site}{path}\n\n"
            f"If you reach this site by another address, put that in place of {site}.\n"
        )


@click.command()
def worker() -> None:
    """Run the worker alone: rulings, timers, replies and polling."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with available_database() as database:
        _take_public_address(database)
        _open_the_log(database)
        with Worker(database):
            gc.freeze()
            log.info("The worker is running.")
            doze_until(stop)
            log.info("Finishing the work in hand.")


def run_service(
    database: Database,
    host: str,
    port: int,
    *,
    with_worker: bool = True,
    announce: Callable[[str], None],
    **app_options: Any,
) -> None:
    """Serves a migrated database until SIGTERM or Ctrl+C, then finishes the work in hand.

    `announce` is given the service's address once it answers. `app_options` go to `create_app`.
    """
    try:
        address = free_address(host, port)
    except PortError as error:
        raise click.ClickException(str(error)) from error
    _open_the_log(database)
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    with ExitStack() as stack:
        if with_worker:
            app_options["wake"] = stack.enter_context(Worker(database)).wake
        app = create_app(database, **app_options)
        gc.freeze()
        serve_http(app, address, port, on_ready=lambda: announce(url))


@contextmanager
def lasting_database(*, migrated: bool = True) -> Iterator[Database]:
    """The operator's database, unless it would vanish at the next restart."""
    with ExitStack() as stack:
        try:
            database = stack.enter_context(closing(open_database()))
            if database.is_sqlite:
                _require_lasting_disk()
            if migrated:
                database.migrate()
            yield database
        except DatabaseSetupError as error:
            raise click.ClickException(str(error)) from error


@contextmanager
def available_database(*, migrated: bool = True) -> Iterator[Database]:
    """`lasting_database`, for work that waits out no trouble, such as starting up."""
    try:
        with lasting_database(migrated=migrated) as database:
            yield database
    except (DBAPIError, *UNAVAILABLE) as error:
        message = f"The database is unavailable: {cause_of(error)}. Nothing has changed."
        raise click.ClickException(message) from error


def _take_public_address(database: Database) -> None:
    if typed := os.environ.get(links.VARIABLE):
        try:
            address = links.clean_address(typed)
        except ValueError as error:
            raise click.ClickException(f"{links.VARIABLE} can't be used. {error}") from error
        with database.write() as connection:
            links.set_public_address(connection, address)


def _require_lasting_disk() -> None:
    signs = _HOSTS_WITHOUT_VOLUMES + (() if os.environ.get("DATABASE_URL") else _HOSTS_WITH_VOLUMES)
    if sign := next(filter(os.environ.get, signs), None):
        raise DatabaseSetupError(
            f"This host wipes its disk at every restart ({sign} is set), and SQLite would lose"
            " every game. Add a PostgreSQL database and set DATABASE_URL to it."
        )


def place_of(database: Database) -> str:
    """Where the database is, without its credentials."""
    url = database.engine.url
    where = f" on {url.host}" if url.host else ""
    return f"{'SQLite file' if database.is_sqlite else 'PostgreSQL database'} {url.database}{where}"


def _open_the_log(database: Database) -> None:
    """Also names each forum that can't work, which is no reason to keep the others waiting."""
    start_logging()
    log.info("Using the %s", place_of(database))
    with database.read() as connection:
        forums = connection.execute(select(Forum).where(Forum.kind != DESK)).all()
    for forum in forums:
        try:
            connect(forum.kind, connection_of(forum))
        except ForumError as error:
            log.error("Forum %s can't be used. %s", forum.name, error)
