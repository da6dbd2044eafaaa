"""A command with the character that it is for, in the form in which it can wait."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Self

from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Command, Post, Record

_AUTOMATIC = "automatic:"
_LONGEST_ECHO = 200


@dataclass(frozen=True, slots=True)
class Task:
    command: Command
    actor: str | None = None
    in_group: bool = False
    """Several characters share the command, so each needs dice of its own."""
    approved: bool = False
    price: str | None = None
    reworded: bool = False
    """Its words are a GM's, whoever posted it."""
    aimed_at: tuple[str, ...] = ()
    """The targets that were standing when it was queued."""

    @classmethod
    def from_record(cls, record: Record) -> Self:
        typed = {"command": Command(**record["command"]), "aimed_at": tuple(record["aimed_at"])}
        return cls(**{**record, **typed})

    @property
    def echo(self) -> str:
        """The command as typed, for a headline."""
        command = self.command
        text, label = _shortened(command.text), _shortened(command.argument or "")
        if command.kind == "roll":
            return f"Roll {text}" + (f" for {label}" if label else "")
        if command.kind == "sheet":
            return f"Sheet for {label}" if label else "Sheet"
        return text[:1].upper() + text[1:]

    def dice_key(self, post: Post) -> tuple[object, ...]:
        return ("post", post.id, self.command.slot, *([self.actor] if self.in_group else []))


@dataclass(frozen=True, slots=True)
class Waiting:
    """The rest of a post: queued for a turn, or held for the GM."""

    post: Post
    posted: datetime
    tasks: tuple[Task, ...]

    def as_record(self) -> Record:
        post = asdict(replace(self.post, commands=()))
        tasks = [{**asdict(task), "aimed_at": list(task.aimed_at)} for task in self.tasks]
        return {"post": {**post, "commands": []}, "posted": self.posted.isoformat(), "tasks": tasks}

    @classmethod
    def from_record(cls, record: Record) -> Self:
        tasks = tuple(map(Task.from_record, record["tasks"]))
        post = Post(**{**record["post"], "commands": tuple(task.command for task in tasks)})
        return cls(post, datetime.fromisoformat(record["posted"]), tasks)


def actors_of(table: Table, tasks: Iterable[Task]) -> list[Sheet]:
    return table.sheets(dict.fromkeys(task.actor for task in tasks if task.actor))


def automatic_id(sheet: Sheet) -> str:
    """For a post that nobody wrote: this turn's standing orders, or its missed deadline."""
    return f"{_AUTOMATIC}{sheet.table.round_id}:{sheet.id}"


def is_automatic(post: Post) -> bool:
    return post.id.startswith(_AUTOMATIC)


def command_of(dice_key: str) -> tuple[str, int] | None:
    """The post and slot whose dice these are. None for an automatic roll, or one of a group's."""
    parts = re.fullmatch(r"post:(.+):([0-9]+)", dice_key)
    return (parts[1], int(parts[2])) if parts else None


def _shortened(text: str) -> str:
    kept = " ".join(text[:_LONGEST_ECHO].split()).rstrip(" .,;:")
    return kept if len(text) <= _LONGEST_ECHO else f"{kept}…"
