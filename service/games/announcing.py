"""Telling a game's players that its rules have changed under them."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules import Ruling, Span
from rules.files import key
from rules.names import spoken
from service.referee.commands import shorten
from service.referee.ledger import Occasion, enter
from service.referee.replies import Reply, plain
from service.referee.setups import GameSettings
from service.referee.sitting import Sitting


def announce_changes(
    sitting: Sitting, scene: str, changed: Mapping[str, list[Any]], by: str | None
) -> None:
    """`changed` holds parts of the set-up as [before, after]. Until play begins, none is news."""
    if not (sitting.game.last_ruling and (news := list(_news(sitting, changed)))):
        return
    heading = (Span(f"{by or 'The GM'} has changed the rules, from this ruling on.", bold=True),)
    reply = Reply(sitting)
    occasion = Occasion("setup", scene, sitting.now, author=by)
    enter(sitting, Ruling(lines=[heading, *map(plain, news)]), occasion, reply)
    reply.send()


def _news(sitting: Sitting, changed: Mapping[str, list[Any]]) -> Iterator[str]:
    if "ruleset" in changed:
        yield f"The game has a new ruleset, or a new version: {sitting.setup.rules.ruleset.name}."
    if "house_rules" in changed:
        yield from _differences(*changed["house_rules"])
    if "settings" in changed:
        defaults = GameSettings().model_dump(mode="json")
        yield from _differences(*(defaults | given for given in changed["settings"]))


def _differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    old, new = ({key(name): value for name, value in each.items()} for each in (before, after))
    for name in old | new:
        was, now = _worded(old.get(name)), _worded(new.get(name))
        if was != now:
            yield f"{spoken(name).capitalize()}: {was} → {now}."


def _worded(value: object) -> str:
    match value:
        case None:
            return "the usual"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case list():
            return shorten(", ".join(map(str, value)))
        case _:
            return shorten(str(value))
