"""Answering what a player says to the referee, as against what a character does."""

from collections.abc import Callable

from rules.play import display, keys
from rules.play.combat import order
from rules.play.commands import absence, helping, orders
from rules.play.commands.actors import actors, all_characters
from rules.play.commands.everyday import Talk
from rules.play.commands.request import Request
from rules.play.errors import RefusalError
from rules.play.sheets.sheet import Sheet
from rules.rulings import Span


def talk(request: Request) -> None:
    request.block.title = request.match.title
    _ANSWERS[request.match.form.action](request)


def status(request: Request) -> None:
    table, post = request.table, request.post
    sheets = request.named() or (_speakers(request) if request.command.argument else [])
    if not sheets and not post.by_gm:
        sheets = all_characters(table, post.author)
    for sheet in (sheets or table.nobody.company())[: display.MOST_GAUGES]:
        lines = display.status(sheet)
        request.block.extra += lines
        if sheet.hidden and post.by_gm:
            table.report.whisper(lines[:1])
    if table.fight:
        places = "" if order.mode(table) == "free" else f" {order.in_words(table)}"
        request.block.extra.append((Span(f"Round {table.round}.{places}"),))


def _speakers(request: Request) -> list[Sheet]:
    return actors(request.table, request.post, request.command.argument)


def _players_characters(request: Request) -> list[Sheet]:
    """It is the player who goes away, so all their characters do."""
    own = [] if request.command.argument else all_characters(request.table, request.post.author)
    return own or _speakers(request)


def _help(request: Request) -> None:
    game, topic = request.table.game, request.text()
    request.block.extra += helping.topics(game, topic) if topic else helping.overview(game)


def _orders(request: Request) -> None:
    typed = "none" if request.match.form.action == Talk.NO_ORDERS else request.text()
    request.block.title = "Orders"
    sheets = _speakers(request)
    for sheet in sheets if typed else ():
        if request.table.sparring:
            request.table.enter(sheet)
        orders.give_orders(sheet, typed)
    request.say(orders.in_words(sheets))


def _away(request: Request) -> None:
    request.block.title = "Away"
    for sentence in absence.go_away(_players_characters(request), request.text()):
        request.say(sentence)


def _back(request: Request) -> None:
    request.block.title = "Back"
    request.say(absence.come_back(_players_characters(request)) or "You were not away")


def _play(request: Request) -> None:
    table, post, [sheet] = request.table, request.post, request.named("name")
    account = sheet.player if post.by_gm and sheet.player else post.author
    if sheet.player != account:
        raise RefusalError(f"{sheet.name} is not your character.")
    if not post.in_character:
        raise RefusalError("This thread is out of character. Say it where you want to play.")
    table.enter(sheet)
    table.state.set(table.scene, keys.DEFAULT + account, sheet.id)
    whose = "your" if account == post.author else "that player's"
    request.say(f"In this thread, {whose} posts are now {sheet.name}'s")


_ANSWERS: dict[str, Callable[[Request], None]] = {
    Talk.STATUS: status,
    Talk.HELP: _help,
    Talk.ORDERS: _orders,
    Talk.NO_ORDERS: _orders,
    Talk.AWAY: _away,
    Talk.BACK: _back,
    Talk.PLAY: _play,
}
