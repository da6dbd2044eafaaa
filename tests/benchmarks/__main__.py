"""`python -m tests.benchmarks`. It needs uv, to give the peers an environment of their own."""

import os
import platform
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import click

from tests.benchmarks import commands, libraries, pages, posts, rulesets, timers
from tests.benchmarks.bench import Bench
from tests.benchmarks.rows import HEADING

PARTS = {
    "intake": posts.intake,
    "sustained": posts.sustained,
    "latency": posts.latency,
    "postgresql": posts.postgresql,
    "restart": posts.restart,
    "dice": libraries.dice,
    "reading": libraries.reading,
    "age": posts.age,
    "timers": timers.timers,
    "memory": posts.memory,
    "rulesets": rulesets.rulesets,
    "crowds": rulesets.crowds,
    "pages": pages.pages,
    "commands": commands.commands,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--posts",
    "earlier_posts",
    type=click.IntRange(1000, 1_000_000),
    default=100_000,
    show_default=True,
    help="How many posts the old game is given. Playing them takes most of the run.",
)
def main(parts, earlier_posts):
    """Measure Turnkeeper beside its peers, and print a Markdown table. With no PARTS, run all."""
    began = monotonic()
    click.echo(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    click.echo(HEADING)
    with TemporaryDirectory() as folder, ExitStack() as stack:
        bench = Bench(Path(folder), stack, earlier_posts)
        for part in parts or PARTS:
            for row in PARTS[part](bench):
                click.echo(row)
    click.echo(f"\nThe run took {monotonic() - began:.0f} s.")


main()
