"""The GM's commands, all but those that work on the queue and the ledger."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain

from rules.files import suggest
from rules.names import fold
from rules.play.commands import everyday, table_talk
from rules.play.commands.matching import Match, Words, forms_for, match, near_miss
from rules.play.commands.references import Finder, Found
from rules.play.commands.request import Request
from rules.play.errors import MisshapenError, UnclearError
from rules.play.gm import fighting, overrides, pacing, ruleset_commands
from rules.play.report import Block
from rules.play.sheets.table import Table
from rules.ruleset.forms import Slot
from rules.ruleset.grammar import Grammar, by_verb
from rules.ruleset.ruleset import Ruleset
from rules.rulings import Command, Post, Span

_MODE_WORDS = {"initiative": "strict", "block": "blocks", "side": "sides", "any": "free"}
_SLOTS = {
    **everyday.SLOTS,
    "others": Slot("others", "characters", owned=False),
    "field": Slot("field", "field"),
    "amount": Slot("amount", "amount"),
    "number": Slot("number", "number"),
    "thing": Slot("thing", "entry", owned=False),
    "mode": Slot("mode", "word", words={mode: mode for mode in pacing.MODES} | _MODE_WORDS),
}
_FIGHT = "(a/the) combat/fight/battle/encounter"
_DEED_VERBS = ("pass", "begin", "abandon")
_DECISIONS = "approve (N/all) (as TYPE), reject (N) (REASON) or undo (N)"


@dataclass(frozen=True, slots=True)
class _Verb:
    obey: Callable[[Request], None]
    usage: str
    forms: tuple[str, ...]


def read_command(table: Table, text: str) -> Match:
    words, finder, known = Words(text), Finder(table, None), _grammar(table.game.ruleset)
    try:
        if found := match(words, known, finder):
            return found
    except MisshapenError as error:
        actions = dict.fromkeys(form.action for form in forms_for(words, known))
        if usages := [_VERBS[action].usage for action in actions if action in _VERBS]:
            raise UnclearError(f"Write it as: {'; '.join(usages)}.") from error
        raise
    raise UnclearError(_not_a_command(words, known, finder))


def obey(table: Table, post: Post, command: Command, block: Block) -> None:
    found = read_command(table, command.text)
    block.title = found.title
    verb = _VERBS.get(found.form.action)
    (verb.obey if verb else ruleset_commands.obey)(Request(table, post, command, found, block))


def _not_a_command(words: Words, known: Grammar, finder: Finder) -> str:
    if meant := near_miss(words, known, finder):
        return f"Did you mean: {meant}?"
    verb = next(iter(words.folded), "")
    is_action = forms_for(words, finder.table.game.ruleset.grammar) or verb in _DEED_VERBS
    if is_action or isinstance(finder.characters(verb), Found):
        return "To act for a character, use the action tag, with its name after an equals sign."
    hint = "" if verb in known else suggest(verb, known)
    return f"That is not a GM command.{hint} For a list, give the command help."


def _help(request: Request) -> None:
    game = request.table.game
    usages = [verb.usage for verb in _VERBS.values()]
    usages += [form for action in game.rules.gm_actions.values() for form in action.forms[:1]]
    fitting = [usage for usage in usages if fold(request.text()) in usage]
    request.block.extra += [(Span(usage),) for usage in fitting or usages]


def _decide(request: Request) -> None:
    """The application rules on these. They are here so that a slip in one is recognised."""
    raise UnclearError(f"Write it as: {_DECISIONS}.")


def _verb(obey: Callable[[Request], None], usage: str, *forms: str) -> _Verb:
    return _Verb(obey, usage, forms or (usage,))


_VERBS = {
    "gm.start": _verb(
        fighting.start,
        "start combat (with NAMES)",
        f"start/begin {_FIGHT} (with/between) (NAMES)",
    ),
    "gm.end": _verb(fighting.end, "end combat", f"end/stop/finish {_FIGHT}"),
    "gm.skip all": _verb(fighting.skip_all, "skip all", "skip all/everyone/everybody (turns)"),
    "gm.skip": _verb(fighting.skip, "skip (NAMES)", "skip (NAMES) (turn)"),
    "gm.add": _verb(fighting.add, "add (NUMBER) NAME", "add TEXT"),
    "gm.remove": _verb(
        fighting.remove, "remove NAMES", "remove NAMES", f"remove NAMES from {_FIGHT}"
    ),
    "gm.damage": _verb(
        overrides.damage,
        "damage NAMES AMOUNT (POOL)",
        "damage NAMES (for/by) AMOUNT (FIELD)",
        "deal AMOUNT (damage) to NAMES",
    ),
    "gm.heal": _verb(
        overrides.heal, "heal NAMES AMOUNT (POOL)", "heal NAMES (for/by) AMOUNT (FIELD)"
    ),
    "gm.heal fully": _verb(overrides.heal_fully, "heal NAMES fully", "heal NAMES (to) fully/full"),
    "gm.set scene": _verb(overrides.set_scene, "set scene FIELD VALUE", "set scene TEXT"),
    "gm.set": _verb(overrides.set_field, "set NAMES FIELD VALUE", "set NAMES FIELD (to/=) TEXT"),
    "gm.give": _verb(
        partial(overrides.give, sign=1),
        "give NAMES (AMOUNT) THING",
        "give NAMES (AMOUNT) THING",
        "give/award NAMES AMOUNT FIELD",
        "give (AMOUNT) THING to NAMES",
        "give/award AMOUNT FIELD to NAMES",
    ),
    "gm.take": _verb(
        partial(overrides.give, sign=-1),
        "take (AMOUNT) THING from NAMES",
        "take (AMOUNT) THING from NAMES",
        "take AMOUNT FIELD from NAMES",
    ),
    "gm.distance": _verb(
        overrides.distance,
        "distance NAME NAME DISTANCE",
        "distance (from/between) NAMES (to/and) OTHERS (is/to) TEXT",
    ),
    "gm.hide": _verb(
        partial(overrides.hide, hidden=True), "hide NAMES", "hide NAMES (numbers/stats)"
    ),
    "gm.reveal": _verb(
        partial(overrides.hide, hidden=False), "reveal NAMES", "reveal/unhide NAMES (numbers/stats)"
    ),
    "gm.roll": _verb(
        overrides.secret_roll,
        "secret roll DICE (for NAME)",
        "roll TEXT",
        "secret/secretly roll TEXT",
    ),
    "gm.order": _verb(
        pacing.set_order,
        "order strict/blocks/sides/free",
        "order (by) MODE",
        "turn order (by) MODE",
        "set (turn) order (to/by) MODE",
    ),
    "gm.orders": _verb(
        pacing.give_orders,
        "orders NAMES ACTION",
        "orders (for) NAMES (TEXT)",
        "order NAMES to TEXT",
    ),
    "gm.clock": _verb(
        pacing.set_clock,
        "clock LENGTH/off/default",
        "clock/deadline TEXT",
        "turn clock TEXT",
        "set (the) (turn) clock/deadline (to) TEXT",
    ),
    "gm.away": _verb(pacing.send_away, "away NAMES until DATE", "away NAMES until/till/for TEXT"),
    "gm.back": _verb(pacing.bring_back, "back NAMES"),
    "gm.pause": _verb(partial(pacing.pause, paused=True), "pause", "pause (the) (game)"),
    "gm.resume": _verb(
        partial(pacing.pause, paused=False), "resume", "resume/unpause (the) (game)"
    ),
    "gm.sparring": _verb(
        partial(pacing.spar, sparring=True), "sparring on", "sparring (on)", "start sparring"
    ),
    "gm.end sparring": _verb(
        partial(pacing.spar, sparring=False), "sparring off", "sparring off", "end/stop sparring"
    ),
    "gm.status": _verb(table_talk.status, "status (NAMES)", "status (of/for) (NAMES)"),
    "gm.help": _verb(_help, "help (COMMAND)", "help (TEXT)"),
    "gm.decide": _verb(_decide, _DECISIONS, "approve/reject/undo (NUMBER)", "approve all"),
}


@lru_cache(maxsize=64)
def _grammar(ruleset: Ruleset) -> Grammar:
    """A ruleset's own commands come first, so that it can give `give ... xp` a meaning."""
    built_in = everyday.forms({name: verb.forms for name, verb in _VERBS.items()}, _SLOTS)
    return by_verb(chain(*ruleset_commands.grammar(ruleset).values(), built_in))
