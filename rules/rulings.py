"""What goes into the rules, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal

# One character's, scene's or game's state: flat keys with JSON values. Only the rules read inside.
type Record = Mapping[str, Any]


class State(StrEnum):
    RESOLVED = "resolved"
    REFUSED = "refused"
    UNCLEAR = "unclear"
    HELD = "held"
    QUEUED = "queued"


@dataclass(frozen=True, slots=True)
class Command:
    slot: int
    """Keys its dice, with the post's id."""
    kind: Literal["action", "roll", "sheet", "gm"]
    text: str
    argument: str | None = None
    """The tag's argument: an action's or a sheet's character, or a roll's label."""
    label: str | None = None
    """The action type that its line started with, such as `Move`."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What a GM has settled about one command."""

    price: str | None = None
    reworded: bool = False


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    author: str
    by_gm: bool
    commands: tuple[Command, ...]
    streak: str
    """The same for each of an author's posts until a GM or another player posts in the scene."""
    words: int = 0
    """Words of in-character prose, without quotes, commands or out-of-character text."""
    in_character: bool = True
    """False in an out-of-character thread, where no character acts or counts as posting."""


@dataclass(frozen=True, slots=True)
class Change:
    """One key of one record. None means that the key is absent."""

    entity: str
    key: str
    before: Any
    after: Any


@dataclass(frozen=True, slots=True)
class Routine:
    """What came with a turn or a round, such as regeneration. It stands while that does."""

    entity: str
    """The character whose turn it was, or the scene whose round."""
    round: int
    changes: Sequence[Change]
    of_post: bool = False
    """It came with the post that was the turn."""
    share: str | None = None
    """The queued post that brought it about."""


Tone = Literal["plain", "good", "bad", "muted"]


@dataclass(frozen=True, slots=True)
class Span:
    """Plain text for the thread. Where it masks a hidden value, `secret` is the GM's version."""

    text: str
    bold: bool = False
    tone: Tone = "plain"
    secret: str | None = None


type Line = tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Verdict:
    """How a command ended. It may belong to an earlier post, whose turn has now come."""

    post: str
    slot: int
    state: State
    checks: tuple[bool, ...] = ()


@dataclass(frozen=True, slots=True)
class Held:
    """Commands that wait for the GM. A post may have several; `ticket` is JSON, to hand back."""

    post: str
    author: str
    reason: str
    commands: tuple[Command, ...]
    ticket: Record


@dataclass(frozen=True, slots=True)
class Deadline:
    """A timer that started or moved, or with no `due`, one that ended."""

    entity: str
    name: str
    due: datetime | None
    scene: str


@dataclass(frozen=True, slots=True)
class Ruling:
    """Everything that one post, decision or timer set off. Nothing has been stored yet."""

    changes: Sequence[Change] = ()
    records: Mapping[str, Record] = field(default_factory=dict)
    """Each changed record as it now stands. An empty one no longer exists."""
    verdicts: Sequence[Verdict] = ()
    """At most one for each command: its last."""
    held: Sequence[Held] = ()
    shares: Mapping[str, Sequence[Change]] = field(default_factory=dict)
    """What each queued post whose turn came has changed, in order."""
    routines: Sequence[Routine] = ()
    moot: Sequence[str] = ()
    """Posts whose held commands no longer need a decision."""
    deadlines: Sequence[Deadline] = ()
    lines: Sequence[Line] = ()
    """The reply, without its number or footer. Empty when there is nothing to say."""
    whispers: Sequence[Line] = ()
    """For the GMs alone: by private message, and never in the thread."""
