"""What the words in one slot of a command refer to: a character, a thing, a number."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from rules.cast import Member
from rules.catalog import Entry
from rules.files import key, suggest
from rules.formulas import FormulaError, Run, Value, as_number, parse
from rules.names import CLOSING_PUNCTUATION, fitting, fold, listed, spoken
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.sheets.writing import own_number
from rules.ruleset.fields import find_field
from rules.ruleset.forms import Slot

DRAFT = "draft:"
_ONESELF = ("me", "self", "myself", "herself", "himself", "itself", "themself", "themselves")
_POSSESSIVE = re.compile(r"^(my|his|her|their|its|an?) ")
_NUMBER = re.compile(r"(?:dc ?)?(\d{1,9}|\d{1,3}(?:,\d{3}){1,2}) ?%?")
_BETWEEN_NAMES = re.compile(r"\s*(?:,\s*and\b|[,;&]|\band\b|\bvs\b\.?)\s*", re.IGNORECASE)
_NUMBERED = re.compile(r"(.+) (\d+)")
_NUMBERED_RANGE = re.compile(r"(.+) (\d+) ?(?:-|to) ?(\d+)")
_MOST_CHOICES_SHOWN = 8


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

    def find(self, slot: Slot, typed: str) -> Found | Miss:
        match slot.type:
            case "character":
                return self.character(typed, anywhere=not slot.owned)
            case "characters":
                return self.characters(typed, anywhere=not slot.owned)
            case "entry":
                return self.entry(typed, slot.kinds)
            case "word":
                return _word(typed, slot.words)
            case "number" | "difficulty":
                return _number(typed)
            case "amount":
                return _amount(typed)
            case "field":
                return self._field(typed)
        return Found(text := typed.strip(CLOSING_PUNCTUATION), text, whole=False)

    def character(self, typed: str, *, anywhere: bool = False) -> Found | Miss:
        name, cast = fold(typed).lstrip("@"), self.table.state.cast
        here = cast.by_name(self.table.scene)
        if member := here.get(name) or (cast.named(name) if anywhere else None):
            return Found(self.table.sheet(member.id), member.name)
        if anywhere and (draft := self.table.sheet(DRAFT + name)).exists:
            return Found(draft, draft.name)
        if self.actor and (picked := _pick(self.actor, name)):
            return picked
        fits = fitting(name, here.items())
        if not fits and anywhere:
            fits = fitting(name, cast.by_name().items())
        if len(fits) == 1:
            return Found(self.table.sheet(fits[0].id), fits[0].name, whole=False)
        if fits:
            return _ambiguous(typed, fits)
        return Miss(lambda: self._nobody(typed))

    def characters(self, typed: str, *, anywhere: bool = False) -> Found | Miss:
        """Several names, or a group: `Goblins`, `Goblin 1-3`, `all enemies`."""
        one = self._group(typed) or self.character(typed, anywhere=anywhere)
        names = [name for name in _BETWEEN_NAMES.split(typed) if fold(name)]
        parts = [one]
        if isinstance(one, Miss) and len(names) > 1:
            parts = [self._group(name) or self.character(name, anywhere=anywhere) for name in names]
        sheets: dict[Value, None] = {}
        for part in parts:
            if isinstance(part, Miss):
                return part
            sheets |= dict.fromkeys(part.value if isinstance(part.value, tuple) else [part.value])
        found = tuple(sheet for sheet in sheets if isinstance(sheet, Sheet))
        whole = all(isinstance(part, Found) and part.whole for part in parts)
        return Found(found, listed(sheet.name for sheet in found) or typed, whole)

    def entry(self, typed: str, kinds: tuple[str, ...] = ()) -> Found | Miss:
        catalog, name = self.table.game.catalog, fold(typed)
        if name not in catalog:
            name = _POSSESSIVE.sub("", name)
        if (entry := catalog.get(name)) and (not kinds or entry.kind in kinds):
            return Found(entry, entry.name)
        owned = dict.fromkeys(self.actor.entries("has") if self.actor else ())
        for entries in (owned, catalog.values()):
            names = ((fold(each.name), each) for each in entries if not kinds or each.kind in kinds)
            if len(fits := fitting(name, names)) == 1:
                return Found(fits[0], fits[0].name, whole=False)
            if fits:
                return _ambiguous(typed, fits)
        if entry:
            return Miss(lambda: f"{entry.name} is a {spoken(entry.kind)}, so it can't go there.")
        return Miss(lambda: self._nothing(typed, owned))

    def _group(self, typed: str) -> Found | None:
        name, here = (
            fold(typed).removeprefix("all ").removeprefix("the "),
            self.table.state.cast.by_name(self.table.scene),
        )
        if name in here:
            return None
        if name in ("all", "everyone"):
            return Found(tuple(self.table.combatants() or self.table.present()), typed)
        if self.actor and name in ("enemies", "allies"):
            return Found(self.actor.value(name), typed)
        if span := _NUMBERED_RANGE.fullmatch(name):
            stems, low, high = {span[1], *singulars(span[1])}, int(span[2]), int(span[3])
        elif stems := singulars(name):
            low, high = 0, len(here) * 1000
        else:
            return None
        numbered = sorted(
            (int(parts[2]), member.id)
            for each, member in here.items()
            if (parts := _NUMBERED.fullmatch(each)) and parts[1] in stems
        )
        sheets = self.table.sheets(member for number, member in numbered if low <= number <= high)
        return (
            Found(tuple([each for each in sheets if each.standing] or sheets), typed)
            if sheets
            else None
        )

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
        names = [member.name for member in cast.in_scene(self.table.scene)]
        few = f" Here: {listed(names)}." if 0 < len(names) <= _MOST_CHOICES_SHOWN else ""
        return f"Nobody here is called {typed}.{suggest(typed, names) or few}"

    def _nothing(self, typed: str, owned: Iterable[Entry]) -> str:
        hint = suggest(typed, [entry.name for entry in owned]) or suggest(
            typed, [entry.name for entry in self.table.game.catalog.values()]
        )
        return f"Nothing is called {typed}.{hint}"


def _pick(actor: Sheet, name: str) -> Found | None:
    """A word in place of a name. With no enemy left it finds nobody, and the action is refused."""
    if name in _ONESELF:
        return Found(actor, actor.name)
    word = name.removesuffix(" enemy")
    if word not in ("nearest", "closest", "weakest"):
        return None
    run, health = Run(None), actor.game.ruleset.health
    enemies = [each for each in actor.others() if each.side != actor.side and not is_arriving(each)]

    def measure(enemy: Sheet) -> float:
        if word != "weakest":
            return float(as_number(actor.call("distance", [enemy], run), actor, run))
        # Choosing by a hidden number would give it away.
        return float("inf") if enemy.hidden or not health else float(own_number(enemy, health))

    enemy = min(enemies, key=measure, default=None)
    return Found(enemy, enemy.name if enemy else name)


def is_arriving(sheet: Sheet) -> bool:
    """Summoned in this round, and not yet in the order."""
    return sheet.fighting and sheet.id not in (sheet.table.fight or {})["order"]


def singulars(plural: str) -> set[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
    return {plural.removesuffix(many) + one for many, one in endings if plural.endswith(many)}


def _ambiguous(typed: str, fits: list[Member] | list[Entry]) -> Miss:
    names = [each.name for each in fits[:_MOST_CHOICES_SHOWN]]
    more = ["others"] if len(fits) > len(names) else []
    return Miss(
        lambda: f"{typed} could be {listed(names + more, 'or')}. Say which.", ambiguous=True
    )


def _word(typed: str, words: Mapping[str, str]) -> Found | Miss:
    if word := words.get(fold(typed)):
        return Found(word, spoken(word))
    if len(fits := {*fitting(fold(typed), words.items())}) == 1:
        return Found(word := fits.pop(), spoken(word), whole=False)
    choices = [spoken(word) for word in dict.fromkeys(words.values())]
    shown = f" It may be {listed(choices[: 2 * _MOST_CHOICES_SHOWN], 'or')}."
    return Miss(lambda: f"{typed} is not one of the choices.{suggest(typed, words) or shown}")


def _number(typed: str) -> Found | Miss:
    if number := _NUMBER.fullmatch(fold(typed)):
        return Found(value := int(number[1].replace(",", "")), str(value))
    return Miss(lambda: f"{typed} should be a whole number.")


def _amount(typed: str) -> Found | Miss:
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
