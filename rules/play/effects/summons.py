"""The steps that call a character into the game for a while, and send it away."""

from rules.files import InvalidError
from rules.formulas import FormulaError, show
from rules.names import fold
from rules.play import keys
from rules.play.effects import durations
from rules.play.effects.act import Act
from rules.play.errors import RefusalError
from rules.play.sheets import characters, presence
from rules.ruleset import steps as kinds


def summon(act: Act, step: kinds.Summon) -> None:
    summoner, table, wanted = act.me, act.me.table, act.value(step.summon)
    if not (entry := table.game.catalog.get(fold(show(wanted)))):
        raise FormulaError(f"The catalog has nothing called {show(wanted)} to summon.")
    [name] = characters.free_names(table, entry.name, 1)
    sheet = characters.new_character(table, name, summoner.player)
    # First, as the sheet's own formulas may read it.
    sheet.set(keys.SUMMONER, [summoner.id])
    inherited = {"side": summoner.side, keys.HIDDEN: summoner.hidden or None}
    try:
        characters.fill(sheet, {**inherited, **(entry.sheet or {})})
    except InvalidError as error:
        raise FormulaError(error.problems[0].message) from error
    table.enter(sheet)
    sheet.set(keys.SUMMONED, True)
    summoner.set(keys.SUMMONS, [*summoner.get(keys.SUMMONS, ()), sheet.id])
    if summoner.fighting:
        presence.join_fight(sheet)
    durations.begin(act, sheet, keys.SUMMONED, step.lasting)
    act.say(f"{name} {'joins the fight next round' if sheet.fighting else 'appears'}")


def dismiss(act: Act, step: kinds.Dismiss) -> None:
    if not (sheet := act.character(step.dismiss)).get(keys.SUMMONED):
        raise RefusalError(f"{sheet.name} was not summoned.")
    presence.dismiss(sheet)
