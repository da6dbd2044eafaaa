"""The game: rulesets, sheets, commands and turns. State goes in and changes come out."""

from rules.cast import Cast, Member, changes_cast, member_of
from rules.dice import Dice, KeyedDice, Roller
from rules.examples import run_examples
from rules.game import Game
from rules.names import fold
from rules.play.alarms import fire
from rules.play.decisions import approve, reject
from rules.play.display import Gauge, Overview, footer, overview, who_is_up
from rules.play.enrolment import enrol, export_sheet, read_value
from rules.play.errors import RefusalError
from rules.play.posts import command_key, rule, unclear, understand, withdraw, would_interrupt
from rules.play.table import Table
from rules.play.undoing import changes_game, revert, weighty
from rules.ruleset.loading import BUILT_IN, built_in_text, load_ruleset, read_ruleset
from rules.ruleset.reference import reference
from rules.ruleset.ruleset import Ruleset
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
    "BUILT_IN",
    "Cast",
    "Change",
    "Command",
    "Deadline",
    "Dice",
    "Game",
    "Gauge",
    "Held",
    "KeyedDice",
    "Line",
    "Member",
    "MemoryWorld",
    "Overview",
    "Post",
    "Record",
    "RefusalError",
    "Roller",
    "Ruleset",
    "Ruling",
    "Settings",
    "Span",
    "State",
    "Table",
    "Verdict",
    "World",
    "approve",
    "built_in_text",
    "changes_cast",
    "changes_game",
    "command_key",
    "enrol",
    "export_sheet",
    "fire",
    "fold",
    "footer",
    "load_ruleset",
    "member_of",
    "overview",
    "read_ruleset",
    "read_value",
    "reference",
    "reject",
    "revert",
    "rule",
    "run_examples",
    "unclear",
    "understand",
    "weighty",
    "who_is_up",
    "withdraw",
    "would_interrupt",
]
