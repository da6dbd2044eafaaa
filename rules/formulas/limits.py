"""What a formula may cost, and the error for one that is wrong or costs more."""

MAX_LENGTH = 2_000
MAX_NESTING = 32
MAX_FORMULA_DEPTH = 40
MAX_STEPS = 200_000
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 10**15
MAX_DENOMINATOR = 10**60
MAX_ENTRIES = 10_000
MAX_TEXT = 10_000

TOO_MANY_DICE = f"That is too many dice: the limit is {MAX_DICE:,}."


class FormulaError(ValueError):
    """A mistake in a formula. The message never quotes a value, since it may be hidden.

    `position` is the index in the formula's text, for a mistake found while reading it.
    """

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.position = position
