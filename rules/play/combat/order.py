"""Initiative, and who may act now."""

from collections import defaultdict
from itertools import takewhile

from rules.formulas import Run, as_number, truthy
from rules.play.combat.turns import is_over, loses_turns, round_id
from rules.play.effects.act import Act
from rules.play.report import Block, masked
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table

_MOST_TIE_BREAKS = 20


def mode(table: Table) -> str:
    turns = table.game.rules.turns
    chosen = table.state.get(table.scene, "order") or table.game.settings.turn_order or turns.order
    return chosen or ("strict" if turns.rank else "free")


def due(table: Table) -> list[Sheet]:
    """Those whose turn it is, whether or not they can take it."""
    order = table.sheets(table.fight["order"] if table.fight else ())
    waiting = [sheet for sheet in order if not is_over(sheet)]
    if not waiting:
        return []
    first = waiting[0]
    match mode(table):
        case "strict":
            return [first]
        case "blocks":
            return list(takewhile(lambda each: bool(each.player) == bool(first.player), waiting))
        case "sides":
            # A side keeps the turn until all of it has acted, wherever its members stand.
            sides = dict.fromkeys(sheet.side for sheet in order)
            return next(filter(None, ([s for s in waiting if s.side == side] for side in sides)))
    return waiting


def up(table: Table) -> list[Sheet]:
    return [sheet for sheet in due(table) if not loses_turns(sheet)]


def arrange(table: Table, *, new_round: bool) -> None:
    """Rolls initiative for those who lack it, and sets the round's order."""
    fight, turns, members = table.fight, table.game.rules.turns, table.combatants()
    if not fight or not members:
        return
    again = bool(new_round and turns.every_round) and _holds(members[0], "every_round")
    ranks = {} if again else dict(fight["ranks"])
    unranked = [each for each in members if each.id not in ranks and (each.standing or not again)]
    if turns.rank and unranked:
        ranks |= _roll_initiative(table, unranked)
    order = sorted(members, key=lambda sheet: ranks.get(sheet.id, []), reverse=True)
    if turns.first:
        order.sort(key=lambda sheet: not _holds(sheet, "first"))
    ids = [sheet.id for sheet in order]
    table.state.set(table.scene, "fight", {**fight, "ranks": ranks, "order": ids})
    if turns.rank and ids != fight["order"]:
        table.report.note(f"Order: {', '.join(each.name for each in order if each.standing)}.")


def _holds(sheet: Sheet, word: str) -> bool:
    return truthy(getattr(sheet.game.rules.turns, word).evaluate(sheet, Run(None)))


def _roll_initiative(table: Table, sheets: list[Sheet]) -> dict[str, list[float]]:
    turns, block = table.game.rules.turns, table.report.add(Block("Initiative"))
    acts = [
        Act(sheet, table.run(round_id(sheet), sheet.id, "initiative"), block, "initiative")
        for sheet in sheets
    ]
    ranks = {act.me.id: _rank(act) for act in acts}
    for _ in range(_MOST_TIE_BREAKS if turns.ties else 0):
        level = defaultdict(list)
        for act in acts:
            level[tuple(ranks[act.me.id])].append(act)
        if not (tied := [act for act in acts if len(level[tuple(ranks[act.me.id])]) > 1]):
            break
        for act in tied:
            ranks[act.me.id].append(roll := float(as_number(turns.ties, act, act.run)))
            act.say(f"{act.me.name} breaks a tie with {roll:g}")
    return ranks


def _rank(act: Act) -> list[float]:
    turns, public, full = act.me.game.rules.turns, [], []
    for name, formula in turns.roll.items():
        working = formula.explain(act, act.run)
        act.give(name, working.value, secret=working.secret)
        public.append(working.render())
        full.append(working.render(reveal=True))
    act.run.secret = False
    first = turns.rank[0].explain(act, act.run)
    total = f"{float(as_number(first.value, act, act.run)):g}"
    if first.render(reveal=True) not in full:
        shown = turns.rank[0].rolls
        lead = "total " if turns.roll else ""
        public.append(first.render() if shown else f"{lead}{'?' if first.secret else total}")
        full.append(first.render(reveal=True) if shown else f"{lead}{total}")
    name = act.me.name
    act.block.details.append(masked(f"{name} {', '.join(public)}", f"{name} {', '.join(full)}"))
    rest = (as_number(formula, act, act.run) for formula in turns.rank[1:])
    return [float(as_number(first.value, act, act.run)), *map(float, rest)]
