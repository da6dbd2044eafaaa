"""What the text of an action asks for."""

from rules.play.commands import table_talk
from rules.play.commands.actions import Intent, read_action
from rules.play.commands.matching import Match, Words, match, near_miss
from rules.play.commands.references import Finder
from rules.play.errors import UnclearError
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Command

LONGEST_COMMAND = 2000
INVENT = "To ask the GM for something else, start with another word, such as try."


def is_action(table: Table, command: Command) -> bool:
    """Whether it is something that a character does."""
    if command.kind != "action" or len(command.text) > LONGEST_COMMAND:
        return False
    try:
        return not read_talk(table, command.text)
    except UnclearError:
        return False


def read_talk(table: Table, text: str) -> Match | None:
    """`status`, `help` and the like, which need no character. A ruleset's own verbs come first."""
    words = Words(text)
    verb = next(iter(words.folded), "")
    if verb == "status":
        return match(words, table_talk.grammar(table.game.ruleset), Finder(table, None))
    if verb in table.game.ruleset.grammar and len(words.folded) > 1 and verb != "away":
        return None
    found = _everyday(table, words, None)
    return found if found and table_talk.is_talk(found) else None


def read_intent(actor: Sheet, text: str) -> Intent | None:
    """None for an invented action."""
    table, words = actor.table, Words(text)
    if not words.folded:
        raise UnclearError("The action is empty.")
    grammar = table_talk.grammar(table.game.ruleset)
    try:
        if intent := read_action(actor, text, grammar):
            return intent
    except UnclearError as error:
        if found := _everyday(table, words, actor):
            return Intent(found)
        hint = f" {INVENT}" if str(error).startswith("Write it as") else ""
        raise UnclearError(f"{error}{hint}") from error
    if found := _everyday(table, words, actor):
        return Intent(found)
    finder = Finder(table, actor)
    if meant := near_miss(words, grammar, finder) or near_miss(
        words, table_talk.HELP_GRAMMAR, finder
    ):
        raise UnclearError(f"Did you mean: {meant}? {INVENT}")
    return None


def _everyday(table: Table, words: Words, actor: Sheet | None) -> Match | None:
    try:
        found = match(words, table_talk.EVERYDAY_GRAMMAR, Finder(table, actor))
    except UnclearError:
        return None
    if found and found.form.action == "own.help" and (topic := found.values.get("text")):
        # "Help Mira up" is something that a character does.
        return found if table_talk.help_topics(table.game, str(topic)) else None
    if found and found.form.action == "own.orders" and words.folded[0] != "orders":
        return None
    return found
