"""A command with the character that it is for, in the form in which it can wait."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Self

from rules.rulings import Command, Post, Record


@dataclass(frozen=True, slots=True)
class Task:
    command: Command
    actor: str | None = None
    in_group: bool = False
    """Several characters share the command, so each needs dice of its own."""
    approved: bool = False
    price: str | None = None
    aimed_at: tuple[str, ...] = ()
    """The targets that were standing when it was queued."""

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
        tasks = tuple(
            Task(
                **{**task, "command": Command(**task["command"]), "aimed_at": (*task["aimed_at"],)}
            )
            for task in record["tasks"]
        )
        post = Post(**{**record["post"], "commands": tuple(task.command for task in tasks)})
        return cls(post, datetime.fromisoformat(record["posted"]), tasks)
