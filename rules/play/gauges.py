"""A pool as it is shown: as figures, as a bar, or as a word."""

from dataclasses import dataclass

from rules.play.sheets.sheet import Sheet
from rules.play.sheets.writing import maximum, own_number

WORDS = _DOWN, _NEAR_DEATH, _WOUNDED, _UNHURT = "down", "near death", "wounded", "unhurt"
"""From worst to best."""
_BAR_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Gauge:
    label: str
    value: int
    maximum: int | None
    fills: bool = False
    """Whether harm adds to it."""

    def __str__(self) -> str:
        if self.maximum is not None:
            return f"{self.value}/{self.maximum} {self.label}"
        is_plural = self.label.endswith("s")
        return f"{self.label} {self.value}" if is_plural else f"{self.value} {self.label}"

    @property
    def bar(self) -> str:
        """Empty only at 0, and full only when nothing is lost."""
        if not self.maximum:
            return ""
        filled = max(self.value > 0, _BAR_LENGTH * self.value // self.maximum)
        return "█" * filled + "░" * (_BAR_LENGTH - filled)

    @property
    def left(self) -> int:
        """How much more harm it can take."""
        return (self.maximum or 0) - self.value if self.fills else self.value

    @property
    def word(self) -> str:
        """What the thread sees in place of hidden figures."""
        if self.fills and not self.maximum:
            return _WOUNDED if self.value else _UNHURT
        if self.left <= 0:
            return _DOWN
        if self.left >= (self.maximum or 0):
            return _UNHURT
        return _NEAR_DEATH if 4 * self.left <= (self.maximum or 0) else _WOUNDED


def gauge(sheet: Sheet, pool: str) -> Gauge:
    label, fills = sheet.game.fields[pool].label, sheet.game.rules.pools[pool].fills
    return Gauge(label, int(own_number(sheet, pool)), maximum(sheet, pool), fills)
