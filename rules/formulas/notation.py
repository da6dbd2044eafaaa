"""Reading dice notation, in which a space ends the dice."""

import re
from abc import ABC, abstractmethod
from functools import lru_cache

from rules.formulas.limits import MAX_DICE, TOO_MANY_DICE, FormulaError
from rules.formulas.pools import Modifier, Pool
from rules.formulas.scanner import SIGNS, Scanner
from rules.formulas.tree import Binding, FixedDice, Node, VariableDice, rolled

_COMPARISON = r"[<>=]=|<(?!>)|[>=≤≥]"
_MODIFIER = re.compile(
    rf"""(?:
      (?P<letters>k[hl]?|d[hl]|!|(?P<selects>r[ro]?|e))(?(selects)(?P<selector>{_COMPARISON})?)
    | (?P<success>{_COMPARISON})(?=[^\s=])
    )
    (?P<number>(?(letters)(?(selector)-?)|-?)[0-9]++(?![.%]|d[0-9%f(]))?""",
    re.VERBOSE,
)
_shared_pool = lru_cache(maxsize=256)(Pool)


class DiceReader(Scanner, ABC):
    """The part of the parser that reads dice."""

    __slots__ = ("dice_written", "rolls")

    def __init__(self, text: str) -> None:
        self.rolls = False
        self.dice_written = 0
        super().__init__(text)

    @abstractmethod
    def expression(self, tighter_than: Binding = Binding.LOOSEST) -> Node: ...

    def dice(self, count: Node | int | None = None) -> Node:
        """The dice that start at this token; `count` is a bracket that came just before it."""
        start = self.start
        written_count, _, written_sides = self.token.partition("d")
        if written_count:
            count = int(written_count)
        sides = int(written_sides) if written_sides.isdigit() else written_sides.upper()
        dice = VariableDice(count, self._bracket() if sides == "" else sides, self._modifiers())
        self.advance()
        self.rolls = True
        self.dice_written += count if isinstance(count, int) else 1
        try:
            if self.dice_written > MAX_DICE:
                raise FormulaError(TOO_MANY_DICE)
            return _fixed(dice) or dice
        except FormulaError as error:
            raise FormulaError(error.message, start) from None

    def _modifiers(self) -> list[tuple[Modifier, Node | int | None]]:
        modifiers = []
        while match := _MODIFIER.match(self.plain, self.end):
            if self.plain.startswith("!=", self.end):
                raise FormulaError(
                    "Put spaces around != to compare the total. For exploding dice, write e.",
                    self.end,
                )
            self.end = match.end()
            comparison = match["selector"] or match["success"] or ""
            modifier = Modifier(match["letters"] or "", SIGNS.get(comparison, comparison))
            modifiers.append((modifier, self._operand(modifier, match["number"])))
        return modifiers

    def _operand(self, modifier: Modifier, number: str | None) -> Node | int | None:
        if number:
            return int(number)
        if self.plain.startswith("(", self.end):
            return self._bracket()
        if not modifier.letters:
            return self._target()
        if modifier.comparison or modifier.letters.startswith("r"):
            raise FormulaError("Say which faces are rolled again, as in r1, r<3 or e6.", self.end)
        return None

    def _bracket(self) -> Node:
        """Read the bracket after this token, stopping on its `)` so that the dice can go on."""
        self.advance()
        self.expect("(")
        inside = rolled(self.expression())
        if self.token != ")":
            raise self.unexpected('")"')
        return inside

    def _target(self) -> Node:
        """Read the `difficulty` of `10d10>=difficulty`, then step back to where it ended."""
        self.advance()
        target = rolled(self.expression(Binding.SIGN))
        self.end = len(self.plain[: self.start].rstrip())
        return target


def _fixed(dice: VariableDice) -> FixedDice | None:
    known = []
    for modifier, operand in dice.modifiers:
        if isinstance(operand, Node):
            return None
        known.append((modifier, operand))
    if isinstance(dice.count, Node) or isinstance(dice.sides, Node):
        return None
    return FixedDice(_shared_pool(dice.count, dice.sides, tuple(known)))
