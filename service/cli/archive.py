"""`turnkeeper verify`, `turnkeeper backup` and `turnkeeper restore`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy import select

from service.archive import long_read
from service.archive.backups import back_up, restore_from
from service.archive.files import BackupError, Contents
from service.archive.verifying import differences
from service.cli.reporting import FAILED
from service.cli.running import available_database, place_of
from service.games import UnknownGameError, game_named
from service.store.models.games import EntryRow, GameRow


@click.command()
@click.argument("game", required=False)
def verify(game: str | None) -> None:
    """Rebuild GAME, or every game, from its ledger, and report any difference."""
    agreed = True
    with available_database() as database, long_read(database) as connection:
        everything = select(GameRow.id, GameRow.name, GameRow.last_entry).order_by(GameRow.name)
        try:
            games = [game_named(connection, game)] if game else connection.execute(everything).all()
        except UnknownGameError as error:
            raise click.ClickException(str(error)) from error
        if not games:
            click.echo(f"There is no game in the {place_of(database)}.")
        for each in games:
            found = 0
            for difference in differences(connection, each.id):
                click.echo(f"{each.name}: {difference}")
                found += 1
            click.echo(f"{each.name}: differences {found:,}, ledger entries {each.last_entry:,}.")
            agreed &= not found
    if not agreed:
        raise SystemExit(FAILED)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the whole database to FILE. The service may keep running."""
    with available_database(migrated=False) as database, _explaining(f"write {file}"):
        contents = back_up(database, file)
    click.echo(
        f"Wrote {file} from the {place_of(database)}: {_summary(contents)}."
        " It holds secrets, so keep it private."
    )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from the backup in FILE."""
    with available_database(migrated=False) as database, _explaining(f"read {file}"):
        contents = restore_from(file, database)
    click.echo(f"Restored {file} to the {place_of(database)}: {_summary(contents)}.")


@contextmanager
def _explaining(deed: str) -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        raise click.ClickException(f"{error} Nothing was changed.") from error
    except OSError as error:
        message = f"Can't {deed}: {error.strerror}. Nothing was changed."
        raise click.ClickException(message) from error


def _summary(contents: Contents) -> str:
    games, entries = (contents.rows_in(model.__tablename__) for model in (GameRow, EntryRow))
    return f"games {games:,}, ledger entries {entries:,}"
