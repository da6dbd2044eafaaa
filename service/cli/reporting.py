"""How the commands that read files say what went wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from rules.files import FileError

FAILED = 1
BAD_FILE = 2


def complain(message: str) -> None:
    click.secho(message, fg="red", err=True)


@contextmanager
def exit_on_bad_file() -> Iterator[None]:
    try:
        yield
    except FileError as error:
        complain(str(error))
        raise SystemExit(BAD_FILE) from error
