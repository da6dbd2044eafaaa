"""What the text of an action asks for."""

from contextlib import suppress
from dataclasses import replace

from rules.catalog import Entry
from rules.files.names import nearest
from rules.names import fold, listed, spoken
from rules.play.commands import everyday, helping
from rules.play.commands.everyday import Deed, Talk
from rules.play.commands.fallbacks import Intent, spell_out
from rules.play.commands.matching import Match, Words, forms_for, match, near_miss, tells_a_story
from rules.play.commands.references import DEFINITE, INVENT, Finder, Found, Miss
from rules.play.errors import MisshapenError, UnclearError
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.ruleset.forms import Slot
from rules.rulings import Command

LONGEST_COMMAND = 2000
_PRONOUNS = ("i", "he", "she", "they", "we", "it")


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
    found = _everyday(words, Finder(table, None))
    if found and found.form.action == Talk.HELP and (topic := found.values.get("text")):
        return found if _is_help_topic(table, str(topic)) else None
    is_the_rulesets = len(words.folded) > 1 and forms_for(words, table.game.ruleset.grammar)
    return None if is_the_rulesets else found


def _is_help_topic(table: Table, typed: str) -> bool:
    """`help Mira` and `help Mira up` are things that a character does."""
    someone = Finder(table, None).character(typed)
    is_verb = fold(typed) in table.game.ruleset.grammar
    is_name = isinstance(someone, Found) and (someone.whole or not is_verb)
    return not is_name and bool(helping.topics(table.game, typed))


def read_intent(actor: Sheet, text: str, label: str | None = None) -> Intent | None:
    """None for an invented action. In `Move: 3 spaces` the label is the verb."""
    words, finder = Words(text), Finder(actor.table, actor)
    if not words.folded:
        raise UnclearError("The action is empty.")
    if intent := _known(actor, text):
        return intent
    if predicate := _after_subject(actor, words):
        words = Words(text := predicate)
        if intent := _known(actor, text):
            return intent
    if label:
        with suppress(UnclearError):
            if intent := _known(actor, f"{label} {text}"):
                return intent
    meant = (
        near_miss(words, actor.game.ruleset.grammar, finder)
        or near_miss(words, everyday.WORTH_CORRECTING, finder)
        or _verb_second(actor, words)
        or _misspelt_topic(actor, words)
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
        is_misshapen = isinstance(error, MisshapenError)
        if _only_borrows_the_verb(words, finder, is_misshapen=is_misshapen):
            return None
        if is_misshapen:
            raise UnclearError(f"{error} {INVENT}") from error
        raise
    return _with_usual(actor, found) if found else _deed(words, finder)


def _only_borrows_the_verb(words: Words, finder: Finder, *, is_misshapen: bool) -> bool:
    """As `throw sand in his eyes`, `defend the door` and `check the chest` do.

    But `rest a while` may well mean `rest`, and `attack the dragon` has an unknown name.
    """
    grammar = finder.table.game.ruleset.grammar
    forms = forms_for(words, grammar)
    has_object = any(word in DEFINITE for word in words.folded[1:2])
    if is_misshapen:
        is_borrowed = has_object or all(form.slots for form in forms)
    else:
        is_borrowed = has_object and all(
            slot.type == "word" for form in forms for slot in form.slots[:1]
        )
    return is_borrowed and tells_a_story(words, grammar, finder)


def _deed(words: Words, finder: Finder) -> Match | None:
    found = _everyday(words, finder)
    return found if found and isinstance(found.form.action, Deed) else None


def _everyday(words: Words, finder: Finder) -> Match | None:
    """These are common verbs, so where the rest does not fit (play the lute) they mean nothing."""
    try:
        return match(words, everyday.GRAMMAR, finder)
    except UnclearError:
        return None


def _after_subject(actor: Sheet, words: Words) -> str | None:
    """The rest of `I attack Ogre`, `she attacks Ogre` or `Mira attacks Ogre`."""
    name = Words(actor.name).folded
    for subject in (name, ["the", *name], name[:1], *([each] for each in _PRONOUNS)):
        if words.folded[: len(subject)] == subject:
            return words.after(len(subject))
    return None


def _verb_second(actor: Sheet, words: Words) -> str | None:
    """`check str vs 60` for `str check vs 60`."""
    if len(words.folded) < 2:
        return None
    turned = Words(f"{words.folded[1]} {words.folded[0]} {words.after(2)}".rstrip())
    with suppress(UnclearError):
        found = match(turned, actor.game.ruleset.grammar, Finder(actor.table, actor))
        if found and found.form.slots and found.form.slots[0].type == "word":
            return turned.text
    return None


def _misspelt_topic(actor: Sheet, words: Words) -> str | None:
    match words.folded:
        case ["help", topic] if isinstance(Finder(actor.table, actor).character(topic), Miss):
            near = nearest(topic, actor.game.ruleset.grammar)
            return f"help {near}" if near else None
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
