"""`turnkeeper load` and `turnkeeper export`."""

from pathlib import Path

import click

from service.cli.reporting import exit_on_bad_file
from service.cli.running import available_database
from service.clock import utc_now
from service.games import UnknownGameError, export_game, load_game
from service.linking import read_new_threads


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--update-ruleset",
    is_flag=True,
    help="Take the changes that an upgrade made to the built-in ruleset that the game uses.",
)
def load(file: Path, update_ruleset: bool) -> None:
    """Create a game from FILE, or update its set-up. What play has changed is left alone."""
    with available_database() as database, exit_on_bad_file():
        loaded = load_game(database, file, utc_now(), update_ruleset=update_ruleset)
        unread = read_new_threads(database, loaded.game_id)
    click.echo(f"{'Created' if loaded.created else 'Updated'} the game {loaded.name}.")
    if loaded.ruleset_held_back:
        click.echo(
            "Its ruleset has a newer version, and the game keeps the one it has."
            " To switch, load it with --update-ruleset."
        )
    for thread in unread:
        click.echo(
            f"Thread {thread} has not been read yet. Until it is, its last poster should not post"
            " again: the forum would add that to a post from before the game, and it would not act."
        )


@click.command()
@click.argument("game")
def export(game: str) -> None:
    """Print GAME as a game file, with every pool's current value and no secret."""
    with available_database() as database:
        try:
            text = export_game(database, game, utc_now())
        except UnknownGameError as error:
            raise click.ClickException(str(error)) from error
    # As bytes, since a file must be UTF-8 whatever the terminal uses.
    click.echo(text.encode(), nl=False)
