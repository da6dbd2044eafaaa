"""The table page's controls, as the commands that a GM could have posted."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from string import Formatter
from typing import Literal

from rules import Command, RefusalError
from service.referee.hearing import MOST_COMMANDS
from service.referee.overrides import Override
from service.referee.wording import WordingError, is_decision, read_decision

_TAGS = re.compile(r"\[/?(?:gm|action)\]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Control:
    wording: str
    kind: Literal["gm", "action"] = "gm"
    """An action is by the chosen characters, and takes a command from each line."""


_CONTROLS = {
    "start": _Control("start combat with {who}"),
    "duel": _Control("start combat with {rivals}"),
    "start with all": _Control("start combat"),
    "end": _Control("end combat"),
    "skip": _Control("skip {who}"),
    "damage": _Control("damage {who} for {amount} {pool}"),
    "heal": _Control("heal {who} for {amount} {pool}"),
    "hide": _Control("hide {who}"),
    "reveal": _Control("reveal {who}"),
    "remove": _Control("remove {who}"),
    "join": _Control("add {who}"),
    "bring": _Control("add {character}"),
    "add": _Control("add {count} {npc}"),
    "roll": _Control("secret roll {dice}"),
    "order": _Control("turn order {order}"),
    "clock": _Control("turn clock {clock}"),
    "pause": _Control("pause"),
    "resume": _Control("resume"),
    "spar": _Control("sparring on"),
    "end sparring": _Control("sparring off"),
    "orders": _Control("set {who} orders to {orders}"),
    "clear orders": _Control("set {who} orders to none"),
    "away": _Control("away until {until}", "action"),
    "back": _Control("back", "action"),
    "play": _Control("play {who}", "action"),
    "begin": _Control("begin {activity}", "action"),
    "abandon": _Control("abandon {activity}", "action"),
    "act": _Control("{actions}", "action"),
    "command": _Control("{command}"),
}
_WANTED = {
    "who": "Choose at least one character.",
    "rivals": "Tick those who are to fight each other.",
    "amount": "Give an amount: a number, or dice such as 2d6.",
    "character": "Give the character's name.",
    "count": "Say how many.",
    "dice": "Give the dice to roll, such as d20 + 3.",
    "clock": "Give a length of time such as 48 hours, or write off.",
    "orders": "Write the orders, such as attack nearest.",
    "until": "Give a date such as 14 March, or a length of time such as 5 days.",
    "actions": "Write at least one action.",
    "command": "Write a command, such as give Mira Torch.",
}


def use_control(
    override: Override,
    scene: str,
    name: str,
    who: Sequence[str],
    typed: Mapping[str, str],
    as_of: datetime,
) -> None:
    """`as_of` is when the GM saw the game. Raises RefusalError."""
    commands = _commands(name, {**typed, "who": ", ".join(who), "rivals": " vs ".join(who)})
    if commands[0].kind == "gm" and is_decision(commands[0].text):
        try:
            override.decide(read_decision(commands[0].text), as_of)
        except WordingError as error:
            raise RefusalError(str(error)) from error
    else:
        override.command(scene, commands)


def _commands(name: str, typed: Mapping[str, str]) -> list[Command]:
    if not (control := _CONTROLS.get(name)):
        raise RefusalError("Choose what to do.")
    needed = [field for _, field, _, _ in Formatter().parse(control.wording) if field]
    given = {field: _TAGS.sub("\n", typed.get(field, "")).strip() for field in ("who", *needed)}
    for field in needed if control.kind == "gm" else given:
        if not given[field]:
            raise RefusalError(_WANTED.get(field, f"Choose the {field}."))
    text = control.wording.format_map(given)
    if control.kind == "gm":
        return [Command(0, "gm", " ".join(text.split()))]
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_COMMANDS:
        raise RefusalError(f"Give {MOST_COMMANDS} actions at most.")
    return [Command(slot, "action", line, given["who"]) for slot, line in enumerate(lines)]
