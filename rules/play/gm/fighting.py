"""The GM's commands for a fight: who takes part, skipping a turn, and its end."""

import re
from collections import defaultdict

from rules.names import listed
from rules.play import keys
from rules.play.combat import fights, order, turns
from rules.play.commands.references import Finder, Found, sheets_in
from rules.play.commands.request import Request
from rules.play.effects import endings
from rules.play.errors import RefusalError, UnclearError
from rules.play.gm import bestiary, giving
from rules.play.sheets import presence
from rules.play.sheets.sheet import Sheet

_VERSUS = re.compile(r"\b(?:vs|versus|against)\b\.?", re.IGNORECASE)


def start(request: Request) -> None:
    table = request.table
    teams = _teams(request) if request.named() else [_everyone_free(request)]
    fights.start(table, f"{request.post.id}.{request.command.slot}", teams)
    names = (listed(sheet.name for sheet in team) for team in teams)
    request.block.title = f"Start combat with {' against '.join(names)}"


def end(request: Request) -> None:
    giving.reward(request, fights.end(request.table))


def skip(request: Request) -> None:
    """A group whose turns come one after another is skipped as a whole."""
    table, named = request.table, request.named()
    if not named and len(up := order.up(table)) > 1:
        raise UnclearError(f"Say who to skip: {', '.join(each.name for each in up)}, or all.")
    _skip(request, named or order.up(table))


def skip_all(request: Request) -> None:
    _skip(request, order.up(request.table))


def add(request: Request) -> None:
    table = request.table
    sheets = bestiary.add(table, request.text())
    for sheet in sheets:
        if sheet.is_draft:
            raise RefusalError(f"{sheet.name}'s sheet has not been approved yet.")
        table.enter(sheet)
    where = "in the fight" if table.fight else "here"
    request.say(f"{listed(s.name for s in sheets)} {'is' if len(sheets) == 1 else 'are'} {where}")
    fights.join(table, sheets)


def remove(request: Request) -> None:
    table, leaving = request.table, defaultdict(list)
    for sheet in request.named():
        if table.scene not in table.state.cast.members[sheet.id].scenes:
            raise RefusalError(f"{sheet.name} is not in this thread.")
        leaving["fight" if sheet.fighting else "thread"].append(sheet.name)
        if sheet.fighting:
            presence.leave_fight(sheet)
        else:
            endings.end_thread(sheet)
            presence.leave_scene(sheet)
    for place, names in leaving.items():
        request.say(f"{listed(names)} {'leaves' if len(names) == 1 else 'leave'} the {place}")


def _teams(request: Request) -> list[list[Sheet]]:
    named, finder = request.named(), Finder(request.table, None)
    parts = _VERSUS.split(request.command.text[request.match.places["names"]])
    found = [finder.characters(part, anywhere=True) for part in parts]
    teams = [sheets_in(each.value) for each in found if isinstance(each, Found)]
    if len(teams) < len(parts) or not all(teams):  # The word is part of somebody's name.
        return [named]
    if sum(map(len, teams)) > len(named):
        raise UnclearError("Name each character on one side only.")
    return teams


def _everyone_free(request: Request) -> list[Sheet]:
    """Leaves out NPCs who fell in an earlier fight, and whoever is taken up in another thread."""
    here = [each for each in request.table.present() if each.player or each.standing]
    if busy := [sheet for sheet in here if _is_busy_elsewhere(sheet)]:
        request.say(f"Left out, as busy in another thread: {listed(each.name for each in busy)}")
    return [sheet for sheet in here if sheet not in busy]


def _is_busy_elsewhere(sheet: Sheet) -> bool:
    """In a fight, at rest or in downtime. Being called away would break that off."""
    table = sheet.table
    chosen = (name for name, timer in sheet.game.timers.items() if not timer.automatic)
    timers = filter(None, (sheet.get(keys.TIMER + name) for name in chosen))
    scenes = {sheet.get(keys.FIGHT, table.scene), *(timer["scene"] for timer in timers)}
    return scenes != {table.scene}


def _skip(request: Request, sheets: list[Sheet]) -> None:
    table, skipped = request.table, list[Sheet]()
    if not order.up(table):
        raise RefusalError("Nobody is up.")
    this_round = table.round
    while table.round == this_round and (chosen := [s for s in order.up(table) if s in sheets]):
        for sheet in chosen:
            turns.end(sheet)
        skipped += chosen
        fights.advance(table)
    if not skipped:
        raise RefusalError(f"It is not {listed((sheet.name for sheet in sheets), 'or')}'s turn.")
    request.block.title = f"Skip {listed(sheet.name for sheet in skipped)}"
