"""Commands that a GM gave out of the thread's sight, so that the reply must not repeat secrets."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rules.names import listed
from rules.play.commands.matching import Match
from rules.play.errors import RefusalError
from rules.play.gm import commands as gm
from rules.play.posts import rule
from rules.play.report import Block, masked
from rules.play.sheets import writing
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Command, Post, Ruling, Span, State, Terms, Verdict

_ADDING = "Add to the thread"
# The commands that say nothing of what is on a sheet.
_SAFE_TO_REPEAT = {
    f"gm.{verb}"
    for verb in ("start", "skip", "remove", "damage", "heal", "distance", "hide", "reveal")
}
_QUESTIONS = ("gm.help", "gm.status")
_SETBACKS = (State.REFUSED, State.UNCLEAR)


@dataclass(frozen=True, slots=True)
class Modifier:
    """Added to one number on one sheet, for the length of one ruling."""

    entity: str
    field: str
    amount: int


def rule_unposted(table: Table, post: Post) -> Ruling:
    """Raises RefusalError unless every command goes ahead, or waits for its turn."""
    ruling = _rule_discreetly(table, post, {}, late=False)
    if any(each.state in _SETBACKS for each in _own(ruling, post)):
        raise RefusalError(_reasons(ruling))
    if not ruling.changes and all(_is_question(table, each) for each in post.commands):
        return Ruling(whispers=ruling.lines)
    return ruling


def rule_again(
    table: Table, post: Post, modifier: Modifier | None, terms: Mapping[int, Terms], *, late: bool
) -> Ruling:
    """With the same dice, once the first ruling is reverted. Raises RefusalError if all fail."""
    with _modified(table, modifier):
        ruling = _rule_discreetly(table, post, terms, late=late)
        if all(each.state in _SETBACKS for each in _own(ruling, post)):
            raise RefusalError(_reasons(ruling))
    return table.ruling()


def _is_question(table: Table, command: Command) -> bool:
    """Its answer is for whoever asked, and no news to the thread."""
    return command.kind == "gm" and gm.read_command(table, command.text).form.action in _QUESTIONS


def _own(ruling: Ruling, post: Post) -> list[Verdict]:
    return [verdict for verdict in ruling.verdicts if verdict.post == post.id]


def _reasons(ruling: Ruling) -> str:
    marks = {Span(state, bold=True, tone="bad") for state in _SETBACKS}
    reasons = (line[-1].secret or line[-1].text for line in ruling.lines if marks & set(line))
    return " ".join(dict.fromkeys(reasons))


def _rule_discreetly(table: Table, post: Post, terms: Mapping[int, Terms], *, late: bool) -> Ruling:
    titles = {(post.id, each.slot, None): _discreet_title(table, each) for each in post.commands}
    ruling = rule(table, post, late=late, terms=terms)
    if not table.verdicts:
        return ruling
    for block in table.report.blocks:
        if isinstance(block.key, tuple) and (title := titles.get(block.key)):
            block.title = title
            if title != _ADDING and block.details:
                told = ". ".join(span.secret or span.text for span in block.details)
                block.details = [masked("", told)]
    return replace(ruling, lines=table.report.lines())


def _discreet_title(table: Table, command: Command) -> str | None:
    """A headline repeats its command, which may hold a hidden NPC's numbers."""
    try:
        if command.kind != "gm":
            return None
        found = gm.read_command(table, command.text)
    except RefusalError:
        return None
    action = found.form.action
    if action == "gm.add":
        return _ADDING
    if action not in _SAFE_TO_REPEAT and (hidden := _hidden(found)):
        return f"Change {listed(hidden)}"
    return None


def _hidden(found: Match) -> list[str]:
    groups = (each if isinstance(each, tuple) else (each,) for each in found.values.values())
    named = (each for group in groups for each in group if isinstance(each, Sheet))
    return [sheet.name for sheet in named if sheet.hidden]


@contextmanager
def _modified(table: Table, modifier: Modifier | None) -> Iterator[None]:
    if modifier is None:
        yield
        return
    sheet, field = table.sheet(modifier.entity), table.game.sheet_fields.get(modifier.field)
    if not sheet.exists or not field or field.type != "number" or field.role == "pool":
        raise RefusalError("A modifier needs a character, and a number on its sheet.")
    stored = sheet.get(field.name)
    usual = field.default if stored is None else stored
    sheet.set(field.name, modified := f"({usual or 0}) + ({modifier.amount})")
    _check_pools(sheet)
    told = f"For this ruling alone, {sheet.name} has {modifier.amount:+} {field.label}."
    public = f"{sheet.name} has a modifier for this ruling." if sheet.hidden else told
    table.report.add(Block(extra=[(masked(public, told),)]))
    yield
    if sheet.exists and sheet.get(field.name) != modified:
        raise RefusalError(f"This ruling changes {sheet.name}'s {field.label}. Modify another.")
    sheet.set(field.name, stored)
    writing.hold_pools_in_bounds(sheet)


def _check_pools(sheet: Sheet) -> None:
    for pool in sheet.game.rules.pools:
        most = writing.maximum(sheet, pool)
        if most is not None and writing.own_number(sheet, pool) > most:
            raise RefusalError(
                f"That would cost {sheet.name} some {sheet.game.fields[pool].label} for good."
                " Modify the number that the roll uses."
            )
