"""Comparing a step's `expect` with the game as the step left it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from pydantic import TypeAdapter

from rules import Member, fold, read_value, who_is_up
from rules.files import InvalidError, Problem, suggest
from service.referee.commands import Noted, present_commands
from service.referee.queue import Kind, open_items
from service.referee.sitting import Sitting
from service.scenarios.files import Expect, Step, Value
from service.store.models.games import EntryRow, PostRow

_YES_OR_NO = TypeAdapter(bool)


@dataclass(frozen=True, slots=True)
class Aftermath:
    sitting: Sitting
    scene: str
    post: PostRow | None
    replies: Sequence[str]
    first_entry: int
    """The position in the ledger at which the step began."""

    def failures(self, step: Step) -> list[Problem]:
        """Paths start at the step. Raises InvalidError where it names what the game lacks."""
        expected = step.expected
        return [
            *self._faults(),
            *self._facts(expected),
            *self._texts(expected),
            *self._values(step),
        ]

    def _faults(self) -> Iterator[Problem]:
        for item in open_items(self.sitting):
            if item.kind == Kind.FAULT:
                yield Problem((), f"The referee failed on this step: {item.detail['error']}")

    def _facts(self, expected: Expect) -> Iterator[Problem]:
        commands = present_commands(self.post) if self.post else []
        up = expected.up and sorted(self._member(name, "up").name for name in expected.up)
        for name, wanted, find in (
            ("actions", expected.actions, lambda: [noted["state"] for noted in commands]),
            ("outcomes", expected.outcomes, lambda: self._outcomes(commands)),
            ("up", up, lambda: sorted(who_is_up(self.sitting.table(self.scene, self.sitting.now)))),
            ("queue", expected.queue, lambda: len(open_items(self.sitting))),
            ("replies", expected.replies, lambda: len(self.replies)),
        ):
            if wanted is not None and _show(found := find()) != _show(wanted):
                yield _failure(name, wanted, found)

    def _outcomes(self, commands: Iterable[Noted]) -> list[str]:
        """The post's own checks, or with none, those that it set off, as an approval does."""
        positions = range(self.first_entry, self.sitting.game.last_entry + 1)
        checks = [check for noted in commands for check in noted["checks"]] or [
            check
            for position in positions
            for verdict in self.sitting.rows.one(EntryRow, position).events.get("verdicts", ())
            for check in verdict[3]
        ]
        return ["success" if check else "failure" for check in checks]

    def _texts(self, expected: Expect) -> Iterator[Problem]:
        said = "\n".join(self.replies)
        for text in expected.reply_has:
            if text not in said:
                yield Problem(("expect", "reply_has"), f'No reply has "{text}".')
        for text in expected.reply_lacks:
            if text in said:
                yield Problem(("expect", "reply_lacks"), f'A reply has "{text}".')

    def _values(self, step: Step) -> Iterator[Problem]:
        table = self.sitting.table(self.scene, self.sitting.now)
        for label, wanted in step.values.items():
            name, _, field = label.rpartition(".")
            entity = self._member(name, label).id
            try:
                found = read_value(table, entity, field.strip())
            except InvalidError as error:
                problems = [Problem(("expect", label), each.message) for each in error.problems]
                raise InvalidError(problems) from error
            if not _matches(wanted, found):
                yield _failure(label, wanted, found)

    def _member(self, name: str, label: str) -> Member:
        cast = self.sitting.cast()
        if member := cast.named(name):
            return member
        hint = suggest(name, (member.name for member in cast.members.values()))
        raise InvalidError([Problem(("expect", label), f"There is no character {name}.{hint}")])


def _matches(wanted: Value, found: object) -> bool:
    if isinstance(found, tuple):
        listed = [wanted] if isinstance(wanted, str) else wanted or []
        return sorted(map(fold, listed)) == sorted(fold(str(each)) for each in found)
    if not isinstance(wanted, str):
        return not wanted and found is None
    with suppress(ValueError, ZeroDivisionError):
        if isinstance(found, bool):
            return _YES_OR_NO.validate_python(wanted) is found
        if isinstance(found, int | Fraction):
            return Fraction(wanted.removesuffix("%")) / (100 if "%" in wanted else 1) == found
    return isinstance(found, str) and fold(wanted) == fold(found)


def _failure(name: str, wanted: object, found: object) -> Problem:
    return Problem(("expect", name), f"{name} should be {_show(wanted)}, but is {_show(found)}.")


def _show(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_show, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "empty" if value is None else str(value)
