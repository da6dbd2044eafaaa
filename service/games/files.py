"""What a game file holds."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from rules.files import FileModel, InvalidError, Problem
from service.forums import ForumSetup
from service.referee.setups import GameSettings

Entry = TypeVar("Entry")

_LONGEST_GAME_NAME = 60


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


OneOrMore = Annotated[tuple[Entry, ...], BeforeValidator(_listed)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


def _one_id(text: str) -> str:
    if "://" in text:
        raise ValueError("Give the id from this address, such as 412, not the whole address.")
    if "," in text or re.fullmatch(r"\d+(?:[ ;]+\d+)+", text):
        ids = ", ".join(re.split(r"\s*,\s*" if "," in text else "[ ;]+", text))
        raise ValueError(f"Several ids go in square brackets, with commas: [{ids}].")
    return text


Id = Annotated[Name, AfterValidator(_one_id)]


def _addressable(name: str) -> str:
    if not re.search(r"\w", name) or len(name) > _LONGEST_GAME_NAME:
        raise ValueError(f"Give the game a name, of {_LONGEST_GAME_NAME} characters at most.")
    return name


GameName = Annotated[Name, AfterValidator(_addressable)]
"""One that can stand in the address of its pages."""


class ThreadEntry(FileModel):
    id: Id
    ooc: bool = False
    continues: Id | None = None


def _as_entry(value: object) -> object:
    return value if isinstance(value, dict | ThreadEntry) else {"id": value}


def _each_once(threads: tuple[ThreadEntry, ...]) -> tuple[ThreadEntry, ...]:
    ids = [thread.id for thread in threads]
    problems = [
        Problem((place,), f"Thread {thread} is listed twice.")
        for place, thread in enumerate(ids)
        if ids.index(thread) < place
    ]
    if problems:
        raise InvalidError(problems)
    return threads


Threads = Annotated[
    OneOrMore[Annotated[ThreadEntry, BeforeValidator(_as_entry)]], AfterValidator(_each_once)
]
type Sheets = dict[str, Annotated[dict[str, Any], BeforeValidator(lambda data: data or {})]]


class GameFile(FileModel):
    name: GameName
    ruleset: Name | dict[str, Any]
    house_rules: dict[str, Any] = Field(default_factory=dict)
    settings: GameSettings = Field(default_factory=GameSettings)
    forum: ForumSetup | None = None
    gms: OneOrMore[Id]
    threads: Threads
    catalog: Sheets = Field(default_factory=dict)
    characters: Sheets = Field(default_factory=dict)
    steps: tuple[Any, ...] = ()
    """For `play`. A scenario that names its forum can be loaded as a game."""
