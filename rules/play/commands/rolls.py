"""Plain rolls, which cost and change nothing."""

import re
from collections.abc import Sequence

from rules.files import suggest
from rules.formulas import Formula, FormulaError, Run, Scope, Value, parse, show
from rules.names import CLOSING_PUNCTUATION
from rules.play.commands.actors import usual_characters
from rules.play.effects.act import HIDDEN
from rules.play.errors import RefusalError, UnclearError
from rules.play.report import Block, Outcome, masked
from rules.play.sheets.table import Table
from rules.rulings import Command, Post

_CLOSING = CLOSING_PUNCTUATION.replace("!", "")  # That one makes dice explode.
_DICE = re.compile(r"(?<![^\W\d])\d{0,9}d[\d%]", re.IGNORECASE)
_PURPOSE = re.compile(r" (?:for|to) (?=[^\W\d])", re.IGNORECASE)
_LABEL_FIRST = re.compile(r"([\w ]++):")
_ARITHMETIC = re.compile(r"[+*/<>=]|[-−](?![^\W\d])| [-−]")
_ONLY_WORDS = re.compile(r" \(?[^\W\d]{2}(?:[^\W\d]|[ '’)-])*+")
_HOW_TO_LABEL = 'To say what a roll is for, use "for", as in: 2d6 for damage.'
_USES_A_SECRET = "That roll depends on a hidden number."


class _NoCharacter:
    def read(self, name: str, run: Run) -> Value:
        raise FormulaError(f"{name} is on a sheet. Label the roll with the name of its character.")

    def call(self, name: str, arguments: Sequence[Value], run: Run) -> Value:
        return self.read(name, run)


def roll(table: Table, post: Post, command: Command, block: Block) -> None:
    run = table.run("post", post.id, command.slot)
    try:
        _check_order(command)
        text, purpose = _split_purpose(formula_in(command.text))
        formula = _parse(text)
        _check_names(table, formula)
        working = formula.explain(_scope(table, post, command.argument or purpose), run)
    except FormulaError as error:
        raise RefusalError(_USES_A_SECRET if run.secret else str(error)) from error
    # Otherwise a player could probe for a hidden number, with a roll that fails on one value.
    if working.secret and not post.by_gm:
        raise RefusalError(_USES_A_SECRET)
    total = show(working.value)
    block.outcomes.append(Outcome(masked(HIDDEN if working.secret else total, total)))
    block.details.append(masked(working.render(), working.render(reveal=True)))


def formula_in(text: str) -> str:
    return text.rstrip(_CLOSING)


def _split_purpose(text: str) -> tuple[str, str | None]:
    """The label in `Damage: 2d6` or `2d6 for damage`. In brackets, `for` is the formula's."""
    if (named := _LABEL_FIRST.match(text)) and not _DICE.search(named[1]):
        return text[named.end() :], named[1].strip()
    for word in _PURPOSE.finditer(text):
        dice, purpose = text[: word.start()], text[word.end() :]
        is_enclosed = sum(map(dice.count, "([")) > sum(map(dice.count, ")]"))
        if is_enclosed or not _DICE.search(dice):
            continue
        if _DICE.search(purpose) or _ARITHMETIC.search(purpose):
            raise UnclearError("Put all of the dice and sums first, as in: 2d6 + 3 for damage.")
        return dice, purpose
    return text, None


def _parse(text: str) -> Formula:
    """Words after the dice could be a label, or a wish such as `twice`, so neither is assumed."""
    try:
        return parse(text)
    except FormulaError as error:
        if error.position and _ONLY_WORDS.fullmatch(text, error.position - 1):
            raise FormulaError(f"{error} {_HOW_TO_LABEL}") from error
        raise


def _check_order(command: Command) -> None:
    """Some boards' own tags take the dice as the argument, and a label between them."""
    if _DICE.match(command.argument or "") and not _DICE.search(command.text):
        raise UnclearError("The dice go between the tags, and the label after the equals sign.")


def _check_names(table: Table, formula: Formula) -> None:
    """A misspelt stat makes the post unclear, so that mending it rolls for the first time."""
    ruleset = table.game.ruleset
    known = ruleset.readable | {*ruleset.tables}
    for each in formula.references:
        if not each.bound and each.name not in known:
            raise UnclearError(f"Nothing is called {each.name}.{suggest(each.name, known)}")
    own = {*table.game.fields, *ruleset.tables}
    if any(each.name not in own or each.fields for each in formula.references):
        raise RefusalError("A roll may name only your own character's stats.")


def _scope(table: Table, post: Post, label: str | None) -> Scope:
    """A label that is the name of one of the poster's characters says whose stats are meant."""
    named = table.state.cast.named(label or "")
    if named and (post.by_gm or named.player == post.author):
        return table.sheet(named.id)
    mine = usual_characters(table, post.author)
    return mine[0] if len(mine) == 1 else _NoCharacter()
