"""What `help` says."""

from collections.abc import Iterable, Iterator

from rules.catalog import Entry
from rules.game import Game
from rules.names import fitting, fold, listed, spoken
from rules.ruleset.forms import Form, simplest
from rules.ruleset.vocabulary import BESTIARY
from rules.rulings import Line, Span

_EVERYDAY = {
    "pass": "Ends your turn.",
    "ACTION else ACTION": "A fallback, for a target that has fallen or a choice that is refused.",
    "join the fight": "Asks the GM to let you in.",
    "leave the fight": "Asks the GM to let you get away.",
    "status (NAME)": "Pools, conditions and timers.",
    "orders ACTION": "What to do if you miss a turn, such as: orders attack nearest.",
    "away until DATE": "Until then your turns follow your orders, or pass. To end it early: back.",
    "play NAME": "Which of your characters acts in this thread.",
}


def overview(game: Game) -> Iterator[Line]:
    for name, action in game.rules.actions.items():
        yield entry(simplest(action.forms[0]) if action.forms else spoken(name), action.about)
    if game.activities:
        names = listed((each.name for each in game.activities.values()), "or")
        yield entry("begin ACTIVITY", f"Downtime: {names}. To give it up: abandon.")
    verbs = ", ".join(_EVERYDAY)
    yield (Span(f"Also: {verbs}, help VERB. Anything else goes to the GM."),)


def topics(game: Game, typed: str) -> list[Line]:
    """All that is known of the actions, everyday commands and entries that fit the words."""
    known: list[tuple[str, Line]] = []
    for name, action in game.rules.actions.items():
        about = " ".join(filter(None, (action.about, *_choices(game.ruleset.forms[name]))))
        line = entry("; ".join(action.forms) or spoken(name), about)
        verbs = {fold(name), *(form.lead[0] for form in game.ruleset.forms[name])}
        known += [(verb, line) for verb in verbs]
    known += [(_keyword(usage), entry(usage, about)) for usage, about in _EVERYDAY.items()]
    for each in game.activities.values():
        known += [(word, _activity(each)) for word in (fold(each.name), "begin downtime")]
    return list(dict.fromkeys(fitting(fold(typed), known))) or list(_thing(game, typed))


def entry(usage: str, about: str) -> Line:
    return Span(usage, bold=True), Span(f" - {about}" if about else "")


def _keyword(usage: str) -> str:
    return next(word for word in usage.split() if word.islower())


def _choices(forms: Iterable[Form]) -> Iterator[str]:
    for slot in dict.fromkeys(slot for form in forms for slot in form.slots if slot.words):
        words = listed(map(spoken, dict.fromkeys(slot.words.values())), "or")
        yield f"{slot.name.upper()} is {words}."


def _thing(game: Game, name: str) -> Iterator[Line]:
    """How to use an entry. Its figures may be a hidden character's, so they are left out."""
    if (thing := game.catalog.get(fold(name))) and thing.kind != BESTIARY:
        usages = game.ruleset.usages(thing.kind)
        how = f"Write: {listed(usages, 'or')}." if usages else ""
        yield entry(thing.name, f"{thing.values['about']} {how}".strip())


def _activity(each: Entry) -> Line:
    terms = []
    if activity := each.activity:
        terms.append(activity.lasts.text)
        terms += [f"{cost.text} {spoken(name)}" for name, cost in activity.cost.items()]
        terms += [f"a post of {activity.words} words"] if activity.words else []
        terms += ["the GM's approval"] if activity.approval else []
    return entry(f"begin {each.name}", f"{each.values['about']} It takes {listed(terms)}.".strip())
