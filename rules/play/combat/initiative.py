"""Rolling initiative, and setting a round's order by it."""

from collections import Counter
from collections.abc import Sequence

from rules.formulas import Formula, Run, as_number, truthy
from rules.play.combat import order
from rules.play.effects.act import HIDDEN, Act
from rules.play.report import Block
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table

_MOST_TIE_BREAKS = 20


def arrange(table: Table, *, new_round: bool) -> None:
    """Rolls for those who lack a rank. With no initiative, the order is the one named."""
    fight, turns, members = table.fight, table.game.rules.turns, table.combatants()
    if not fight or not members:
        return
    again = new_round and _holds(turns.every_round, members[0])
    ranks = {} if again else dict(fight["ranks"])
    unranked = [each for each in members if each.id not in ranks and (each.standing or not again)]
    if turns.rank and unranked:
        ranks |= _roll(table, unranked)
    places = sorted(members, key=lambda sheet: ranks.get(sheet.id, []), reverse=True)
    places.sort(key=lambda sheet: not _holds(turns.first, sheet))
    ids = [sheet.id for sheet in places]
    table.update_fight(ranks=ranks, order=ids)
    if ids != fight["order"] and order.mode(table) != "free":
        table.report.note(order.in_words(table))


def _holds(formula: Formula | None, sheet: Sheet) -> bool:
    return formula is not None and truthy(formula.evaluate(sheet, Run(None)))


def _roll(table: Table, sheets: Sequence[Sheet]) -> dict[str, list[float]]:
    ties, block = table.game.rules.turns.ties, table.report.add(Block("Initiative"))
    acts = [
        Act(sheet, table.run(table.round_id, sheet.id, "initiative"), block, "initiative")
        for sheet in sheets
    ]
    ranks = {act.me.id: _rank(act) for act in acts}
    for _ in range(_MOST_TIE_BREAKS):
        if not (ties and _break_ties(acts, ranks, ties)):
            break
    return ranks


def _break_ties(acts: Sequence[Act], ranks: dict[str, list[float]], ties: Formula) -> bool:
    """Says whether there were any. A tie with a hidden character would give its number away."""
    holders = Counter(map(tuple, ranks.values()))
    tied = [act for act in acts if holders[tuple(ranks[act.me.id])] > 1]
    is_public = not any(act.me.hidden for act in acts)
    for act in tied:
        ranks[act.me.id].append(roll := _number(act, ties))
        if is_public:
            act.say(f"{act.me.name} breaks a tie with {roll:g}")
    return bool(tied)


def _rank(act: Act) -> list[float]:
    turns, public, full = act.me.game.rules.turns, [], []
    for name, formula in turns.roll.items():
        working = formula.explain(act, act.run)
        act.give(name, working.value, secret=working.secret)
        public.append(working.render())
        full.append(working.render(reveal=True))
    first, *others = turns.rank
    working = first.explain(act, act.run)
    total = float(as_number(working.value, act, act.run))
    if first.rolls:
        public.append(working.render())
        full.append(working.render(reveal=True))
    elif first.text not in turns.roll:
        lead = "total " if turns.roll else ""
        public.append(lead + (HIDDEN if working.secret else f"{total:g}"))
        full.append(f"{lead}{total:g}")
    act.say(f"{act.me.name} {', '.join(public)}", f"{act.me.name} {', '.join(full)}")
    return [total, *(_number(act, formula) for formula in others)]


def _number(act: Act, formula: Formula) -> float:
    return float(as_number(formula, act, act.run))
