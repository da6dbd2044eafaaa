"""What all the formulas of one command share."""

from typing import TYPE_CHECKING

from rules.dice import Roller
from rules.formulas.limits import MAX_DICE, MAX_STEPS, TOO_MANY_DICE, FormulaError

if TYPE_CHECKING:
    from rules.formulas.working import Working


class Run:
    """One command's dice and budgets.

    A Scope or Subject sets `secret` when it hands out a hidden value. `working` is the part being
    explained, and None while nothing is.
    """

    __slots__ = ("_dice_left", "_steps_left", "depth", "roller", "secret", "working")

    def __init__(self, roller: Roller | None = None) -> None:
        self.roller = roller
        self.secret = False
        self.depth = 0
        self.working: Working | None = None
        self._steps_left = MAX_STEPS
        self._dice_left = MAX_DICE

    def spend(self, n: int = 1) -> None:
        self._steps_left -= n
        if self._steps_left < 0:
            raise FormulaError(f"This takes too long to work out: over {MAX_STEPS:,} steps.")

    def take_dice(self, count: int) -> Roller:
        """The roller, once `count` dice are paid for."""
        if self.roller is None:
            raise FormulaError("Dice can't be rolled here.")
        if count > self._dice_left:
            raise FormulaError(TOO_MANY_DICE)
        self._dice_left -= count
        return self.roller
