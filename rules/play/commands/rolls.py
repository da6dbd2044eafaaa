"""Plain rolls, which cost and change nothing."""

from collections.abc import Sequence

from rules.files import suggest
from rules.formulas import FormulaError, Run, Scope, Value, parse, show
from rules.names import CLOSING_PUNCTUATION
from rules.play.commands.actors import own_characters
from rules.play.errors import RefusalError, UnclearError
from rules.play.report import Block, Outcome, masked
from rules.play.sheets.table import Table
from rules.rulings import Command, Post, Span


class _NoCharacter:
    def read(self, name: str, run: Run) -> Value:
        raise FormulaError(f"{name} is on a sheet, and this roll is by no one character.")

    def call(self, name: str, arguments: Sequence[Value], run: Run) -> Value:
        return self.read(name, run)


def check_roll(table: Table, text: str) -> None:
    """A misspelt stat makes the post unclear, so that mending it rolls for the first time."""
    try:
        references = parse(text.rstrip(CLOSING_PUNCTUATION.replace("!", ""))).references
    except FormulaError:
        return
    known = table.game.ruleset.readable | {*table.game.ruleset.tables}
    for reference in references:
        if not reference.bound and reference.name not in known:
            raise UnclearError(
                f"Nothing is called {reference.name}.{suggest(reference.name, known)}"
            )


def roll(table: Table, post: Post, command: Command, text: str, block: Block) -> None:
    check_roll(table, text)
    anywhere = (each.id for each in table.state.cast.of_player(post.author))
    mine = own_characters(table, post.author) or table.sheets(anywhere)
    scope: Scope = mine[0] if len(mine) == 1 else _NoCharacter()
    try:
        formula = parse(text.rstrip(CLOSING_PUNCTUATION.replace("!", "")))
        # Reaching into other sheets would let a player probe for hidden numbers.
        if any(
            each.name not in (*table.game.fields, *table.game.ruleset.tables) or each.fields
            for each in formula.references
        ):
            raise RefusalError("A roll may name only your own character's stats.")
        working = formula.explain(scope, table.run("post", post.id, command.slot))
    except FormulaError as error:
        raise RefusalError(str(error)) from error
    total = show(working.value)
    block.outcomes.append(Outcome(masked("?" if working.secret else total, total)))
    block.details.append(
        Span(working.render(), secret=working.render(reveal=True) if working.secret else None)
    )
