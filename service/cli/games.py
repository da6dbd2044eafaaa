"""`turnkeeper load` and `turnkeeper export`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from service.cli.reporting import exit_on_bad_file
from service.cli.running import lasting_database
from service.clock import utc_now
from service.games import UnknownGameError, export_game, load_game
from service.store.database import UNAVAILABLE, Database, cause_of


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--update-ruleset",
    is_flag=True,
    help="Take the changes that an upgrade made to the built-in ruleset that the game uses.",
)
def load(file: Path, update_ruleset: bool) -> None:
    """Create a game from FILE, or update its set-up. What play has changed is left alone."""
    with _database() as database, exit_on_bad_file():
        loaded = load_game(database, file, utc_now(), update_ruleset=update_ruleset)
    click.echo(f"{'Created' if loaded.created else 'Updated'} the game {loaded.name}.")
    if loaded.ruleset_held_back:
        click.echo(
            "Its ruleset has a newer version, and the game keeps the one it has."
            " To switch, load it with --update-ruleset."
        )


@click.command()
@click.argument("game")
def export(game: str) -> None:
    """Print GAME as a game file, with every pool's current value and no secret."""
    with _database() as database:
        try:
            text = export_game(database, game, utc_now())
        except UnknownGameError as error:
            raise click.ClickException(str(error)) from error
    # As bytes, since a file must be UTF-8 whatever the terminal uses.
    click.echo(text.encode(), nl=False)


@contextmanager
def _database() -> Iterator[Database]:
    try:
        with lasting_database() as database:
            yield database
    except UNAVAILABLE as error:
        message = f"The database is unavailable: {cause_of(error)}. Nothing has changed."
        raise click.ClickException(message) from error
