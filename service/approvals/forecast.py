"""What approving a queue item would do, rehearsed with dice that are not the game's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

import rules
from rules import Line, RefusalError, Ruling, Span, UnfinishedSheetError
from service.referee.amending import amendment_of
from service.referee.decisions import held_of, late_part, missed_timers
from service.referee.queue import Kind
from service.referee.shares import has_share, set_apart, standing_changes, standing_routines
from service.referee.sitting import Sitting
from service.store.models.games import EntryRow, ItemRow

_LUCKS = (0.5, 0, 0.999)
_MOST_CHARACTERS = 12
_UNROLLED = Span("to be rolled", tone="muted")
_CONDITIONS = "conditions"


@dataclass(frozen=True, slots=True)
class Effect:
    character: str
    label: str
    before: str | None
    after: str | None
    """None where the dice decide."""


@dataclass(frozen=True, slots=True)
class Forecast:
    lines: Sequence[Line] = ()
    """As much of the ruling as luck has no part in."""
    effects: Sequence[Effect] = ()
    rolls: bool = False
    obstacle: str | None = None
    unfinished: UnfinishedSheetError | None = None


@dataclass(slots=True)
class _LoadedDice:
    """Every die falls the same share of the way up."""

    luck: float
    drawn: bool = False

    def roller(self, key: str) -> Self:
        return self

    def die(self, sides: int) -> int:
        return self.between(1, sides)

    def between(self, low: int, high: int) -> int:
        self.drawn |= low < high
        return low + int(self.luck * (high - low + 1))


@dataclass(slots=True)
class _Rehearsal:
    sitting: Sitting
    """Its own, which is never written."""
    dice: _LoadedDice
    lines: Sequence[Line] = ()
    touched: dict[str, None] = field(default_factory=dict)

    def take(self, ruling: Ruling) -> None:
        self.sitting.store(ruling)
        self.lines = ruling.lines
        self.touched |= {change.entity.partition("@")[0]: None for change in ruling.changes}


def undone_by_approving(sitting: Sitting, item: ItemRow) -> list[EntryRow]:
    if item.kind == Kind.EDIT:
        return amendment_of(sitting, item).entries
    return missed_timers(sitting, item) if item.kind == Kind.LATE else []


def forecast(sitting: Sitting, item: ItemRow) -> Forecast:
    """Later rulings are taken to stand."""
    try:
        runs = [_rehearse(sitting, item, _LUCKS[0])]
        if rolls := runs[0].dice.drawn:
            runs += [_rehearse(sitting, item, luck) for luck in _LUCKS[1:]]
    except UnfinishedSheetError as error:
        return Forecast(unfinished=error)
    except RefusalError as error:
        return Forecast(obstacle=str(error))
    return Forecast(list(_shared_lines(runs)), list(_effects(sitting, item.scene, runs)), rolls)


def _rehearse(real: Sitting, item: ItemRow, luck: float) -> _Rehearsal:
    dice = _LoadedDice(luck)
    sitting = Sitting(real.connection, real.game.id, real.now, lambda secret: dice)
    run = _Rehearsal(sitting, dice)
    for entry in reversed(undone_by_approving(sitting, item)):
        if item.kind == Kind.EDIT and item.post:
            set_apart(entry, item.post)
        post = item.post if has_share(entry, item.post) else entry.post
        table, changes = sitting.table(entry.scene, sitting.now), standing_changes(entry, item.post)
        routines = standing_routines(entry, item.post)
        run.take(rules.revert(table, changes, routines, rearm=item.kind == Kind.LATE, post=post))
    if item.kind == Kind.HELD:
        run.take(rules.approve(sitting.table(item.scene, sitting.now), held_of(item), None))
    elif item.kind == Kind.EDIT:
        amendment = amendment_of(real, item)
        amendment.check(item.number, "keep")
        run.take(amendment_of(sitting, item).apply())
    elif item.kind == Kind.LATE:
        run.take(late_part(sitting, item).ruling())
    return run


def _shared_lines(runs: Sequence[_Rehearsal]) -> Iterator[Line]:
    for line in filter(None, runs[0].lines):
        if all(line in run.lines for run in runs):
            yield line
        elif line[0].bold and all(line[0] in chain.from_iterable(run.lines) for run in runs):
            yield line[0], _UNROLLED


def _effects(real: Sitting, scene: str, runs: Sequence[_Rehearsal]) -> Iterator[Effect]:
    casts = [sitting.cast().members for sitting in (real, *(run.sitting for run in runs))]
    touched = dict.fromkeys(chain.from_iterable(run.touched for run in runs))
    members = [next(filter(None, (cast.get(each) for cast in casts)), None) for each in touched]
    for member in list(filter(None, members))[:_MOST_CHARACTERS]:
        before = _figures(real, scene, member.id)
        afters = [_figures(run.sitting, scene, member.id) for run in runs]
        for label in dict.fromkeys(chain(before, *afters)):
            outcomes = {after.get(label, "gone") for after in afters}
            if outcomes != {before.get(label, "none")}:
                certain = outcomes.pop() if len(outcomes) == 1 else None
                yield Effect(member.name, label, before.get(label), certain)


def _figures(sitting: Sitting, scene: str, character: str) -> dict[str, str]:
    if character not in sitting.cast().members:
        return {}
    seen = rules.overview(sitting.table(scene, sitting.now), character)
    pools = {pool.label: str(pool.value) for pool in seen.pools}
    return {**pools, _CONDITIONS: ", ".join(seen.conditions) or "none"}
