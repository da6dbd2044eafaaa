"""`turnkeeper reset-password`."""

import click

from rules.files import suggest
from service.accounts.admissions import reset_path
from service.accounts.users import all_users, user_named
from service.cli.running import lasting_database
from service.clock import utc_now
from service.links import PUBLIC_ADDRESS


@click.command()
@click.argument("name", required=False)
@click.option("--port", envvar="PORT", default=8000, hidden=True)
def reset_password(name: str | None, port: int) -> None:
    """Print a link at which NAME, or else the operator, can choose a new password."""
    with lasting_database() as database, database.write() as connection:
        users = all_users(connection)
        if not users:
            raise click.ClickException(
                "Nobody has an account yet. `turnkeeper serve` prints a link that makes the first."
            )
        user = user_named(connection, name) if name else users[0]
        if user is None:
            names = [each.name for each in users]
            hint = suggest(str(name), names) or f" The accounts are {', '.join(names)}."
            raise click.ClickException(f"There is no account named {name}.{hint}")
        site = connection.scalar(PUBLIC_ADDRESS) or f"http://127.0.0.1:{port}"
        path = reset_path(connection, user, utc_now())
    click.echo(f"{user.name} can choose a new password here, once, within a day:\n{site}{path}")
