"""`turnkeeper check`."""

from pathlib import Path

import click

from rules import load_ruleset, run_examples
from rules.files import FileError, InvalidError, Source
from service.cli.reporting import FAILED, complain, exit_on_bad_file


@click.command()
@click.argument("ruleset")
def check(ruleset: str) -> None:
    """Validate RULESET, a file or a built-in's name, and run its examples.

    Exits with 1 if an example fails, and with 2 if the file has a mistake.
    """
    with exit_on_bad_file():
        try:
            loaded = load_ruleset(ruleset, Path())
        except InvalidError as error:
            raise FileError("\n".join(problem.message for problem in error.problems)) from error
        failures = run_examples(loaded)
    if failures:
        is_file = Path(ruleset).is_file()
        complain(str(Source.read(ruleset).explain(failures) if is_file else InvalidError(failures)))
        raise SystemExit(FAILED)
    count = loaded.example_count
    examples = f"{count} example{'s' * (count != 1)} passed" if count else "it has no examples"
    click.secho(f"{loaded.name} is valid, and {examples}.", fg="green")
