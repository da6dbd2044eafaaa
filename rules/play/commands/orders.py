"""Standing orders: what a character does when nobody posts for it."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rules.files import suggest
from rules.game import Game
from rules.names import fold, listed
from rules.play import keys
from rules.play.commands.everyday import Deed
from rules.play.commands.matching import Words, forms_for
from rules.play.commands.reading import read_intent
from rules.play.errors import RefusalError, UnclearError
from rules.play.sheets.sheet import Sheet

_BETWEEN_ORDERS = re.compile(r"[;\n]|[\s,](?:and )?then\s", re.IGNORECASE)
_NONE = ("none", "nothing", "off", "cancel", "clear")
_MOST_ORDERS = 20


def split_orders(orders: str) -> list[str]:
    return [each.strip(" ,") for each in _BETWEEN_ORDERS.split(orders) if fold(each)]


def give_orders(sheet: Sheet, typed: str) -> None:
    orders = [] if fold(typed) in _NONE else split_orders(typed)
    if len(orders) > _MOST_ORDERS:
        raise RefusalError(f"Standing orders may hold {_MOST_ORDERS} actions at most.")
    for order in orders:
        intent = read_intent(sheet, order)
        allowed = (*sheet.game.rules.actions, Deed.PASS)
        if not intent or any(each.form.action not in allowed for each in intent.options):
            raise UnclearError(_not_an_order(order))
    sheet.set(keys.ORDERS, "; ".join(orders) or None)


def in_words(sheets: Iterable[Sheet]) -> str:
    by_orders: dict[str, list[str]] = defaultdict(list)
    for sheet in sheets:
        by_orders[sheet.get(keys.ORDERS, "no standing orders")].append(sheet.name)
    return ". ".join(f"{listed(names)}: {orders}" for orders, names in by_orders.items())


def fault_in(game: Game, orders: str) -> str | None:
    """For a game file, whose orders may name targets that have yet to appear."""
    for order in split_orders(orders):
        words, grammar = Words(order), game.ruleset.grammar
        if fold(order) != "pass" and not forms_for(words, grammar):
            return _not_an_order(order) + suggest(order.split()[0], grammar)
    return None


def _not_an_order(order: str) -> str:
    return f"Standing orders take the ruleset's own actions, and {order} is not one."
