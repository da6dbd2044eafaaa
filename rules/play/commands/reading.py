"""What the text of an action asks for."""

from contextlib import suppress
from dataclasses import replace

from rules.catalog import Entry
from rules.files.names import nearest
from rules.names import fold, listed, spoken
from rules.play.commands import everyday, helping
from rules.play.commands.everyday import Deed, Talk
from rules.play.commands.fallbacks import Intent, spell_out
from rules.play.commands.matching import Match, Words, forms_for, match, near_miss
from rules.play.commands.references import Finder
from rules.play.errors import MisshapenError, UnclearError
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.ruleset.forms import Slot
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
    forms = forms_for(words, everyday.GRAMMAR)
    if not any(isinstance(form.action, Talk) for form in forms):
        return None
    if words.folded[0] == "status":
        return match(words, everyday.GRAMMAR, Finder(table, None))
    if len(words.folded) > 1 and forms_for(words, table.game.ruleset.grammar):
        return None
    found = _everyday(words, Finder(table, None))
    if found and found.form.action == Talk.HELP and (topic := found.values.get("text")):
        # "Help Mira up" is something that a character does.
        return found if helping.topics(table.game, str(topic)) else None
    return found


def read_intent(actor: Sheet, text: str, label: str | None = None) -> Intent | None:
    """None for an invented action. In `Move: 3 spaces` the label is the verb."""
    words, finder = Words(text), Finder(actor.table, actor)
    if not words.folded:
        raise UnclearError("The action is empty.")
    if intent := _known(actor, text) or _after_subject(actor, words):
        return intent
    if label:
        with suppress(UnclearError):
            if intent := _known(actor, f"{label} {text}"):
                return intent
    meant = (
        near_miss(words, actor.game.ruleset.grammar, finder)
        or near_miss(words, everyday.WORTH_CORRECTING, finder)
        or _misspelt_activity(actor, words)
    )
    if meant:
        raise UnclearError(f"Did you mean: {meant}? {INVENT}")
    return None


def _known(actor: Sheet, text: str) -> Intent | None:
    finder, game = Finder(actor.table, actor), actor.game
    if (entry := game.catalog.get(fold(text))) and entry.activity:
        text = f"begin {text}"
    grammar = {"pass": everyday.GRAMMAR["pass"], **game.ruleset.grammar}
    options = [_one(actor, Words(each)) for each in spell_out(text, grammar, finder)]
    return Intent(tuple(filter(None, options))) if all(options) else None


def _one(actor: Sheet, words: Words) -> Match | None:
    finder = Finder(actor.table, actor)
    try:
        found = match(words, actor.game.ruleset.grammar, finder)
    except UnclearError as error:
        if deed := _deed(words, finder):
            return deed
        if isinstance(error, MisshapenError):
            raise UnclearError(f"{error} {INVENT}") from error
        raise
    return _with_usual(actor, found) if found else _deed(words, finder)


def _deed(words: Words, finder: Finder) -> Match | None:
    found = _everyday(words, finder)
    return found if found and isinstance(found.form.action, Deed) else None


def _everyday(words: Words, finder: Finder) -> Match | None:
    """These are common verbs, so where the rest does not fit (play the lute) they mean nothing."""
    try:
        return match(words, everyday.GRAMMAR, finder)
    except UnclearError:
        return None


def _after_subject(actor: Sheet, words: Words) -> Intent | None:
    """`I attack Ogre` and `Mira attacks Ogre`, where all of the rest is understood."""
    name = fold(actor.name).split()
    for subject in (["i"], name, name[:1]):
        if words.folded[: len(subject)] == subject:
            with suppress(UnclearError):
                return _known(actor, words.after(len(subject)))
    return None


def _misspelt_activity(actor: Sheet, words: Words) -> str | None:
    forms = forms_for(words, everyday.GRAMMAR)
    if not any(form.action in (Deed.BEGIN, Deed.ABANDON) for form in forms):
        return None
    near = nearest(words.after(1), (entry.name for entry in actor.game.activities.values()))
    return f"{words.folded[0]} {near}" if near else None


def _with_usual(actor: Sheet, found: Match) -> Match:
    for slot in found.form.omitted:
        if slot.usual and (entry := _usual(actor, slot)):
            values = {**found.values, slot.name: entry}
            found = replace(found, values=values, title=f"{found.title} with {entry.name}")
    return found


def _usual(actor: Sheet, slot: Slot) -> Entry | None:
    wielded, owned = (
        [entry for entry in dict.fromkeys(actor.entries(place)) if entry.kind in slot.kinds]
        for place in ("wielding", "has")
    )
    if not wielded and len(owned) > 1:
        names = listed((entry.name for entry in owned), "or")
        raise UnclearError(f"Say which {spoken(slot.name)}: {names}.")
    return next(iter(wielded or owned), None)
