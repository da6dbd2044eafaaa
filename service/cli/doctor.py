"""`turnkeeper doctor`."""

import click
from sqlalchemy import select

from rules.files import suggest
from service.checkup import check_forum
from service.cli.running import lasting_database
from service.clock import utc_now
from service.retrying import retry_refused
from service.store.models.forums import Forum


@click.command()
@click.argument("forum", required=False)
@click.option("--thread", help="The thread to try, by id or address. Default: the latest linked.")
@click.option("--test-reply", is_flag=True, help="Also post a short reply in that thread.")
@click.option("--retry", is_flag=True, help="Send again the replies that the forum refused.")
def doctor(forum: str | None, thread: str | None, test_reply: bool, retry: bool) -> None:
    """Check the connection to FORUM, or to every forum, and say how to fix what fails."""
    healthy = True
    with lasting_database() as database:
        with database.read() as connection:
            forums = {
                row.name: row for row in connection.execute(select(Forum).order_by(Forum.name))
            }
        if not forums:
            raise click.ClickException("There is no forum yet. Run `turnkeeper load FILE` first.")
        if forum is not None and forum not in forums:
            hint = suggest(forum, forums) or f" The forums are {', '.join(forums)}."
            raise click.ClickException(f"There is no forum named {forum}.{hint}")
        if thread and forum is None and len(forums) > 1:
            raise click.UsageError("Name the forum that the thread is on.")
        for row in forums.values() if forum is None else [forums[forum]]:
            click.secho(f"{row.name} ({row.kind})", bold=True)
            if retry:
                with database.write() as connection:
                    count = retry_refused(connection, row.id, utc_now())
                click.echo(f"  Refused replies put back in line: {count}")
            for check in check_forum(database, row, thread, test_reply):
                mark = (
                    click.style("FAIL", fg="red") if check.fix else click.style("ok  ", fg="green")
                )
                click.echo(f"  {mark} {check.step}")
                if check.fix:
                    click.echo(f"       {check.fix}")
                    healthy = False
    if not healthy:
        raise SystemExit(1)
