"""A GM's `add`: characters from another thread, from the bestiary, or made up on the spot."""

import re
from typing import Any

from rules.catalog import Entry
from rules.files import InvalidError, suggest
from rules.names import NUMBER_WORDS, fold
from rules.play.commands.groups import singulars
from rules.play.commands.references import Finder, Found, sheets_in
from rules.play.commands.sheet_text import read_sheet
from rules.play.errors import RefusalError, UnclearError
from rules.play.sheets import characters
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table

_MOST_AT_ONCE = 50
_LONGEST_NAME_IN_WORDS = 12
_COUNT_FIRST = re.compile(rf"(\d+|{'|'.join(NUMBER_WORDS)}) ?[x×]? (?:more )?(.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+) [x×] ?(\d+)", re.IGNORECASE)
_DESTINATION = re.compile(
    r" to (?:the |this )?(?:fight|combat|battle|scene|thread)$", re.IGNORECASE
)
_BETWEEN_KINDS = re.compile(r",? and |, ?| & ", re.IGNORECASE)
_SINGULARS = (
    (re.compile(r"(?<=[lre])ves$"), "f"),
    (re.compile(r"(ch|sh|ss|x)es$"), r"\1"),
    (re.compile(r"men$"), "man"),
    (re.compile(r"(?<![su])s$"), ""),
)


def add(table: Table, typed: str) -> list[Sheet]:
    """`Mira`, `4 Goblins and an Ogre`, or `Wolf: level 2, str 12`."""
    typed = _DESTINATION.sub("", " ".join(typed.split()))
    try:
        return _add(table, typed)
    except UnclearError:
        if ":" in typed or len(parts := _BETWEEN_KINDS.split(typed)) == 1:
            raise
    sheets: list[Sheet] = []
    for part in parts:
        sheets += _add(table, part)
        _check_count(len(sheets))
    return list(dict.fromkeys(sheets))


def _add(table: Table, typed: str) -> list[Sheet]:
    found = Finder(table, None).characters(typed, anywhere=True)
    known = sheets_in(found.value) if isinstance(found, Found) and found.whole else []
    how_many, rest = _count(typed)
    name, values = _name_and_values(table, rest)
    entry = _bestiary_entry(table, name)
    # A name that is both a character's and the bestiary's: that character, unless it is here.
    if known and (not entry or any(map(_could_arrive, known))):
        return known
    if not entry and not values:
        raise UnclearError(_unknown(table, name))
    if not entry and (taken := table.state.cast.named(name)) and taken.player:
        raise UnclearError(f"{taken.name} has a sheet already. To change it, use give or set.")
    _check_count(how_many)
    kind = entry.name if entry else _one_of(name) if how_many > 1 else name
    try:
        names = characters.free_names(table, kind, how_many)
        sheets = [characters.new_character(table, each, None) for each in names]
        for sheet in sheets:
            characters.fill(sheet, {**((entry.sheet if entry else None) or {}), **values})
    except InvalidError as error:
        raise RefusalError(" ".join(problem.message for problem in error.problems)) from error
    except ValueError as error:
        raise RefusalError(str(error)) from error
    return sheets


def _one_of(plural: str) -> str:
    """`3 Orcs` are Orc 1 to Orc 3."""
    fitting = (rule.sub(ending, plural) for rule, ending in _SINGULARS if rule.search(plural))
    return next(fitting, plural)


def _could_arrive(sheet: Sheet) -> bool:
    return sheet.standing and sheet not in sheet.table.nobody.company()


def _check_count(how_many: int) -> None:
    if not 1 <= how_many <= _MOST_AT_ONCE:
        raise RefusalError(f"Add from 1 to {_MOST_AT_ONCE} at a time.")


def _count(typed: str) -> tuple[int, str]:
    if counted := _COUNT_FIRST.fullmatch(typed):
        return NUMBER_WORDS.get(fold(counted[1])) or int(counted[1]), counted[2]
    if counted := _COUNT_LAST.fullmatch(typed):
        return int(counted[2]), counted[1]
    return 1, typed


def _bestiary_entry(table: Table, name: str) -> Entry | None:
    entries = map(table.game.catalog.get, (fold(name), *singulars(fold(name))))
    return next((entry for entry in entries if entry and entry.sheet is not None), None)


def _unknown(table: Table, name: str) -> str:
    bestiary = [entry.name for entry in table.game.catalog.values() if entry.sheet is not None]
    hint = suggest(name, [*bestiary, *(each.name for each in table.state.cast.members.values())])
    new = f" For a new NPC, give its sheet too, like: add {name}: FIELD VALUE, FIELD VALUE."
    return f"{name} is not in the game or its bestiary.{hint or new}"


def _name_and_values(table: Table, typed: str) -> tuple[str, dict[str, Any]]:
    """The name ends where the rest reads as a sheet."""
    words, error = typed.split(" "), None
    for length in range(1, min(len(words), _LONGEST_NAME_IN_WORDS)):
        rest = re.sub(r"^with |^\(|\)$", "", " ".join(words[length:]))
        try:
            values = read_sheet(table, rest)
        except UnclearError as unclear:
            error = error or (unclear if words[length - 1].endswith(":") else None)
        else:
            return " ".join(words[:length]).rstrip(":,"), values
    if error:
        raise error
    return typed, {}
