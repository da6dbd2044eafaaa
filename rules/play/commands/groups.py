"""Words that stand for characters without naming each: `Goblins`, `the party`, `nearest`."""

import re
from collections.abc import Iterable

from rules.formulas import Run, as_number
from rules.play.gauges import WORDS, gauge
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table

NUMBERED = re.compile(r"(.+) (\d{1,9})")
_RANGE = re.compile(r"(.+) (\d{1,9}) ?(?:-|to) ?(\d{1,9})")
_QUANTIFIER = re.compile(r"^(?:all of |all |both |the )+")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
_PICKS = re.compile(r"(nearest|closest|weakest)(?: enemy| foe| target)?")


def group(table: Table, viewer: Sheet | None, name: str) -> list[Sheet] | None:
    """None where the folded words are no group's."""
    says_all, name = name.startswith(("all ", "both ")), _QUANTIFIER.sub("", name)
    company = table.nobody.company
    if name in ("all", "everyone", "everybody"):
        return company()
    if name in ("players", "party", "pcs"):
        return [sheet for sheet in company() if sheet.player]
    if name == "npcs":
        return _standing(sheet for sheet in company() if not sheet.player)
    if viewer and name in ("enemies", "foes"):
        return _enemies(viewer)
    if viewer and name == "allies":
        return [sheet for sheet in viewer.others() if sheet.side == viewer.side]
    return _standing(_of_a_kind(table, name, says_all=says_all)) or None


def is_pick(name: str) -> bool:
    return bool(_PICKS.fullmatch(name))


def pick(viewer: Sheet, name: str) -> Sheet | None:
    """The nearest or weakest enemy. Between equals, the one who was named first."""
    run, health = Run(None), viewer.game.ruleset.health

    def measure(enemy: Sheet) -> tuple[bool, float]:
        if not name.startswith("weakest"):
            return False, float(as_number(viewer.call("distance", [enemy], run), viewer, run))
        if not health:
            return False, 0
        # Choosing by a hidden number would give it away, so the word that is shown serves.
        pool = gauge(enemy, health)
        return (True, WORDS.index(pool.word)) if enemy.hidden else (False, pool.left)

    return min(_enemies(viewer), key=measure, default=None)


def is_arriving(sheet: Sheet) -> bool:
    """Summoned in this round, and not yet in the order."""
    return sheet.fighting and sheet.id not in (sheet.table.fight or {})["order"]


def singulars(plural: str) -> list[str]:
    return [plural.removesuffix(many) + one for many, one in _PLURALS if plural.endswith(many)]


def _enemies(viewer: Sheet) -> list[Sheet]:
    side = viewer.side
    rivals = (each for each in viewer.company() if each.side != side)
    return [each for each in rivals if each.standing and not is_arriving(each)]


def _standing(sheets: Iterable[Sheet]) -> list[Sheet]:
    """Unless all have fallen, when it is the fallen who are meant."""
    everyone = list(sheets)
    return [sheet for sheet in everyone if sheet.standing] or everyone


def _of_a_kind(table: Table, name: str, *, says_all: bool) -> list[Sheet]:
    """`Goblins` is Goblin 1, Goblin 2 and so on, or with none of those, Red and Blue Goblin.

    A name with no plural takes `all`, since `damage Undead 2` may well mean one of them.
    """
    span = _RANGE.fullmatch(name)
    word = span[1] if span else name
    kinds = [word, *singulars(word)] if span or says_all else singulars(word)
    exact, alike = [], []
    for each, member in table.state.cast.by_name(table.scene).items() if kinds else ():
        numbered = NUMBERED.fullmatch(each)
        kind, number = (numbered[1], int(numbered[2])) if numbered else (each, 0)
        if span and not int(span[2]) <= number <= int(span[3]):
            continue
        if kind in kinds:
            exact.append((number, member.id))
        elif not member.player and kind.rpartition(" ")[2] in kinds:
            alike.append((number, member.id))
    return table.sheets(member for _, member in sorted(exact or alike))
