"""The GM's commands, all but those that work on the queue and the ledger."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, get_args

from rules.files import InvalidError, suggest
from rules.formulas import Formula, Run, Value, as_number, show
from rules.names import fold, listed
from rules.play.combat import clocks, fights, order, turns
from rules.play.commands import rolls
from rules.play.commands.matching import Match, Words, match, near_miss
from rules.play.commands.references import Finder
from rules.play.effects import harm, steps
from rules.play.effects.act import Act
from rules.play.errors import RefusalError, UnclearError
from rules.play.gm import editing
from rules.play.report import Block
from rules.play.sheets import presence
from rules.play.sheets.sheet import Sheet, as_sheet
from rules.play.sheets.table import GAME, Table
from rules.ruleset.forms import Slot, expand
from rules.ruleset.grammar import Grammar, by_verb
from rules.ruleset.lengths import Duration
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.schema import TurnOrder
from rules.rulings import Command, Post, Span
from rules.settings import LONGEST_TURN_HOURS

_SLOTS = {
    **{name: Slot(name, "character", owned=False) for name in ("who", "other")},
    "targets": Slot("targets", "characters", owned=False),
    "field": Slot("field", "field"),
    "amount": Slot("amount", "amount"),
    "number": Slot("number", "number"),
    "thing": Slot("thing", "entry", owned=False),
    "text": Slot("text", "text"),
    "mode": Slot("mode", "word", words={mode: mode for mode in get_args(get_args(TurnOrder)[0])}),
}


@dataclass(frozen=True, slots=True)
class Order:
    """One GM command, understood."""

    table: Table
    post: Post
    command: Command
    values: dict[str, Value]
    block: Block
    run: Run

    def sheets(self) -> list[Sheet]:
        named = self.values.get("targets") or self.values.get("who") or ()
        sheets = [as_sheet(each) for each in (named if isinstance(named, tuple) else [named])]
        if drafts := [sheet.name for sheet in sheets if sheet.get("draft")]:
            raise RefusalError(f"{drafts[0]}'s sheet has not been approved yet.")
        return sheets

    def text(self, slot: str = "text") -> str:
        return "" if self.values.get(slot) is None else show(self.values[slot])

    def say(self, text: str) -> None:
        self.block.details.append(Span(text))


def read_command(table: Table, text: str) -> Match:
    words, finder, known = Words(text), Finder(table, None), _grammar(table.game.ruleset)
    if found := match(words, known, finder):
        return found
    if meant := near_miss(words, known, finder):
        raise UnclearError(f"Did you mean: {meant}?")
    verb = next(iter(words.folded), "")
    commands = dict.fromkeys(" ".join(forms[0].lead) for forms in known.values())
    hint = suggest(verb, commands) or f" They are: {', '.join(commands)}."
    raise UnclearError(f"That is not a GM command.{hint}")


def obey(table: Table, post: Post, command: Command, text: str, block: Block) -> None:
    found = read_command(table, text)
    block.title = found.title
    run = table.run("post", post.id, command.slot)
    given = Order(table, post, command, found.values, block, run)
    if action := table.game.rules.gm_actions.get(found.form.action):
        who = next(slot.name for slot in found.form.slots if slot.type == "character")
        act = Act(as_sheet(found.values[who]), run, block, found.form.action, dict(found.values))
        steps.perform(act, action.steps)
    else:
        _COMMANDS[found.form.action][0](given)


def _start(given: Order) -> None:
    sheets = given.sheets() or [each for each in given.table.present() if not each.get("fight")]
    fights.start(given.table, f"{given.post.id}.{given.command.slot}", sheets)


def _end(given: Order) -> None:
    fighters, fallen = fights.end(given.table)
    for loser in (sheet for sheet in fallen if sheet.exists):
        winners = [each for each in fighters if each.player and each.side != loser.side]
        for reward in loser.get("reward", ()):
            for winner in (each for each in winners if each.exists and not each.get("summoner")):
                block = given.table.report.add(
                    Block(f"For {loser.name}, {winner.name} gets {reward}")
                )
                title = block.title
                try:
                    with given.table.atomic():
                        obey(
                            given.table,
                            given.post,
                            given.command,
                            f"give {winner.name} {reward}",
                            block,
                        )
                except RefusalError as error:
                    block.details = [Span(f"That could not be given. {error}")]
                block.title = title
        loser.set("reward", None)


def _skip(given: Order) -> None:
    up = order.up(given.table)
    if not up:
        raise RefusalError("Nobody is up.")
    sheets = given.sheets()
    if not sheets and len(up) > 1:
        raise UnclearError(f"Say who to skip: {listed((each.name for each in up), 'or')}, or all.")
    chosen = [sheet for sheet in sheets if sheet in up] if sheets else up
    if not chosen:
        raise RefusalError(f"It is not {listed(sheet.name for sheet in sheets)}'s turn.")
    given.block.title = f"Skip {listed(sheet.name for sheet in chosen)}"
    for sheet in chosen:
        turns.end(sheet)


def _add(given: Order) -> None:
    try:
        sheets = editing.add(given.table, given.text())
    except InvalidError as error:
        raise RefusalError(" ".join(problem.message for problem in error.problems)) from error
    given.say(
        f"{listed(sheet.name for sheet in sheets)} {'is' if len(sheets) == 1 else 'are'} here"
    )
    fights.join(given.table, sheets)


def _remove(given: Order) -> None:
    for sheet in given.sheets():
        given.say(f"{sheet.name} leaves the {'fight' if sheet.fighting else 'thread'}")
        (presence.leave_fight if sheet.fighting else presence.leave_scene)(sheet)


def _change_pool(given: Order, *, heals: bool) -> None:
    sheets, pool = given.sheets(), given.text("field") or None
    if pool is not None and pool not in given.table.game.rules.pools:
        raise RefusalError(f"{pool} is not a pool. Use `set` to change it.")
    amount = given.values["amount"]
    if isinstance(amount, Formula):
        working = amount.explain(given.table.sheet(""), given.run)
        given.say(working.render())
        amount = working.value
    for sheet in sheets:
        act = Act(sheet, given.run, given.block, "gm", about=sheet.name if len(sheets) > 1 else "")
        if (points := act.rounded(amount)) < 0:
            raise RefusalError("The amount can't be under 0.")
        given.run.secret = False
        if heals:
            harm.heal(act, sheet, points, pool)
        else:
            steps.hurt(act, sheet, points, pool, None)


def _set(given: Order) -> None:
    editing.set_field(as_sheet(given.values["who"]), given.text("field"), given.text())


def _set_scene(given: Order) -> None:
    editing.set_scene(given.table, given.text())


def _give(given: Order, sign: int) -> None:
    named, amount = given.values.get("targets"), given.values.get("number", 1)
    for sheet in map(as_sheet, named if isinstance(named, tuple) else ()):
        what = given.values.get("thing") or given.text("field")
        given.say(editing.give(sheet, what, sign * int(as_number(amount, sheet, given.run))))


def _distance(given: Order) -> None:
    game, typed = given.table.game, fold(given.text())
    if not (typed in game.band_numbers or re.fullmatch(r"\d{1,9}(\.\d{1,3})?", typed)):
        raise UnclearError(f"A distance is {listed(game.bands, 'or') or 'a number'}, not {typed}.")
    distance: Any = game.band_numbers.get(typed) or (int(typed) if typed.isdecimal() else typed)
    if game.bands and distance not in game.band_numbers.values():
        raise RefusalError(f"The distances are {listed(game.bands)}.")
    for sheet in given.sheets():
        given.say(presence.set_distance(sheet, as_sheet(given.values["other"]), distance))


def _hide(given: Order, *, hidden: bool) -> None:
    for sheet in given.sheets():
        sheet.set("hidden", hidden or None)


def _secret_roll(given: Order) -> None:
    private = Block(f"Secret roll of {given.text()}")
    rolls.roll(given.table, given.post, given.command, given.text(), private)
    given.table.report.whispers += private.lines(0)
    given.say("Only the GM sees the result")


def _order(given: Order) -> None:
    given.table.state.set(given.table.scene, "order", given.text("mode"))


def _clock(given: Order) -> None:
    table, typed = given.table, fold(given.text())
    try:
        duration = Duration.parse("0 hours" if typed in ("off", "none") else typed)
        if duration.unit != "second" or duration.amount.references or duration.amount.rolls:
            raise ValueError(typed)
    except ValueError as error:
        raise UnclearError("Write it like: clock 48 hours, or clock off.") from error
    hours = float(as_number(duration.amount, table.sheet(""), given.run)) / 3600
    if hours and not 1 / 60 <= hours <= LONGEST_TURN_HOURS:
        raise RefusalError(f"A turn clock is from a minute to {LONGEST_TURN_HOURS // 24} days.")
    table.state.set(table.scene, "clock", hours)
    for sheet in order.up(table):
        clocks.start_turn_clock(sheet)


def _pause(given: Order, *, paused: bool) -> None:
    table = given.table
    if bool(table.state.get(GAME, "paused")) == paused:
        raise RefusalError(f"The game is {'already' if paused else 'not'} paused.")
    table.state.set(GAME, "paused", paused or None)
    for scene in table.state.under(GAME, "fights."):
        for sheet in table.at(scene).combatants():
            (clocks.pause_clock if paused else clocks.resume_clock)(sheet)
    given.say(f"Turn clocks {'are stopped' if paused else 'run again'} in every thread")


def _spar(given: Order, *, sparring: bool) -> None:
    table = given.table
    if table.fight:
        raise RefusalError("End the fight here first.")
    for sheet in table.present():
        table.state.erase(sheet.copy_entity)
    table.state.set(table.scene, "sparring", sparring or None)
    for sheet in table.present():
        table.enter(sheet)
    given.say(f"This thread now uses {'fresh copies of the' if sparring else 'the real'} sheets")


def _desk_work(given: Order) -> None:
    raise UnclearError("Write it as: approve (N/all) (as TYPE), reject (N) (REASON) or undo (N).")


_COMMANDS: dict[str, tuple[Callable[[Order], None], list[str]]] = {
    "start": (_start, ["start/begin combat/fight (with) (TARGETS)"]),
    "end": (_end, ["end/stop combat/fight"]),
    "skip": (_skip, ["skip (TARGETS)"]),
    "add": (_add, ["add TEXT"]),
    "remove": (_remove, ["remove TARGETS"]),
    "damage": (
        lambda given: _change_pool(given, heals=False),
        ["damage TARGETS (for/by) AMOUNT (FIELD)"],
    ),
    "heal": (
        lambda given: _change_pool(given, heals=True),
        ["heal TARGETS (for/by) AMOUNT (FIELD)"],
    ),
    "set scene": (_set_scene, ["set scene TEXT"]),
    "set": (_set, ["set WHO FIELD (to/=) TEXT"]),
    "give": (
        lambda given: _give(given, 1),
        [
            "give TARGETS (NUMBER) THING",
            "give TARGETS NUMBER FIELD",
            "give (NUMBER) THING to TARGETS",
            "give NUMBER FIELD to TARGETS",
        ],
    ),
    "take": (
        lambda given: _give(given, -1),
        ["take (NUMBER) THING from TARGETS", "take NUMBER FIELD from TARGETS"],
    ),
    "distance": (_distance, ["distance TARGETS (to/and) OTHER TEXT"]),
    "hide": (lambda given: _hide(given, hidden=True), ["hide TARGETS"]),
    "reveal": (lambda given: _hide(given, hidden=False), ["reveal TARGETS"]),
    "roll": (_secret_roll, ["roll TEXT", "secret roll TEXT"]),
    "order": (_order, ["order (by) MODE", "turn order (by) MODE"]),
    "clock": (_clock, ["clock TEXT", "turn clock TEXT"]),
    "pause": (lambda given: _pause(given, paused=True), ["pause (game)"]),
    "resume": (lambda given: _pause(given, paused=False), ["resume (game)"]),
    "sparring": (lambda given: _spar(given, sparring=True), ["sparring (on)", "start sparring"]),
    "end sparring": (lambda given: _spar(given, sparring=False), ["sparring off", "end sparring"]),
    # The application rules on these. They are here so that a slip in one is recognised.
    "desk": (_desk_work, ["approve/reject/undo (NUMBER)", "approve all"]),
}
_COMMANDS = {f"gm.{name}": command for name, command in _COMMANDS.items()}


@lru_cache(maxsize=64)
def _grammar(ruleset: Ruleset) -> Grammar:
    """A ruleset's own commands come first, so that it can give `give ... xp` a meaning."""
    built_in = (
        expand(name, form, _SLOTS.__getitem__)
        for name, (_, forms) in _COMMANDS.items()
        for form in forms
    )
    return by_verb(chain(*ruleset.gm_forms.values(), *built_in))
