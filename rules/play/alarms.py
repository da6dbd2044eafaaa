"""What happens when a timer falls due."""

from rules.formulas import FormulaError
from rules.play.autoplay import play_on, take_turn_for
from rules.play.combat import order
from rules.play.display import AWAY
from rules.play.effects import downtime, endings
from rules.play.effects.act import Act
from rules.play.effects.steps import perform
from rules.play.errors import RefusalError
from rules.play.report import Block
from rules.play.sheets import timers
from rules.play.sheets.presence import TURN_DEADLINE, TURN_REMINDER
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import AUTOMATIC
from rules.play.undoing import ACTIVE_ROUND, FIRED
from rules.rulings import Command, Held, Ruling

# An abandoned fight would otherwise have the bot posting for ever.
_MOST_SILENT_ROUNDS = 2


def fire(table: Table, entity: str, name: str) -> Ruling:
    sheet = table.sheet(entity.partition("@")[0])
    if sheet.entity != entity:
        # The real character's timer, in a thread that has since become a sparring one.
        table = table.at(f"{table.scene} aside")
        sheet = table.sheet(sheet.id)
    timers.forget(sheet, name)
    sheet.set(FIRED, {"name": name, "at": table.now.isoformat()})
    if name in table.game.timers:
        _take_steps(sheet, name)
    elif name == TURN_REMINDER:
        _remind(sheet)
    elif name == TURN_DEADLINE:
        _miss_turn(sheet)
    elif name != AWAY and "." in name:
        endings.expire(sheet, name)
    play_on(table)
    return table.ruling()


def _take_steps(sheet: Sheet, name: str) -> None:
    table = sheet.table
    try:
        with table.atomic():
            run = table.run("timer", sheet.id, name, table.now.timestamp())
            act = Act(sheet, run, table.report.add(Block()), name)
            if name in table.game.activities:
                downtime.reward(act, name)
            else:
                perform(act, table.game.timers[name].steps)
    except (RefusalError, FormulaError) as error:
        table.report.note(
            f"{sheet.name}'s timer for {table.game.timer_name(name)} did nothing. {error}"
        )


def _remind(sheet: Sheet) -> None:
    if due := timers.running(sheet).get(TURN_DEADLINE):
        sheet.table.report.note(f"A reminder: {sheet.name}'s turn ends on {sheet.table.when(due)}.")


def _miss_turn(sheet: Sheet) -> None:
    table = sheet.table
    if not table.fight or sheet not in order.up(table):
        return
    if table.fight["round"] - table.state.get(table.scene, ACTIVE_ROUND, 0) > _MOST_SILENT_ROUNDS:
        table.report.note("Nobody has posted for two rounds, so the fight waits.")
        return
    table.report.note(f"{sheet.name}'s time is up.")
    if sheet.get("orders") or table.game.settings.missed_turn == "pass":
        take_turn_for(sheet)
        return
    turn = sheet.turn["id"]
    reason = (
        f"{sheet.name} missed the deadline. Approve to pass the turn, or reject to give more time."
    )
    passing = Command(0, "action", "pass", sheet.name)
    ticket = {"overdue": sheet.id, "turn": turn}
    table.held.append(
        Held(f"{AUTOMATIC}{turn}:{sheet.id}", sheet.player or "", reason, (passing,), ticket)
    )
