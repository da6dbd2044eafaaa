"""What a GM said about a pasted post: commands to leave out, and the board's own rolls."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import blake2b
from itertools import count

from rules import Dice, Draws, Line, Roller, Span, command_of
from service.referee.rows import Rows
from service.store.models.desk import PasteRow
from webhooks.markup import PostReading


def digest_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def without_left_out(rows: Rows, post: str, text: str, reading: PostReading) -> PostReading:
    paste = rows.get(PasteRow, post)
    if not (places := paste and paste.left_out.get(digest_of(text))):
        return reading
    kept = (command for place, command in enumerate(reading.commands) if place not in places)
    return replace(reading, commands=tuple(kept))


@dataclass(frozen=True, slots=True)
class Misfit:
    """A roll that was entered for a die which has no such face."""

    slot: int
    face: int
    low: int
    high: int

    def __str__(self) -> str:
        return f"{self.face} can't be a roll of {self.low} to {self.high}"


class BoardDice:
    """The game's dice, except where the GM entered the board's.

    A roll is tied to its die when first drawn. A replay with another die scales it, as it does
    any other roll.
    """

    def __init__(self, rows: Rows, own: Dice) -> None:
        self._rows = rows
        self._own = own
        self._drawn: dict[tuple[str, int], dict[int, str]] = defaultdict(dict)
        self.misfits: list[Misfit] = []

    def roller(self, key: str) -> Roller:
        own, command = self._own.roller(key), command_of(key)
        paste = command and self._rows.get(PasteRow, command[0])
        if not (command and paste and str(command[1]) in paste.rolls):
            return own
        places = count()

        def draw(low: int, high: int) -> int:
            # Drawn in any case, so that the game's later draws keep their places.
            face = own.between(low, high)
            entered = self._draw(paste, command[1], next(places), low, high) if low < high else None
            return face if entered is None else entered

        return Draws(draw)

    def _draw(self, paste: PasteRow, slot: int, place: int, low: int, high: int) -> int | None:
        """None where Turnkeeper must roll."""
        entered = paste.rolls[str(slot)]
        if place >= len(entered):
            return None
        face, *die = entered[place]
        if not die:
            if not low <= face <= high:
                self.misfits.append(Misfit(slot, face, low, high))
                return None
            entered[place] += (die := [low, high])
            self._rows.save(paste)
        share = (face - die[0] + Fraction(1, 2)) / (die[1] - die[0] + 1)
        scaled = low + int(share * (high - low + 1))
        self._drawn[paste.post, slot][place] = f"{face}" + (f" (now {scaled})" * (scaled != face))
        return scaled

    def take_notes(self) -> list[Line]:
        """What the reply must say about the rolls drawn since this was last called."""
        drawn = "; ".join(", ".join(faces.values()) for faces in self._drawn.values())
        notes = [f"Rolled on the board, and entered by the GM: {drawn}."] if drawn else []
        # The die is not named: its size may come from a hidden value.
        notes += [
            f"The board's roll of {face} did not fit its die, so Turnkeeper rolled that one."
            for face in dict.fromkeys(misfit.face for misfit in self.misfits)
        ]
        self._drawn.clear()
        self.misfits.clear()
        return [(Span(note),) for note in notes]
