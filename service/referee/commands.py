"""A post's commands as the referee keeps them, and how an edit's are matched with them."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NotRequired, TypedDict

from rules import command_key
from rules.rulings import Command, State
from service.store.models.games import PostRow
from webhooks.markup import FoundCommand

_LONGEST_ECHO = 200
_MOST_ECHOED = 12


class Noted(TypedDict):
    """One element of a post's `commands` or `proposed`."""

    slot: int
    kind: Literal["action", "roll", "sheet", "gm"]
    text: str
    argument: str | None
    label: NotRequired[str | None]
    streak: str
    state: str
    checks: list[bool]
    entries: list[int]
    """The ledger positions of the rulings that dealt with it."""


def as_command(noted: Noted) -> Command:
    return Command(
        noted["slot"], noted["kind"], noted["text"], noted["argument"], noted.get("label")
    )


def is_settled(noted: Noted) -> bool:
    """Whether a ruling binds it. An edit simply replaces a command that nothing has come of."""
    return bool(noted["entries"]) and noted["state"] not in (State.UNCLEAR, State.QUEUED)


def identity(noted: Noted) -> tuple[int, str]:
    """The same for a command that an edit leaves alone."""
    return noted["slot"], command_key(as_command(noted))


def keys_of(commands: Sequence[Noted]) -> list[str]:
    return [command_key(as_command(noted)) for noted in commands]


def note(
    post: PostRow, found: Sequence[FoundCommand], streak: str, replacing: Sequence[Noted] = ()
) -> list[Noted]:
    """Commands that await a ruling, each in the slot of the one it replaces or in a new one."""
    noted = [
        Noted(
            slot=-1,
            kind=command.kind,
            text=command.text,
            argument=command.argument,
            label=command.label,
            streak=streak,
            state=State.HELD,
            checks=[],
            entries=[],
        )
        for command in found
    ]
    if replacing:
        _inherit_slots(noted, replacing)
    for command in noted:
        if command["slot"] < 0:
            command["slot"] = post.next_slot
            post.next_slot += 1
    return noted


def _inherit_slots(new: Sequence[Noted], old: Sequence[Noted]) -> None:
    """Moving a command keeps its dice, and so does rewriting it: neither buys a second roll."""
    likenesses: tuple[Callable[[int, Noted], Hashable], ...] = (
        lambda place, noted: (place, command_key(as_command(noted))),
        lambda _, noted: command_key(as_command(noted)),
        lambda _, noted: noted["kind"],
    )
    taken: set[int] = set()
    for likeness in likenesses:
        free: dict[Hashable, deque[Noted]] = defaultdict(deque)
        for place, noted in enumerate(old):
            if noted["slot"] not in taken:
                free[likeness(place, noted)].append(noted)
        for place, noted in enumerate(new):
            if noted["slot"] < 0 and (alike := free[likeness(place, noted)]):
                noted["slot"] = alike.popleft()["slot"]
                taken.add(noted["slot"])


def places_in(found: Sequence[FoundCommand], commands: Sequence[Noted]) -> list[int] | None:
    """Where each of the commands stands among those found; None unless all do, in their order."""
    remaining = enumerate(
        command_key(Command(0, command.kind, command.text, command.argument)) for command in found
    )
    places = []
    for wanted in keys_of(commands):
        place = next((place for place, key in remaining if key == wanted), None)
        if place is None:
            return None
        places.append(place)
    return places


def present_commands(post: PostRow) -> list[Noted]:
    """The commands that the post shows now, as far as each has got."""
    ruled: list[Noted] = post.commands
    if post.proposed is None:
        return ruled
    kept = {identity(noted): noted for noted in ruled}
    return [kept.get(identity(noted), noted) for noted in post.proposed]


def echo(commands: Sequence[Command]) -> str:
    """The commands in a line of bounded length."""
    texts = [
        shorten(f"{command.argument}: {command.text}" if command.argument else command.text)
        for command in commands[:_MOST_ECHOED]
    ]
    if len(commands) > _MOST_ECHOED:
        texts.append(f"and {len(commands) - _MOST_ECHOED} more")
    return "; ".join(texts) or "no commands"


def shorten(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_ECHO else f"{text[:_LONGEST_ECHO]}…"
