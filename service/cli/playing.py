"""`turnkeeper play`."""

from pathlib import Path
from textwrap import indent

import click

from rules.files import FileError
from service import scenarios
from service.cli.reporting import BAD_FILE, FAILED, complain


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--quiet", "-q", is_flag=True, help="Print only the steps that fail.")
def play(files: tuple[Path, ...], quiet: bool) -> None:
    """Play scenario FILES and print their threads.

    Exits with 1 if an expectation fails, and with 2 if a file has a mistake.
    """
    raise SystemExit(max([_play(path, quiet) for path in files]))


def _play(path: Path, quiet: bool) -> int:
    steps = 0
    try:
        with scenarios.scratch_database() as database:
            for steps, played in enumerate(scenarios.play(path, database), start=1):
                if played.failures or not quiet:
                    _show(played)
                if played.failures:
                    complain("\n".join([*played.failures, f"{path}: failed at step {steps}."]))
                    return FAILED
    except FileError as error:
        complain(str(error))
        return BAD_FILE
    click.secho(f"{path}: passed, {steps} step{'s' * (steps != 1)}.", fg="green")
    return 0


def _show(played: scenarios.Played) -> None:
    posts = [(played.heading, played.text)] + [
        (f"Turnkeeper, privately to {to}:" if to else "Turnkeeper:", text)
        for to, text in played.messages
    ]
    for heading, text in posts:
        if heading:
            click.secho(heading, bold=True)
            click.echo(indent(f"{text.rstrip()}\n", "    ") if text else "")
