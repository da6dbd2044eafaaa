"""The commands that every player has in every game, beside the ruleset's own."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from rules.ruleset.forms import Form, Slot, expand
from rules.ruleset.grammar import by_verb
from rules.ruleset.vocabulary import ACTIVITY


class Deed(StrEnum):
    """Something that a character does."""

    PASS = "own.pass"
    BEGIN = "own.begin"
    ABANDON = "own.abandon"
    JOIN = "own.join"
    LEAVE = "own.leave"


class Talk(StrEnum):
    """Something that a player says to the referee. It costs nothing, and needs no turn."""

    STATUS = "own.status"
    HELP = "own.help"
    ORDERS = "own.orders"
    NO_ORDERS = "own.no orders"
    AWAY = "own.away"
    BACK = "own.back"
    PLAY = "own.play"


SLOTS = {
    "name": Slot("name", "character", owned=False),
    "names": Slot("names", "characters", owned=False),
    "text": Slot("text", "text"),
    "activity": Slot("activity", "entry", (ACTIVITY,), owned=False),
}
_TURN = "(my/his/her/their/the/this) turn"
_FIGHT = "(the) fight/combat/battle"
_UNTIL = "away (until/till/til/for) (TEXT)"
_WRITTEN: dict[str, list[str]] = {
    Deed.PASS: ["pass", f"pass/skip/end {_TURN}"],
    Deed.BEGIN: ["begin/start ACTIVITY"],
    Deed.ABANDON: ["abandon/stop ACTIVITY", "abandon"],
    Deed.JOIN: [f"join {_FIGHT}"],
    Deed.LEAVE: [f"leave/flee (from) {_FIGHT}"],
    Talk.STATUS: ["status (of/for) (NAMES)"],
    Talk.HELP: ["help (TEXT)", "help me/please"],
    Talk.ORDERS: ["orders (TEXT)", "standing/set orders (TEXT)"],
    Talk.NO_ORDERS: ["cancel/clear/no (my) (standing) orders"],
    Talk.AWAY: [_UNTIL, f"i'm {_UNTIL}", f"i am {_UNTIL}"],
    Talk.BACK: ["back", "i'm back", "i am back"],
    Talk.PLAY: ["play (as) NAME"],
}


def forms(written: Mapping[str, Sequence[str]], slots: Mapping[str, Slot]) -> Iterator[Form]:
    for name, ways in written.items():
        for way in ways:
            yield from expand(name, way, slots.__getitem__)


GRAMMAR = by_verb(forms(_WRITTEN, SLOTS))
# The others are common words, or too like them, for a near miss to mean much.
WORTH_CORRECTING = {verb: GRAMMAR[verb] for verb in ("pass", "status", "help")}
