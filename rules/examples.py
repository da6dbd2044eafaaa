"""Running the worked examples in a ruleset's file."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from rules.dice import Roller
from rules.files import InvalidError, Problem
from rules.formulas import FormulaError, Run, Value, parse, show
from rules.formulas.values import equal
from rules.game import Game
from rules.names import fold
from rules.play.enrolment import enrol
from rules.play.posts import rule
from rules.play.sheets.sheet import Given
from rules.play.sheets.table import Table
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.schema import Example
from rules.rulings import Command, Post, State
from rules.settings import Settings
from rules.world import MemoryWorld

_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)
_CAST = {"sheet": "Hero", "target": "Target"}


class _MismatchError(Exception):
    """The example's dice are not the ones that the rules rolled."""


class _ListedDice:
    """An example's dice, in order, whoever rolls them."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self.faces = list(faces)

    def roller(self, key: str) -> Roller:
        return self

    def die(self, sides: int) -> int:
        return self.between(1, sides)

    def between(self, low: int, high: int) -> int:
        if not self.faces:
            raise _MismatchError(f"A roll of {low}-{high} was needed, and `dice` has no more.")
        if not low <= self.faces[0] <= high:
            raise _MismatchError(f"A roll of {low}-{high} can't give {self.faces[0]}.")
        return self.faces.pop(0)


def run_examples(ruleset: Ruleset) -> list[Problem]:
    problems = []
    for index, example in enumerate(ruleset.file.examples):
        try:
            found = list(_failures(ruleset, example))
        except _MismatchError as error:
            found = [Problem(("dice",), str(error))]
        except InvalidError as error:
            found = [Problem(_place(each), each.message) for each in error.problems]
        except FormulaError as error:
            found = [Problem((), f"The rules could not work this out. {error}")]
        problems += [Problem(("examples", index, *each.path), each.message) for each in found]
    return problems


def try_catalog_sheets(ruleset: Ruleset) -> None:
    """Raises InvalidError for a summon's or an NPC's sheet that could not be played."""
    game = Game(ruleset, {}, {}, Settings())
    enrol(Table(game, MemoryWorld(), "scene", _ListedDice(()), _ANY_TIME), {})


def _place(problem: Problem) -> tuple[str | int, ...]:
    keys = {name: key for key, name in _CAST.items()}
    match problem.path:
        case ("characters", str(name), *rest):
            return (keys[name], *rest)
    return problem.path


def _failures(ruleset: Ruleset, example: Example) -> Iterator[Problem]:
    game, world, dice = (
        Game(ruleset, {}, example.catalog, Settings()),
        MemoryWorld(),
        _ListedDice(example.dice),
    )

    def table() -> Table:
        return Table(game, world, "scene", dice, _ANY_TIME)

    sheets = {"Hero": {**example.sheet, "player": "hero"}}
    sheets["Target"] = example.sheet if example.target is None else example.target
    if example.target is None and example.action:
        required = (each.name for each in game.sheet_fields.values() if each.required)
        sheets["Target"] = {name: example.sheet.get(name) for name in required}
    world.keep(enrol(table(), sheets))
    commands = tuple(Command(slot, "action", text) for slot, text in enumerate(example.action))
    ruling = world.keep(rule(table(), Post("1", "hero", False, commands, "1", words=example.words)))
    reply = " / ".join("".join(span.text for span in line) for line in ruling.lines)
    if not example.says and any(verdict.state != State.RESOLVED for verdict in ruling.verdicts):
        yield Problem(("action",), f"This action did not resolve. The reply was: {reply}")
    for text in (text for text in example.says if text not in reply):
        yield Problem(("says",), f"The reply does not say {text}. It was: {reply}")
    if dice.faces:
        yield Problem(
            ("dice",), f"These dice were never rolled: {', '.join(map(str, dice.faces))}."
        )
    yield from _wrong_values(table(), example)


def _wrong_values(table: Table, example: Example) -> Iterator[Problem]:
    hero, target = (
        table.sheet(table.state.cast.by_name()[name.lower()].id) for name in _CAST.values()
    )
    scope = Given(hero, {"target": target})
    for text, expected in example.expect.items():
        try:
            got = parse(text).evaluate(scope, Run(None))
        except FormulaError as error:
            yield Problem(("expect", text), str(error))
            continue
        if not _matches(got, expected, scope):
            yield Problem(
                ("expect", text), f"{text} should be {show(expected)}, and is {show(got)}."
            )


def _matches(got: Value, expected: tuple[str, ...], scope: Given) -> bool:
    """What is expected is words, in any order, or else one formula."""
    words = got if isinstance(got, tuple) else (got,)
    if sorted(fold(show(word)) for word in words) == sorted(map(fold, expected)):
        return True
    with suppress(FormulaError):
        wanted = [parse(each).evaluate(scope, Run(None)) for each in expected]
        return len(wanted) == 1 and equal(got, wanted[0], Run(None))
    return False
