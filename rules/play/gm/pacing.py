"""The GM's commands for the pace of play: turn order, clocks, orders, absence and sparring."""

from rules.formulas import FormulaError, as_number
from rules.names import fold
from rules.play import display, keys
from rules.play.combat import clocks, order
from rules.play.commands import absence, orders
from rules.play.commands.actors import all_characters
from rules.play.commands.request import Request
from rules.play.errors import RefusalError, UnclearError
from rules.play.sheets import presence
from rules.play.sheets.sheet import Sheet
from rules.ruleset.lengths import Duration
from rules.settings import LONGEST_TURN_HOURS

MODES = {
    "strict": "Everyone acts in order, one at a time",
    "blocks": "Neighbouring players in the order post in any sequence",
    "sides": "Each side posts in any sequence, and then the next",
    "free": "Everyone has one turn a round, in any sequence",
}
_MINUTE, _HOUR = 60, 3600


def set_order(request: Request) -> None:
    table, mode = request.table, request.text("mode")
    table.state.set(table.scene, keys.ORDER, mode)
    request.block.title = f"Turn order: {mode}"
    request.say(MODES[mode])
    if table.fight and mode != "free":
        request.say(order.in_words(table))


def set_clock(request: Request) -> None:
    table, typed = request.table, fold(request.text())
    table.state.set(table.scene, keys.CLOCK, None if typed == "default" else _hours(request, typed))
    clocks.restart(table)
    length = clocks.turn_length(table)
    weekends = ", not counting weekends" if table.game.settings.skip_weekends else ""
    allowed = f"{display.time_span(length)}{weekends}" if length else "no time limit"
    request.say(f"Each turn in this thread now has {allowed}")


def pause(request: Request, *, paused: bool) -> None:
    """To resume also sets going a fight that waits because nobody has posted."""
    table = request.table
    if not paused and not table.paused and order.is_deserted(table):
        order.note_activity(table)
        request.say("The fight goes on")
        return
    if table.paused == paused:
        raise RefusalError(f"The game is {'already' if paused else 'not'} paused.")
    table.state.set(keys.GAME, keys.PAUSED, paused or None)
    clocks.keep_everywhere(table)
    request.say(f"Turn clocks {'are stopped' if paused else 'run again'} in every thread")


def give_orders(request: Request) -> None:
    sheets = request.subjects()
    for sheet in sheets if request.text() else ():
        orders.give_orders(sheet, request.text())
    request.block.title = "Orders"
    request.say(orders.in_words(sheets))


def send_away(request: Request) -> None:
    if npcs := [sheet.name for sheet in request.named() if not sheet.player]:
        raise RefusalError(f"{npcs[0]} has no player. Give it standing orders instead.")
    for sentence in absence.go_away(_players_characters(request), request.text()):
        request.say(sentence)


def bring_back(request: Request) -> None:
    request.say(absence.come_back(_players_characters(request)) or "Nobody was away")


def spar(request: Request, *, sparring: bool) -> None:
    table = request.table
    if table.fight:
        raise RefusalError("End the fight here first.")
    for sheet in table.present():
        if sheet.get(keys.SUMMONED) and not table.state.get(sheet.id, keys.SUMMONED):
            presence.dismiss(sheet)  # It was called up by a copy.
        table.state.erase(sheet.copy_entity)
    table.state.set(table.scene, keys.SPARRING, sparring or None)
    for sheet in table.present() if sparring else ():
        table.enter(sheet)
    request.say(f"This thread now uses {'fresh copies of the' if sparring else 'the real'} sheets")


def _players_characters(request: Request) -> list[Sheet]:
    """It is the player who goes away, so all their characters do."""
    players = dict.fromkeys(sheet.player for sheet in request.named() if sheet.player)
    return [sheet for player in players for sheet in all_characters(request.table, player)]


def _hours(request: Request, typed: str) -> float:
    if typed in ("off", "none", "0"):
        return 0
    try:
        duration = Duration.parse(typed)
        if duration.unit != "second" or duration.amount.references or duration.amount.rolls:
            raise ValueError(typed)
        seconds = as_number(duration.amount, request.table.nobody, request.run)
    except (ValueError, FormulaError) as error:
        raise UnclearError("Write it like: clock 48 hours, clock 3 days, or clock off.") from error
    if not _MINUTE <= seconds <= LONGEST_TURN_HOURS * _HOUR:
        raise RefusalError(f"A turn clock is from a minute to {LONGEST_TURN_HOURS // 24} days.")
    return float(seconds / _HOUR)
