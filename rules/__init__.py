"""The game: rulesets, sheets, commands and turns. State goes in and changes come out."""

from rules.blanks import Blank, character_blanks, entry_blanks, find_blank
from rules.cast import Cast, Member, changes_cast, member_of
from rules.composer.forecasts import Forecast, Weighed, forecast
from rules.composer.menus import Wording, wordings
from rules.composer.sheets import open_sheet
from rules.dice import Dice, Draws, KeyedDice, Roller, middle
from rules.examples import run_examples
from rules.game import Game
from rules.names import fold
from rules.play.alarms import fire
from rules.play.console.scenes import (
    FightHistory,
    HealthLine,
    Pace,
    Seat,
    fight_history,
    fight_marker,
    pace,
    seats,
)
from rules.play.console.sheet_entry import (
    SheetEdit,
    enter_sheets,
    home_of,
    remove_character,
    sheet_changes,
    worked_out,
    written_sheet,
)
from rules.play.console.unposted import Modifier, rule_again, rule_unposted
from rules.play.deadlines import is_missed_turn
from rules.play.decisions import UnfinishedSheetError, approve, reject
from rules.play.display import Overview, footer, overview, timer_label, who_is_up
from rules.play.enrolment import enrol, export_sheet, is_summon, read_value
from rules.play.errors import RefusalError
from rules.play.gauges import Gauge
from rules.play.posts import (
    command_key,
    needs_silence,
    rule,
    unclear,
    understand,
    withdraw,
    would_interrupt,
)
from rules.play.sheets.table import Table
from rules.play.tasks import command_of
from rules.play.undoing import changes_game, places_of, revert, weighty
from rules.ruleset.authoring import json_schema, starting_text
from rules.ruleset.loading import BUILT_IN, load_ruleset, read_ruleset
from rules.ruleset.reference import reference
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.vocabulary import ACTIVITY, BESTIARY
from rules.rulings import (
    Change,
    Command,
    Deadline,
    Held,
    Line,
    Post,
    Record,
    Ruling,
    Span,
    State,
    Verdict,
)
from rules.settings import Settings
from rules.world import MemoryWorld, World

__all__ = [
    "ACTIVITY",
    "BESTIARY",
    "BUILT_IN",
    "Blank",
    "Cast",
    "Change",
    "Command",
    "Deadline",
    "Dice",
    "Draws",
    "FightHistory",
    "Forecast",
    "Game",
    "Gauge",
    "HealthLine",
    "Held",
    "KeyedDice",
    "Line",
    "Member",
    "MemoryWorld",
    "Modifier",
    "Overview",
    "Pace",
    "Post",
    "Record",
    "RefusalError",
    "Roller",
    "Ruleset",
    "Ruling",
    "Seat",
    "Settings",
    "SheetEdit",
    "Span",
    "State",
    "Table",
    "UnfinishedSheetError",
    "Verdict",
    "Weighed",
    "Wording",
    "World",
    "approve",
    "changes_cast",
    "changes_game",
    "character_blanks",
    "command_key",
    "command_of",
    "enrol",
    "enter_sheets",
    "entry_blanks",
    "export_sheet",
    "fight_history",
    "fight_marker",
    "find_blank",
    "fire",
    "fold",
    "footer",
    "forecast",
    "home_of",
    "is_missed_turn",
    "is_summon",
    "json_schema",
    "load_ruleset",
    "member_of",
    "middle",
    "needs_silence",
    "open_sheet",
    "overview",
    "pace",
    "places_of",
    "read_ruleset",
    "read_value",
    "reference",
    "reject",
    "remove_character",
    "revert",
    "rule",
    "rule_again",
    "rule_unposted",
    "run_examples",
    "seats",
    "sheet_changes",
    "starting_text",
    "timer_label",
    "unclear",
    "understand",
    "weighty",
    "who_is_up",
    "withdraw",
    "wordings",
    "worked_out",
    "would_interrupt",
    "written_sheet",
]
