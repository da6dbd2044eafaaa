"""`turnkeeper demo`."""

import socket

import click

from service.cli.running import run_service
from service.clock import utc_now
from service.links import set_public_address
lazy from service.demo import GAME, set_the_scene
lazy from service.scenarios.playing import scratch_database

_HOST = "127.0.0.1"
_USUAL_PORT = 8000


@click.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    envvar="PORT",
    show_envvar=True,
    help=f"The port to listen on.  [default: {_USUAL_PORT}, or any that is free]",
)
def demo(port: int | None) -> None:
    """Play a sample fight in your browser. Nothing is kept."""

    def announce(url: str) -> None:
        click.echo(f"The desk is open at {url}/games/{GAME}/desk")
        click.echo("Press Ctrl+C to stop. Nothing is kept.")

    port = port or _free_port()
    with scratch_database() as database:
        with database.write() as connection:
            set_public_address(connection, f"http://{_HOST}:{port}")
        set_the_scene(database, utc_now)
        run_service(database, _HOST, port, announce=announce, demo=True)


def _free_port() -> int:
    try:
        listener = socket.create_server((_HOST, _USUAL_PORT))
    except OSError:
        listener = socket.create_server((_HOST, 0))
    with listener:
        return int(listener.getsockname()[1])
