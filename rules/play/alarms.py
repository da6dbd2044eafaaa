"""What happens when a timer falls due."""

from rules.formulas import FormulaError
from rules.play import deadlines, keys
from rules.play.autoplay import play_on
from rules.play.effects import downtime, endings
from rules.play.effects.act import Act
from rules.play.effects.steps import perform
from rules.play.errors import RefusalError
from rules.play.report import Block
from rules.play.sheets import timers
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Ruling


def fire(table: Table, entity: str, name: str) -> Ruling:
    sheet = table.owner_of(entity)
    if sheet.entity != entity:
        # The real character's timer, in a thread that has since become a sparring one.
        table = table.at(f"{table.scene} aside")
        sheet = table.sheet(sheet.id)
    if notice := sheet.get(keys.TIMER + name, {}).get("notice"):
        table.report.note(notice)
    timers.forget(sheet, name)
    sheet.set(keys.FIRED, {"name": name, "at": table.now.isoformat()})
    if name in table.game.timers:
        _take_steps(sheet, name)
    elif name == keys.TURN_REMINDER:
        deadlines.remind(sheet)
    elif name == keys.TURN_DEADLINE:
        deadlines.miss(sheet)
    elif name.startswith((keys.CONDITION, keys.COOLDOWN, keys.SUMMONED)):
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
            timers.settle(table)
    except (RefusalError, FormulaError) as error:
        lead = f"{sheet.name}'s timer for {table.game.timer_name(name)} did nothing."
        table.report.note(table.mishap(lead, error))
