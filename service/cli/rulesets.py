"""The commands for writing a ruleset."""

import json
from pathlib import Path

import click

import rules
from rules.files import FileError, InvalidError, Source
from service.cli.reporting import FAILED, complain, exit_on_bad_file

_SCHEMA_FILE = "ruleset.schema.json"


@click.command()
@click.argument("ruleset")
def check(ruleset: str) -> None:
    """Validate RULESET, a file or a built-in's name, and run its examples.

    Exits with 1 if an example fails, and with 2 if the file has a mistake.
    """
    loaded = _load(ruleset)
    if failures := rules.run_examples(loaded):
        is_file = Path(ruleset).is_file()
        complain(str(Source.read(ruleset).explain(failures) if is_file else InvalidError(failures)))
        raise SystemExit(FAILED)
    count = loaded.example_count
    examples = f"{count} example{'s' * (count != 1)} passed" if count else "it has no examples"
    click.secho(f"{loaded.name} is valid, and {examples}.", fg="green")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="ruleset.yaml")
@click.option("--from", "built_in", type=click.Choice(rules.BUILT_IN), help="Copy a built-in.")
def new_ruleset(file: Path, built_in: str | None) -> None:
    """Start a ruleset in FILE (ruleset.yaml), from a small template or a built-in.

    The schema that gives editors completion is written beside it.
    """
    pointer = f"# yaml-language-server: $schema={_SCHEMA_FILE}\n"
    try:
        with file.open("x", encoding="utf-8") as new:
            new.write(pointer + rules.starting_text(built_in))
        file.with_name(_SCHEMA_FILE).write_text(_schema(), encoding="utf-8")
    except OSError as error:
        raise click.ClickException(
            f"{error.filename} was not written: {error.strerror}."
        ) from error
    click.echo(f"Wrote {file}. After each change, run: turnkeeper check {file}")


@click.command()
@click.argument("ruleset")
def reference(ruleset: str) -> None:
    """Print RULESET's reference page, in Markdown."""
    click.echo(rules.reference(_load(ruleset)), nl=False)


@click.command()
def schema() -> None:
    """Print the JSON Schema of a ruleset file."""
    click.echo(_schema(), nl=False)


def _schema() -> str:
    return json.dumps(rules.json_schema(), indent=1) + "\n"


def _load(ruleset: str) -> rules.Ruleset:
    with exit_on_bad_file():
        try:
            return rules.load_ruleset(ruleset, Path())
        except InvalidError as error:
            raise FileError("\n".join(problem.message for problem in error.problems)) from error
