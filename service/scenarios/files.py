"""What a scenario holds, beyond a game file."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.files import FileModel, InvalidError, Problem, key, suggest, validate
from rules.rulings import State
from service.games.files import GameFile, Id, Name, OneOrMore, ThreadEntry, Threads
from service.scenarios.dice import Faces

_UNITS = {"w": "weeks", "d": "days", "h": "hours", "m": "minutes", "s": "seconds"}
_LENGTH = re.compile(
    r"(\d{1,6}(?:\.\d+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?"
    r"|s(?:ec(?:ond)?s?)?)[ ,]*"
)
_LONGEST_WAIT = timedelta(days=3660)
_FIRST_THREAD = "1"


def _duration(text: object) -> timedelta:
    if not isinstance(text, str) or _LENGTH.sub("", text.lower()):
        raise ValueError("A wait is written in w, d, h, m and s, such as 3d or 23h 59m.")
    parts = _LENGTH.findall(text.lower())
    length = sum((timedelta(**{_UNITS[unit[0]]: float(n)}) for n, unit in parts), timedelta())
    if length > _LONGEST_WAIT:
        raise ValueError("A wait can be ten years at most.")
    return length


_Folded = BeforeValidator(lambda word: key(word) if isinstance(word, str) else word)
type Value = str | list[str] | None


class Expect(FileModel):
    actions: OneOrMore[Annotated[State, _Folded]] | None = None
    outcomes: OneOrMore[Annotated[Literal["success", "failure"], _Folded]] | None = None
    up: OneOrMore[str] | None = None
    queue: int | None = None
    replies: int | None = None
    reply_has: OneOrMore[Name] = ()
    reply_lacks: OneOrMore[Name] = ()


class Step(FileModel):
    post: str | None = None
    by: Id | None = None
    id: Id | None = None
    thread: Id | None = None
    edit: Id | None = None
    delete: Id | None = None
    wait: Annotated[timedelta, BeforeValidator(_duration)] | None = None
    dice: dict[str, OneOrMore[int]] = Field(default_factory=dict)
    expect: dict[str, Value] | None = None

    @property
    def rolls(self) -> dict[Faces, tuple[int, ...]]:
        return {faces: rolls for name, rolls in self.dice.items() if (faces := Faces.named(name))}

    @property
    def values(self) -> dict[str, Value]:
        """The expectations about characters, such as `Mira.hp`."""
        return {name: value for name, value in (self.expect or {}).items() if "." in name}

    @property
    def expected(self) -> Expect:
        """The other expectations. Raises InvalidError."""
        rest = {name: value for name, value in (self.expect or {}).items() if "." not in name}
        empty = [Problem((name,), f"{name} needs a value.") for name in rest if rest[name] is None]
        if empty:
            raise InvalidError(empty)
        return validate(Expect, rest)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if problems := [*self._shape_problems(), *self._dice_problems(), *self._expect_problems()]:
            raise InvalidError(problems)
        return self

    def _shape_problems(self) -> Iterator[Problem]:
        deeds = [name for name in ("post", "delete", "wait") if getattr(self, name) is not None]
        is_new_post = self.post is not None and self.edit is None
        if len(deeds) > 1:
            yield Problem((), f"A step does one thing, but this has {' and '.join(deeds)}.")
        elif self.edit and self.post is None:
            yield Problem(("edit",), "An edit needs the post's new text, as post.")
        elif is_new_post and not self.by:
            yield Problem((), "A post needs its author's account, as by.")
        elif self.post is None and not self.delete and (self.by or self.id):
            yield Problem((), "This step has an author or an id, but no post.")
        elif not deeds and self.expect is None:
            yield Problem((), "A step needs post, edit, delete, wait or expect.")

    def _dice_problems(self) -> Iterator[Problem]:
        for name, rolls in self.dice.items():
            faces = Faces.named(name)
            if faces is None:
                message = (
                    f"{name} isn't a die or a range. Name one die, as d6, or a range, as 8-25."
                )
                yield Problem(("dice", name), message)
            elif wrong := [roll for roll in rolls if not faces.low <= roll <= faces.high]:
                yield Problem(("dice", name), f"{faces} can't roll {wrong[0]}.")

    def _expect_problems(self) -> Iterator[Problem]:
        try:
            self.expected  # noqa: B018
        except InvalidError as error:
            yield from (Problem(("expect", *each.path), each.message) for each in error.problems)


class Scenario(GameFile):
    name: Name = "scenario"
    gms: OneOrMore[Id] = ("gm",)
    threads: Threads = ()
    steps: tuple[Step, ...]

    @property
    def played_threads(self) -> tuple[ThreadEntry, ...]:
        """Those listed, or else each one that a step names."""
        named = (step.thread or _FIRST_THREAD for step in self.steps if step.by and not step.edit)
        return self.threads or tuple(
            ThreadEntry(id=thread) for thread in dict.fromkeys(named) or [_FIRST_THREAD]
        )

    @model_validator(mode="after")
    def _steps_refer_to_what_exists(self) -> Self:
        threads = [thread.id for thread in self.played_threads]
        posts: dict[str, Step] = {}
        problems = [] if self.steps else [Problem(("steps",), "A scenario needs a step.")]
        for place, step in enumerate(self.steps):
            for name, known, complaint in (
                ("thread", threads, "isn't one of the threads"),
                ("edit", posts, "isn't the id of an earlier post"),
                ("delete", posts, "isn't the id of an earlier post"),
            ):
                if (value := getattr(step, name)) and value not in known:
                    message = f"{value} {complaint}.{suggest(value, known)}"
                    problems.append(Problem(("steps", place, name), message))
            if step.id and posts.setdefault(step.id, step).post != step.post:
                message = f"An earlier post has the id {step.id}. To change it, use edit."
                problems.append(Problem(("steps", place, "id"), message))
        if problems:
            raise InvalidError(problems)
        return self
