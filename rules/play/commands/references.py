"""What the words in one slot of a command refer to: a character, a thing, a number."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.cast import Member
from rules.catalog import Entry
from rules.files import key, suggest
from rules.formulas import FormulaError, Value, parse
from rules.names import CLOSING_PUNCTUATION, fitting, fold, listed, spoken
from rules.play import keys
from rules.play.commands import groups
from rules.play.sheets.presence import MOST_COMBATANTS
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.ruleset.fields import find_field
from rules.ruleset.forms import Slot

INVENT = "To ask the GM for something else, start with another word, such as try."

_ONESELF = ("me", "self", "myself", "herself", "himself", "itself", "themself", "themselves")
DEFINITE = ("the", "my", "his", "her", "their", "its")
_DETERMINERS = (*DEFINITE, "a", "an")
SMALL_WORDS = (*_ONESELF, *_DETERMINERS)
_DETERMINER = re.compile(rf"^(?:{'|'.join(_DETERMINERS)}) ")
_AIM = re.compile("(?:at )+")
_GAP = re.compile(r"(?<!\d)[ .]+|[ .]+(?!\d)")
_NUMBER = re.compile(r"(?:dc ?)?([-+]?) ?(\d{1,9}|\d{1,3}(?:,\d{3}){1,2}) ?%?")
_BETWEEN_NAMES = re.compile(
    r"\s*(?:,\s*and\b|[,;&]|\band\b|\b(?:vs|versus|against)\b\.?)\s*", re.IGNORECASE
)
_OWNER = re.compile(r"['’]s$")
_MOST_CHOICES_SHOWN = 8
_TOO_MANY = f"A group can have {MOST_COMBATANTS} characters at most. Name fewer."
_MOST_NAMES_ECHOED = 30


@dataclass(frozen=True, slots=True)
class Found:
    value: Value
    text: str
    whole: bool = True


@dataclass(frozen=True, slots=True)
class Miss:
    explain: Callable[[], str]
    """Called only for the likeliest reading, as suggestions are slow to find."""
    ambiguous: bool = False


class Finder:
    """Looks names up from one character's point of view, or the GM's."""

    def __init__(self, table: Table, actor: Sheet | None) -> None:
        self.table = table
        self.actor = actor

    def names(self) -> list[str]:
        """Those of everyone here, and of what the character has, folded."""
        things = (fold(entry.name) for entry in self._owned())
        return [*self.table.state.cast.by_name(self.table.scene), *things]

    def find(self, slot: Slot, typed: str) -> Found | Miss:
        match slot.type:
            case "character":
                return self.character(typed, anywhere=not slot.owned)
            case "characters":
                return self.characters(typed, anywhere=not slot.owned)
            case "entry":
                return self.entry(typed, slot.kinds)
            case "word":
                return self._word(typed, slot.words)
            case "number" | "difficulty":
                return _number(typed, signed=slot.signed)
            case "amount":
                return amount_in(typed)
            case "field":
                return self._field(typed)
        return Found(text := typed.strip(CLOSING_PUNCTUATION), text, whole=False)

    def character(self, typed: str, *, anywhere: bool = False) -> Found | Miss:
        if found := self._by_whole_name(typed, anywhere=anywhere):
            return found
        name, cast = fold(typed).lstrip("@"), self.table.state.cast
        if self.actor and name in _ONESELF:
            return Found(self.actor, self.actor.name)
        if self.actor and groups.is_pick(name):
            # With no enemy left it finds nobody, and the action is refused.
            enemy = groups.pick(self.actor, name)
            return Found(enemy, enemy.name if enemy else name)
        fits = _fitting(name, cast.by_name(self.table.scene))
        if not fits and anywhere:
            fits = _fitting(name, cast.by_name())
        if len(fits) == 1:
            return Found(self.table.sheet(fits[0].id), fits[0].name, whole=False)
        if not fits and (aim := _AIM.match(name)):
            aimed = self.character(name[aim.end() :], anywhere=anywhere)
            return replace(aimed, whole=False) if isinstance(aimed, Found) else aimed
        return _ambiguous(typed, fits) if fits else Miss(lambda: self._nobody(typed))

    def characters(self, typed: str, *, anywhere: bool = False) -> Found | Miss:
        """Several names, or a group: `Goblins`, `Goblin 1-3`, `all enemies`."""
        whole = self._one_or_group(typed, anywhere=anywhere)
        names = _separate(typed) if isinstance(whole, Miss) else []
        parts = (self._one_or_group(name, anywhere=anywhere) for name in dict.fromkeys(names))
        sheets: dict[Sheet, None] = {}
        is_whole = True
        for part in parts if len(names) > 1 else [whole]:
            if isinstance(part, Miss):
                return part
            sheets |= dict.fromkeys(sheets_in(part.value))
            is_whole &= part.whole
        is_few = 0 < len(sheets) <= _MOST_NAMES_ECHOED
        text = listed(sheet.name for sheet in sheets) if is_few else typed
        return Found(tuple(sheets), text, is_whole)

    def entry(self, typed: str, kinds: tuple[str, ...] = ()) -> Found | Miss:
        catalog, name = self.table.game.catalog, fold(typed)
        if name not in catalog:
            name = _DETERMINER.sub("", name)
            name = next((each for each in (name, *groups.singulars(name)) if each in catalog), name)
        if (entry := catalog.get(name)) and (not kinds or entry.kind in kinds):
            return Found(entry, entry.name)
        fits = _fitting(name, _by_name(self._owned(), kinds))
        # What names a thing of another kind is not taken for something that the character lacks.
        misplaced = entry or next(iter(_fitting(name, _by_name(self._owned()))), None)
        if not fits and not misplaced:
            fits = _fitting(name, _by_name(catalog.values(), kinds))
        if len(fits) == 1:
            return Found(fits[0], fits[0].name, whole=False)
        if fits:
            return _ambiguous(typed, fits)
        return Miss(
            lambda: self._misplaced(misplaced) if misplaced else self._nothing(typed, kinds)
        )

    def _owned(self) -> Sequence[Entry]:
        return self.actor.entries("has") if self.actor else ()

    def _by_whole_name(self, typed: str, *, anywhere: bool) -> Found | None:
        cast = self.table.state.cast
        for name in _spellings(typed):
            member = cast.by_name(self.table.scene).get(name)
            if member := member or (cast.named(name) if anywhere else None):
                return Found(self.table.sheet(member.id), member.name)
            if anywhere and (draft := self.table.sheet(keys.DRAFTS + name)).exists:
                return Found(draft, draft.name)
        return None

    def _one_or_group(self, typed: str, *, anywhere: bool) -> Found | Miss:
        if found := self._by_whole_name(typed, anywhere=anywhere):
            return found
        group = groups.group(self.table, self.actor, fold(typed))
        if group is None:
            return self.character(typed, anywhere=anywhere)
        return Miss(lambda: _TOO_MANY) if len(group) > MOST_COMBATANTS else Found((*group,), typed)

    def _field(self, typed: str) -> Found | Miss:
        game = self.table.game
        if field := find_field(game.sheet_fields, typed.rstrip(":=")):
            return Found(field.name, field.label)
        others = ("name", "player", *game.rules.conditions)
        if key(typed) in others:
            return Found(key(typed), spoken(key(typed)))
        known = [*game.sheet_fields, *others]
        return Miss(lambda: f"A sheet has no field called {typed}.{suggest(typed, known)}")

    def _nobody(self, typed: str) -> str:
        cast = self.table.state.cast
        if elsewhere := cast.named(typed):
            return f"{elsewhere.name} is not in this thread."
        several = self.characters(typed)
        if isinstance(several, Found) and len(sheets := sheets_in(several.value)) > 1:
            return f"This takes one character. Choose {_choices([each.name for each in sheets])}."
        names = [member.name for member in cast.in_scene(self.table.scene)]
        few = f" Here: {listed(names)}." if 0 < len(names) <= _MOST_CHOICES_SHOWN else ""
        hint = self._hint(typed, names, few)
        return _overrun(typed, names) or f"Nobody here is called {typed}.{hint}"

    def _misplaced(self, entry: Entry) -> str:
        usages = self.table.game.ruleset.usages(entry.kind)
        hint = f" Write it as: {usages[0]}." if usages else ""
        article = "an" if entry.kind[0] in "aeiou" else "a"
        return f"{entry.name} is {article} {spoken(entry.kind)}, so it can't go there.{hint}"

    def _nothing(self, typed: str, kinds: tuple[str, ...]) -> str:
        owned = [entry.name for entry in self._owned()]
        usable = [entry.name for entry in _by_name(self._owned(), kinds).values()]
        has = f" {self.actor.name} can use {_choices(usable)}." if self.actor and usable else ""
        catalog = [entry.name for entry in self.table.game.catalog.values()]
        hint = suggest(typed, owned) or self._hint(typed, catalog, has)
        return _overrun(typed, owned) or f"Nothing is called {typed}.{hint}"

    def _word(self, typed: str, words: Mapping[str, str]) -> Found | Miss:
        name = fold(typed)
        name = name if name in words else name.lstrip("+ ")  # roll +cool
        if word := words.get(name):
            return Found(word, spoken(word))
        if len(fits := {*fitting(name, words.items())}) == 1:
            return Found(word := fits.pop(), spoken(word), whole=False)
        choices = [spoken(word) for word in dict.fromkeys(words.values())]
        shown = f" It may be {listed(choices[: 2 * _MOST_CHOICES_SHOWN], 'or')}."
        return Miss(
            lambda: f"“{typed}” is not one of the choices.{self._hint(typed, words, shown)}"
        )

    def _hint(self, typed: str, names: Iterable[str], choices: str) -> str:
        """With no name near, the player may have meant something that the rules don't cover."""
        return suggest(typed, names) or (f"{choices} {INVENT}" if self.actor else choices)


def sheets_in(value: Value) -> list[Sheet]:
    return [
        each for each in (value if isinstance(value, tuple) else [value]) if isinstance(each, Sheet)
    ]


def _by_name(entries: Iterable[Entry], kinds: tuple[str, ...] = ()) -> dict[str, Entry]:
    return {fold(each.name): each for each in entries if not kinds or each.kind in kinds}


def _fitting[Named](part: str, names: Mapping[str, Named]) -> list[Named]:
    """By a part, or else by the whole with other spacing: `broadsword`, `Rat2`, `Dr Who`."""
    joined = _GAP.sub("", part)
    return fitting(part, names.items()) or [
        each
        for name, each in names.items()
        if name[:1] == part[:1] and _GAP.sub("", name) == joined
    ]


def _spellings(typed: str) -> Iterator[str]:
    """`@Mira` and `Mira's` are Mira, and `Goblins 2` and `Goblin #2` are Goblin 2."""
    yield fold(typed)
    yield (name := fold(_OWNER.sub("", typed).replace("#", " ")).lstrip("@"))
    if numbered := groups.NUMBERED.fullmatch(name):
        yield from (f"{kind} {numbered[2]}" for kind in groups.singulars(numbered[1]))


def _separate(typed: str) -> list[str]:
    """In `Goblin 1, 2 and 4`, a bare number is another of the same kind."""
    names: list[str] = []
    for name in filter(fold, _BETWEEN_NAMES.split(typed)):
        before = groups.NUMBERED.fullmatch(names[-1]) if names and name.isdecimal() else None
        names.append(f"{before[1]} {name}" if before else name)
    return names


def _choices(names: list[str]) -> str:
    more = ["others"] if len(names) > _MOST_CHOICES_SHOWN else []
    return listed(names[:_MOST_CHOICES_SHOWN] + more, "or")


def _ambiguous(typed: str, fits: list[Member] | list[Entry]) -> Miss:
    names = [each.name for each in fits]
    return Miss(lambda: f"{typed} could be {_choices(names)}. Say which.", ambiguous=True)


def _overrun(typed: str, names: Iterable[str]) -> str | None:
    """The advice for a name with more after it: `Ogre twice`, `Ogre, then cast Fire`."""
    words = [fold(word) for word in fold(typed).split()]
    by_words = {tuple(map(fold, fold(name).split())): name for name in names}
    begun = [each for each in by_words if tuple(words[: len(each)]) == each]
    if not begun:
        return None
    return (
        f"What follows {by_words[max(begun, key=len)]} isn't understood."
        " Give each action its own tag or line, and keep the story outside it."
    )


def _number(typed: str, *, signed: bool = False) -> Found | Miss:
    if not (number := _NUMBER.fullmatch(fold(typed))):
        return Miss(lambda: f"“{typed}” should be a whole number.")
    if number[1] and not signed:
        return Miss(lambda: f"{typed} can't have a sign here.")
    value = int(number[1] + number[2].replace(",", ""))
    return Found(value, f"{value:+}" if signed else str(value))


def amount_in(typed: str) -> Found | Miss:
    """A number or dice."""
    if isinstance(number := _number(typed), Found):
        return number
    try:
        formula = parse(fold(typed))
    except FormulaError:
        formula = None
    if formula is None or formula.references:
        return Miss(lambda: f"{typed} should be a number or dice.")
    return Found(formula, formula.text)
