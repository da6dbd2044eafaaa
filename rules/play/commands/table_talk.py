"""The commands that every player has in every game, and that are no action in the story."""

import re
from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import chain

from dateutil import parser as dates

from rules.formulas import Run, as_number, show
from rules.game import Game
from rules.names import fitting, fold, spoken
from rules.play import display
from rules.play.commands.actions import read_action
from rules.play.commands.actors import actors, own_characters
from rules.play.commands.matching import Match
from rules.play.errors import RefusalError, UnclearError
from rules.play.report import Block
from rules.play.sheets import timers
from rules.play.sheets.sheet import Sheet, as_sheet
from rules.play.sheets.table import Table
from rules.ruleset.forms import Form, Slot, expand
from rules.ruleset.grammar import Grammar, by_verb
from rules.ruleset.lengths import Duration
from rules.ruleset.ruleset import Ruleset
from rules.rulings import Command, Post, Span

PASS = "own.pass"
BEGIN = "own.begin"
ABANDON = "own.abandon"
_SLOTS = {
    "who": Slot("who", "character", owned=False),
    "text": Slot("text", "text"),
    "activity": Slot("activity", "entry", ("activity",), owned=False),
}
# Everyday verbs: where the rest does not fit (play the lute), the action is an invented one.
_EVERYDAY = {
    "own.help": ["help (TEXT)"],
    "own.orders": ["orders (TEXT)"],
    "own.away": ["away until/till/for TEXT"],
    "own.back": ["back"],
    "own.play": ["play (as) WHO"],
    BEGIN: ["begin/start ACTIVITY"],
    ABANDON: ["abandon/stop ACTIVITY"],
}
_CORE = {PASS: ["pass (turn)", "pass my/his/her/their turn"], "own.status": ["status (of) (WHO)"]}
_HELP = "pass, status, help ACTION, orders ACTION, away until DATE, back, play NAME"
_LONGEST_ABSENCE = timedelta(days=366)


def _forms(written: dict[str, list[str]]) -> list[Form]:
    return [
        form
        for name, each in written.items()
        for text in each
        for form in expand(name, text, _SLOTS.__getitem__)
    ]


EVERYDAY_GRAMMAR = by_verb(_forms(_EVERYDAY))
HELP_GRAMMAR = by_verb(_forms({"own.help": ["help"]}))


@lru_cache(maxsize=64)
def grammar(ruleset: Ruleset) -> Grammar:
    return by_verb(chain(*ruleset.forms.values(), _forms(_CORE)))


def talk(table: Table, post: Post, command: Command, found: Match, block: Block) -> None:
    _TALK[found.form.action](table, post, command, found, block)


def is_talk(found: Match) -> bool:
    return found.form.action in _TALK


def split_orders(orders: str) -> list[str]:
    return [each for each in re.split(r"\s*(?:;|,?\s+then\s)\s*", orders) if fold(each)]


def give_orders(sheet: Sheet, orders: str | None) -> None:
    for order in split_orders(orders or ""):
        if not read_action(sheet, order, grammar(sheet.game.ruleset)):
            raise UnclearError(
                f"Standing orders take the ruleset's own actions, and {order} is none."
            )
    sheet.set("orders", orders)


def help_topics(game: Game, topic: str) -> list[str]:
    topics = [(fold(name), name) for name in game.rules.actions]
    verbs = [(form.lead[0], form.action) for forms in game.ruleset.forms.values() for form in forms]
    return list(dict.fromkeys(fitting(fold(topic), topics + verbs)))


def _status(table: Table, post: Post, command: Command, found: Match, block: Block) -> None:
    if who := found.values.get("who"):
        sheets = [as_sheet(who)]
    elif command.argument:
        sheets = actors(table, post, command.argument)
    else:
        mine = [] if post.by_gm else own_characters(table, post.author)
        sheets = mine or table.combatants() or table.present()[: display.MOST_GAUGES]
    block.extra += chain.from_iterable(map(display.status, sheets))


def _help(table: Table, post: Post, command: Command, found: Match, block: Block) -> None:
    game, topic = table.game, show(found.values.get("text") or "")
    for name in help_topics(game, topic) if topic else game.rules.actions:
        action = game.rules.actions[name]
        forms = "; ".join(action.forms if topic else action.forms[:1]) or spoken(name)
        block.extra.append(
            (Span(forms, bold=True), Span(f" - {action.about}" if action.about else ""))
        )
    if not topic:
        activities = ", begin ACTIVITY" if game.activities else ""
        block.extra.append((Span(f"Also: {_HELP}{activities}. Anything else goes to the GM."),))


def _orders(table: Table, post: Post, command: Command, found: Match, block: Block) -> None:
    text = found.values.get("text")
    for sheet in actors(table, post, command.argument):
        if isinstance(text, str):
            give_orders(sheet, None if fold(text) in ("none", "off", "cancel", "clear") else text)
        block.details.append(Span(f"{sheet.name}: {sheet.get('orders') or 'no standing orders'}"))


def _away(table: Table, post: Post, command: Command, found: Match, block: Block) -> None:
    until = _return_date(table, show(found.values["text"])) if found.values else None
    own = table.sheets(each.id for each in table.state.cast.of_player(post.author))
    for sheet in (own if not command.argument else []) or actors(table, post, command.argument):
        timers.set_timer(sheet, display.AWAY, until)
        cover = "follow standing orders" if sheet.get("orders") else "pass"
        away = f"is away until {table.when(until)}, and will {cover}" if until else "is back"
        block.details.append(Span(f"{sheet.name} {away}"))


def _return_date(table: Table, typed: str) -> datetime:
    zone, text = table.game.settings.zone, re.sub(r"^an? ", "1 ", fold(typed))
    today = datetime.combine(table.now.astimezone(zone).date(), time(), zone)
    how = "Write it like: away until 14 March, away until Monday or away for 5 days."
    if re.fullmatch(r"\d{1,2}[/.-]\d{1,2}([/.-]\d+)?", text):
        raise UnclearError(f"{typed} could have the day or the month first. {how}")
    try:
        if re.fullmatch(r"(\d+ ?(d|w|h|days?|weeks?|hours?) ?)+", text):
            duration = Duration.parse(text)
            seconds = as_number(duration.amount, table.sheet(""), Run(None))
            until = table.now + timedelta(seconds=float(seconds))
        else:
            tomorrow = today + timedelta(days=1)
            until = (
                tomorrow
                if text == "tomorrow"
                else dates.parse(text, default=tomorrow, ignoretz=True).replace(tzinfo=zone)
            )
            if until <= table.now and not re.search(r"\d{4}", text):
                until = until.replace(year=until.year + 1)
    except (ValueError, OverflowError) as error:
        raise UnclearError(f"{typed} is not a date. {how}") from error
    if not table.now < until <= table.now + _LONGEST_ABSENCE:
        raise RefusalError("The date must be within the coming year.")
    return until


def _play(table: Table, post: Post, command: Command, found: Match, block: Block) -> None:
    sheet = as_sheet(found.values["who"])
    if sheet.player != post.author or sheet.get("draft"):
        raise RefusalError(f"{sheet.name} is not your character.")
    table.enter(sheet)
    table.state.set(table.scene, f"default.{post.author}", sheet.id)
    block.details.append(Span(f"In this thread, your actions are now {sheet.name}'s"))


_TALK: dict[str, Callable[[Table, Post, Command, Match, Block], None]] = {
    "own.status": _status,
    "own.help": _help,
    "own.orders": _orders,
    "own.away": _away,
    "own.back": _away,
    "own.play": _play,
}
