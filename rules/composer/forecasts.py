"""What would come of a block of actions, worked out without rolling the game's dice."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from rules.composer import odds
from rules.composer.scratch import ScratchTable
from rules.dice import Draws, middle
from rules.formulas import FormulaError, Run
from rules.play.combat import fights
from rules.play.commands.fallbacks import Intent
from rules.play.effects import budget
from rules.play.effects.act import Act
from rules.play.errors import HoldError, QueuedError, RefusalError
from rules.play.floor import Floor
from rules.play.hearing import Hearing
from rules.play.report import Block
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import Task
from rules.rulings import Command, Post, Span, State

_POST = "forecast"
_MOST_RESULTS = 8
"""More than this is a spread of totals, not a choice of outcomes."""
_NO_RESULT = Span("nothing else", tone="muted")


@dataclass(frozen=True, slots=True)
class Odds:
    """Of an action's first result: with several targets, the first one's."""

    chances: Mapping[Span, Fraction]
    exact: bool

    @property
    def success(self) -> Fraction:
        good = (chance for result, chance in self.chances.items() if result.tone == "good")
        return sum(good, Fraction())


@dataclass(frozen=True, slots=True)
class Forecast:
    title: str
    state: State | None
    """None where that turns on a hidden figure."""
    reason: str
    cost: Sequence[str]
    odds: Odds | None
    hidden: bool
    """It reads a hidden figure, so it has no odds."""


type Weighed = tuple[Odds | None, bool]
"""An action's odds, and whether any trial of it read a hidden figure."""
type Memory = Callable[[int, Callable[[], Weighed]], Weighed]
"""Given an action's place in the block and the way to weigh it, answers from memory if it can."""


def forecast(
    table: Table,
    entity: str,
    actions: Sequence[str],
    streak: str,
    memory: Memory = lambda place, weigh: weigh(),
) -> list[Forecast]:
    """One for each action, as the character's player would post them now.

    Each action's odds take the dice before it to have fallen in the middle.
    """
    scratch = ScratchTable(table)
    actor = scratch.sheet(entity)
    commands = tuple(Command(n, "action", text, actor.name) for n, text in enumerate(actions))
    hearing = _Trial(scratch, Post(_POST, actor.player or "", False, commands, streak), memory)
    fights.advance(scratch)
    hearing.hear([Task(command, entity) for command in commands])
    return hearing.forecasts


class _Stop(Exception):
    """Ends one trial of an action, and takes back what it did."""


class _AnyTurn(Floor):
    """Lets an action that would be queued go ahead, as it will when its turn comes."""

    waits = ""

    def admit(self, actor: Sheet, intent: Intent | None, slot: int) -> None:
        try:
            super().admit(actor, intent, slot)
        except QueuedError as queued:
            self.waits = str(queued)
            actor.set("turn", {"id": actor.table.round_id})
            self._open(actor, slot)


class _Trial(Hearing):
    table: ScratchTable
    floor: _AnyTurn

    def __init__(self, table: ScratchTable, post: Post, memory: Memory) -> None:
        super().__init__(table, post, table.now)
        self._memory = memory
        self.floor = _AnyTurn(table, post, table.now, late=False)
        self.forecasts: list[Forecast] = []
        self._odds: Odds | None = None
        self._hidden = False

    def _rule(self, task: Task) -> None:
        self._odds, self._hidden = None, False
        super()._rule(task)
        slot = task.command.slot
        block = next(b for b in self.table.report.blocks if b.key == (_POST, slot, task.actor))
        state = State.UNCLEAR if slot in self.unclear else self.table.verdicts[_POST, slot].state
        if state != State.RESOLVED:
            reason = "" if self._hidden or not block.reason else block.reason.text
            known = None if self._hidden else state
            self.forecasts.append(Forecast(block.title, known, reason, (), None, self._hidden))
            return
        actor, waits = self.table.sheet(str(task.actor)), self.floor.waits
        cost = [_priced(actor, name, amount) for name, amount in block.paid.items() if amount]
        state, chances = State.QUEUED if waits else state, None if self._hidden else self._odds
        self.forecasts.append(Forecast(block.title, state, waits, cost, chances, self._hidden))

    def _resolve(self, act: Act, task: Task, intent: Intent | None) -> None:
        self.table.wanted_hidden = False
        try:
            self._odds, self.table.wanted_hidden = self._memory(
                task.command.slot,
                lambda: (self._weigh(act, task, intent), self.table.wanted_hidden),
            )
            super()._resolve(act, task, intent)
        finally:
            self._hidden = self.table.wanted_hidden

    def _weigh(self, act: Act, task: Task, intent: Intent | None) -> Odds | None:
        trial = partial(self._first_result, act, task, intent)
        trial(middle)
        if self.table.wanted_hidden:
            return None
        exact = odds.counted(trial)
        chances = exact or odds.sampled(trial)
        if len(chances) > _MOST_RESULTS or set(chances) == {_NO_RESULT}:
            return None
        return Odds(chances, exact=exact is not None)

    def _first_result(self, act: Act, task: Task, intent: Intent | None, draw: odds.Draw) -> Span:
        block = Block()

        def result() -> Span | None:
            return next((outcome.word for outcome in block.outcomes if outcome.word), None)

        def until_decided(low: int, high: int) -> int:
            if result():
                raise _Stop
            return draw(low, high)

        trial = replace(
            act, run=Run(Draws(until_decided)), block=block, variables={}, secrets=set()
        )
        try:
            with suppress(_Stop), self.table.atomic():
                super()._resolve(trial, task, intent)
                raise _Stop
        except (RefusalError, FormulaError) as error:
            return Span(State.HELD if isinstance(error, HoldError) else State.REFUSED, tone="muted")
        return result() or _NO_RESULT


def _priced(actor: Sheet, name: str, amount: int) -> str:
    if name in actor.game.rules.budget:
        return budget.in_words(actor, name, amount)
    return f"{amount} {actor.game.fields[name].label}"
