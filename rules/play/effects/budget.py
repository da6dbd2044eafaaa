"""Paying for actions: from the turn's budget, or from pools and stats."""

import re
from collections.abc import Mapping

from rules.formulas import Formula
from rules.names import counted, listed, spoken
from rules.play.effects.act import Act
from rules.play.errors import RefusalError
from rules.play.report import masked
from rules.play.sheets.facts import allowance
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.writing import add_number, own_number


def pay(act: Act, costs: Mapping[str, Formula]) -> None:
    sheet = act.me
    for name, formula in costs.items():
        amount = max(0, act.whole(formula))
        if not act.run.secret:
            act.block.paid[name] = act.block.paid.get(name, 0) + amount
        if name in sheet.game.rules.budget:
            _pay_from_budget(sheet, name, amount)
        elif amount:
            field, held = sheet.game.fields[name], own_number(sheet, name)
            if held < amount:
                raise _too_dear(sheet, f"It costs {amount} {field.label}; {sheet.name} has {held}.")
            add_number(sheet, field, -amount)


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


def in_words(sheet: Sheet, budget: str, amount: int) -> str:
    label = sheet.game.rules.budget[budget].label or re.sub(r"(?<![su])s$", "", spoken(budget))
    return f"{amount} {label}" if label.endswith("s") else counted(amount, label)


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
