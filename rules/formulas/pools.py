"""Rolling a handful of dice, with its rerolls, explosions, kept dice and successes."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules.formulas.limits import MAX_DICE, MAX_SIDES, TOO_MANY_DICE, FormulaError
from rules.formulas.run import Run

_NAMED_DICE = {"%": range(1, 101), "F": range(-1, 2)}
_FUDGE_FACES = {-1: "-1", 0: "0", 1: "+1"}


class Modifier(NamedTuple):
    """What follows the dice, as in `kh3` or `r<3`. A count of successes has no letters."""

    letters: str
    comparison: str


class Pool:
    """Dice whose every number is known. Making one refuses dice that can't be rolled."""

    __slots__ = (
        "_count",
        "_explode",
        "_faces",
        "_keep",
        "_notation",
        "_once",
        "_reroll",
        "_success",
    )

    def __init__(
        self,
        count: int | None,
        sides: int | str,
        modifiers: Sequence[tuple[Modifier, int | Fraction | None]],
    ) -> None:
        self._notation = f"d{sides}" if count is None else f"{count}d{sides}"
        self._count = 1 if count is None else count
        if self._count < 0:
            raise FormulaError("The number of dice can't be below 0.")
        if self._count > MAX_DICE:
            raise FormulaError(TOO_MANY_DICE)
        if isinstance(sides, int) and not 1 <= sides <= MAX_SIDES:
            raise FormulaError(f"A die has from 1 to {MAX_SIDES:,} sides.")
        self._faces = range(1, sides + 1) if isinstance(sides, int) else _NAMED_DICE[sides]
        self._reroll: tuple[range, ...] = ()
        self._once: tuple[range, ...] = ()
        self._explode: tuple[range, ...] = ()
        self._keep: tuple[slice, ...] = ()
        self._success: range | None = None
        for modifier, operand in modifiers:
            self._modify(modifier, operand)
        if (self._reroll or self._explode) and _cover(self._reroll + self._explode, self._faces):
            raise FormulaError("These dice would never stop: every face is rolled again.")

    def _modify(self, modifier: Modifier, operand: int | Fraction | None) -> None:
        letters, comparison = modifier
        self._notation += f"{letters}{comparison}{'' if operand is None else operand}"
        if letters.startswith(("k", "d")):
            self._keep += (_kept(letters, 1 if operand is None else max(0, floor(operand))),)
            return
        faces = _matching(self._faces, comparison, self._faces[-1] if operand is None else operand)
        if letters in ("!", "e"):
            self._explode += (faces,)
        elif letters in ("r", "rr"):
            self._reroll += (faces,)
        elif letters == "ro":
            self._once += (faces,)
        elif self._success is None:
            self._success = faces
        else:
            raise FormulaError("Dice can count successes against only one number.")

    def roll(self, run: Run) -> int:
        die = run.take_dice(self._count).die
        sides, shift = len(self._faces), self._faces.start - 1
        faces: list[int] = []
        discarded: dict[int, list[int]] = {}
        rolls_again = self._reroll or self._once or self._explode
        for _ in range(self._count):
            faces.append(die(sides) + shift)
            if rolls_again:
                self._roll_again(faces, discarded, run)
        kept = faces
        for part in self._keep:
            kept = sorted(kept)[part]
        if run.working is not None:
            is_plain = not (rolls_again or self._keep or shift)
            marks = [*map(repr, faces)] if is_plain else self._marked(faces, discarded, kept)
            run.working.note_dice(self._notation, marks)
        return sum(kept if self._success is None else map(self._success.__contains__, kept))

    def _roll_again(self, faces: list[int], discarded: dict[int, list[int]], run: Run) -> None:
        """Reroll and explode the last of `faces`, noting by its index what each one replaced."""
        while True:
            last = len(faces) - 1
            if _among(
                faces[last], self._reroll if last in discarded else self._reroll + self._once
            ):
                discarded.setdefault(last, []).append(faces.pop())
            elif not _among(faces[last], self._explode):
                return
            faces.append(self._faces[run.take_dice(1).die(len(self._faces)) - 1])

    def _marked(
        self, faces: list[int], discarded: dict[int, list[int]], kept: list[int]
    ) -> list[str]:
        spell = _FUDGE_FACES.__getitem__ if self._faces.start < 0 else str
        marks = list(map(spell, faces))
        for index, earlier in discarded.items():
            marks[index] = f"{'/'.join(map(spell, earlier))} rerolled to {marks[index]}"
        if self._explode:
            marks = [
                mark + "!" * _among(face, self._explode)
                for mark, face in zip(marks, faces, strict=True)
            ]
        if len(kept) < len(faces):
            left = dict.fromkeys(faces, 0)
            for face in kept:
                left[face] += 1
            for index, face in enumerate(faces):
                left[face] -= 1
                if left[face] < 0:
                    marks[index] += " dropped"
        return marks


def _kept(letters: str, number: int) -> slice:
    """The part to keep of the faces in rising order."""
    if letters == "kl":
        return slice(number)
    if letters == "dl":
        return slice(number, None)
    if letters == "dh":
        return slice(-number or None)
    return slice(-number, None) if number else slice(0)


def _matching(faces: range, comparison: str, target: int | Fraction) -> range:
    at_least, above = ceil(target), floor(target) + 1
    start = {"<": faces.start, "<=": faces.start, ">": above}.get(comparison, at_least)
    stop = {">": faces.stop, ">=": faces.stop, "<": at_least}.get(comparison, above)
    return range(start, stop)


def _among(face: int, spans: tuple[range, ...]) -> bool:
    return any(face in span for span in spans)


def _cover(spans: tuple[range, ...], faces: range) -> bool:
    reached = faces.start
    for span in sorted(spans, key=lambda span: span.start):
        if span.start <= reached:
            reached = max(reached, span.stop)
    return reached >= faces.stop
