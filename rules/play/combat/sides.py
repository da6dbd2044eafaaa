"""Sides that hold for one fight: `start combat with Mira, Hound vs Bram`."""

from collections.abc import Sequence

from rules.play import keys
from rules.play.sheets.sheet import Sheet


def draw_up(teams: Sequence[Sequence[Sheet]]) -> None:
    """A team takes a side that one of it already has, so that later arrivals fall in with it."""
    taken: set[str] = set()
    for team in sorted(teams, key=lambda team: not any(sheet.player for sheet in team)):
        usual = (sheet.side for sheet in sorted(team, key=lambda sheet: not sheet.player))
        side = next((each for each in usual if each not in taken), team[0].name)
        taken.add(side)
        for sheet in team:
            if sheet.side != side:
                sheet.set(keys.USUAL_SIDE, [sheet.get("side")])
                sheet.set("side", side)
