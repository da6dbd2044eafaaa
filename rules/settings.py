"""How a table likes to play, whatever its rule system."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, Field

from rules.files import FileModel, suggest
from rules.ruleset.schema import TurnOrder

LONGEST_TURN_HOURS = 24 * 90


def _known_zone(name: str) -> str:
    zones = {zone.casefold(): zone for zone in available_timezones()}
    if name.casefold() not in zones:
        hint = suggest(name, zones.values()) or " Write it like Europe/London."
        raise ValueError(f"There is no time zone called {name}.{hint}")
    return zones[name.casefold()]


class Settings(FileModel):
    hold_pvp: bool = True
    """Harming another player's character outside a GM-started combat waits for the GM."""
    double_post_hours: float = Field(default=12, ge=0, le=24 * 365)
    """How long a double post shares its budget. At 0, every post has its own."""
    time_zone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    turn_order: TurnOrder | None = None
    """In place of the ruleset's own."""
    turn_hours: float = Field(default=0, ge=0, le=LONGEST_TURN_HOURS)
    """How long a character has to post. At 0 there is no clock."""
    reminder_hours: float | None = Field(default=None, gt=0, le=LONGEST_TURN_HOURS)
    """How long before the deadline the reminder comes. Left out, a quarter of the clock."""
    skip_weekends: bool = False
    missed_turn: Literal["pass", "ask"] = "pass"
    """What happens at the deadline of a character with no standing orders."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
