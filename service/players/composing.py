"""An action block in the making."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules import Forecast, Member, State, Weighed, forecast
from service.players.receipts import Visit
from service.referee.setups import Recent
from service.store.models.games import AuthorRow, SceneRow

MOST_ACTIONS = 8
LONGEST_ACTION = 300
_LEFT_OUT = (State.REFUSED, State.UNCLEAR)

# A block grows by one action a page, and the odds of those before it have not changed.
_weighed: Recent[Weighed] = Recent(1024)


@dataclass(frozen=True, slots=True)
class Draft:
    forecasts: list[Forecast]
    block: str
    """Ready to post: the actions that would be refused are not in it."""
    is_double_post: bool
    """The player's is the last post, so that these actions may have to share its budget."""


def fault_in(actions: Sequence[str]) -> str | None:
    if len(actions) > MOST_ACTIONS:
        return f"The composer takes {MOST_ACTIONS} actions at most."
    if any(len(action) > LONGEST_ACTION for action in actions):
        return f"An action here may have {LONGEST_ACTION} characters at most."
    # Otherwise a link could plant a command of its own in what its reader copies.
    if any(mark in action for action in actions for mark in "[]\\"):
        return "An action can't hold square brackets or backslashes."
    return None


def draft(visit: Visit, character: Member, actions: Sequence[str]) -> Draft:
    sitting, player = visit.sitting, str(character.player)
    table = sitting.table(visit.entry.scene, sitting.now)
    scene, author = sitting.rows.get(SceneRow, table.scene), sitting.rows.get(AuthorRow, player)
    is_double_post = scene and scene.last_author == player and not sitting.is_gm(player)
    streak = author.latest[table.scene]["streak"] if author and is_double_post else ""
    game = sitting.game
    moment = game.setup_version, game.last_entry, sitting.now.date(), sitting.now.hour
    asker = table.scene, character.id, streak

    def memory(place: int, weigh: Callable[[], Weighed]) -> Weighed:
        return _weighed.get((moment, asker, *actions[: place + 1]), weigh)

    forecasts = forecast(table, character.id, actions, streak, memory)
    tag = "action" if len(sitting.cast().of_player(player)) == 1 else f"action={character.name}"
    legal = (a for a, seen in zip(actions, forecasts, strict=True) if seen.state not in _LEFT_OUT)
    block = "\n".join(f"[{tag}]{action}[/action]" for action in legal)
    return Draft(forecasts, block, bool(streak) and not table.fight)
