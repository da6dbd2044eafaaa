"""Paying for actions: from the turn's budget, or from pools and stats."""

import re
from collections.abc import Mapping

from rules.formulas import Formula
from rules.names import counted, listed, spoken
from rules.play.effects.act import Act
from rules.play.effects.assignments import Spot, spots
from rules.play.errors import RefusalError
from rules.play.report import masked
from rules.play.sheets.facts import allowance
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.writing import bounds


def pay(act: Act, costs: Mapping[str, Formula]) -> None:
    for name, formula in costs.items():
        amount = max(0, act.whole(formula))
        is_public = not act.run.secret
        if name in act.me.game.rules.budget:
            _pay_from_budget(act.me, name, amount)
            paid = [name]
        else:
            paid = [_pay_from_sheet(act, spot, amount) for spot in spots(act, name)]
        for each in paid if is_public else ():
            act.block.paid[each] = act.block.paid.get(each, 0) + amount


def grant(sheet: Sheet, budget: str, amount: int) -> None:
    granted = sheet.turn.get("granted", {})
    sheet.update_turn(granted={**granted, budget: granted.get(budget, 0) + amount})


def usage(sheet: Sheet) -> str:
    """`used 2 of 2 Actions`, or nothing where nothing was spent or the figures are hidden."""
    spent = {} if sheet.hidden else sheet.turn.get("spent", {})
    parts = [
        f"{spent[name]} of {in_words(sheet, name, allowance(sheet, name))}"
        for name in sheet.game.rules.budget
        if spent.get(name)
    ]
    return f"used {listed(parts)}" if parts else ""


def receipt(act: Act) -> str:
    """`5 Chakra and 1 action`, or nothing where the figures are hidden."""
    sheet, fields = act.me, act.me.game.fields
    return listed(
        in_words(sheet, name, amount)
        if name in sheet.game.rules.budget
        else f"{amount} {fields[name].label}"
        for name, amount in act.block.paid.items()
        if amount and not sheet.hidden
    )


def in_words(sheet: Sheet, budget: str, amount: int) -> str:
    label = sheet.game.rules.budget[budget].label or re.sub(r"(?<![su])s$", "", spoken(budget))
    return f"{amount} {label}" if label.endswith("s") else counted(amount, label)


def _pay_from_sheet(act: Act, spot: Spot, amount: int) -> str:
    """Returns the name of the pool or stat."""
    if amount:
        sheet, held = spot.sheet, act.rounded(spot.value(act))
        least, _ = bounds(sheet, spot.field, spot.which)
        if held - amount < max(0, least):
            raise _too_dear(sheet, f"It costs {amount} {spot.label}; {sheet.name} has {held}.")
        spot.change(act, amount, -1)
    return spot.field.name


def _pay_from_budget(sheet: Sheet, budget: str, amount: int) -> None:
    spent, owed = dict(sheet.turn.get("spent", {})), amount
    for source in (budget, *sheet.game.rules.budget[budget].fallbacks):
        if paid := max(0, min(owed, allowance(sheet, source) - spent.get(source, 0))):
            spent[source] = spent.get(source, 0) + paid
            owed -= paid
    if owed:
        left = amount - owed
        remainder = f"only {left} {'is' if left == 1 else 'are'}" if left else "none are"
        shared = " A double post shares its budget." if sheet.turn.get("shared") else ""
        cost = in_words(sheet, budget, amount)
        raise _too_dear(sheet, f"It costs {cost}; {remainder} left.{shared}")
    sheet.update_turn(spent=spent)


def _too_dear(sheet: Sheet, reason: str) -> RefusalError:
    return RefusalError(
        masked(f"{sheet.name} can't pay for it." if sheet.hidden else reason, reason)
    )
