"""A post as a whole: understood before anything is rolled, then heard."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.dice import KeyedDice
from rules.formulas import FormulaError, Run, truthy
from rules.game import Game
from rules.names import fold
from rules.play import keys
from rules.play.autoplay import play_on
from rules.play.combat import fights, order, turns
from rules.play.commands import absence, rolls
from rules.play.commands.actors import actors, own_characters
from rules.play.commands.matching import Words
from rules.play.commands.reading import LONGEST_COMMAND, is_action
from rules.play.errors import RefusalError
from rules.play.hearing import Hearing
from rules.play.report import Block, Report
from rules.play.sheets import timers
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import Task, Waiting
from rules.rulings import Command, Post, Ruling, Span, State, Terms, Verdict

_REHEARSAL_DICE = KeyedDice(b"")
_TRY_AGAIN = "Nothing in this post was rolled or spent. Edit the post to try again."


def rule(
    table: Table, post: Post, *, late: bool = False, terms: Mapping[int, Terms] | None = None
) -> Ruling:
    """`late` is for a GM's approval of an edit: nothing in it is held again.

    `terms` are by slot.
    """
    table.post = post
    for sheet in () if late else _posting(table, post):
        timers.disturb(sheet, "post")
    table.post = None
    hearing = Hearing(table, post, table.now, late=late)
    if doubts := _doubts(hearing):
        ruling = table.ruling()
        explained = _unclear(post, doubts, ())
        return replace(ruling, verdicts=explained.verdicts, lines=[*explained.lines, *ruling.lines])
    if post.commands:
        fights.advance(table)
        if not late and _acts(table, post):
            absence.welcome_back(table, post.author)
        hearing.hear([_task(command, late, terms or {}) for command in post.commands])
        if table.fight and table.state.changes():
            order.note_activity(table)
            play_on(table)
    if not late and not table.held:
        _count_prose(table, post)
    return table.ruling()


def _task(command: Command, late: bool, terms: Mapping[int, Terms]) -> Task:
    task = Task(command, approved=late and command.kind != "sheet")
    given = terms.get(command.slot)
    return replace(task, price=given.price, reworded=given.reworded) if given else task


def understand(table: Table, post: Post) -> Ruling | None:
    doubts = _doubts(Hearing(table, post, table.now))
    return _unclear(post, doubts, ()) if doubts else None


def unclear(post: Post, problems: Sequence[str]) -> Ruling:
    return _unclear(post, {}, problems)


def withdraw(table: Table, post_id: str, author: str) -> Ruling:
    for sheet in table.combatants():
        if (queued := sheet.get(keys.QUEUED)) and Waiting.from_record(queued).post.id == post_id:
            sheet.set(keys.QUEUED, None)
    return table.ruling()


def would_interrupt(table: Table, post: Post, entity: str, name: str) -> bool:
    if all(sheet.entity != entity for sheet in _posting(table, post)):
        return False
    by = _disturbances(table.game, name)
    return "post" in by or ("action" in by and _acts(table, post))


def needs_silence(game: Game, name: str) -> bool:
    """Whether a post before this timer's deadline could have kept it from firing."""
    return not _disturbances(game, name).isdisjoint(("post", "action"))


def command_key(command: Command) -> str:
    """The same for commands that differ only in what reading them ignores."""
    if command.kind == "roll":
        text = "".join(rolls.formula_in(command.text).casefold().split())
    else:
        words = Words(command.text[: LONGEST_COMMAND + 1]).folded
        verb, *rest = [word for word in words if word != "the"] or [""]
        text = " ".join([verb.rstrip("es"), *rest])  # One stem for pass and passes, use and uses.
    return "\n".join((command.kind, fold(command.argument or ""), text))


def _disturbances(game: Game, name: str) -> set[str]:
    if timer := game.timers.get(name):
        return {*timer.restarted_by, *timer.stopped_by}
    return {"action"} if name == keys.TURN_DEADLINE else set()


def _acts(table: Table, post: Post) -> bool:
    return any(is_action(table, command) for command in post.commands)


def _posting(table: Table, post: Post) -> list[Sheet]:
    """The characters whom this post counts as posting. A GM's narration is nobody's."""
    if not post.in_character:
        return []
    named: dict[Sheet, None] = {}
    for command in post.commands:
        with suppress(RefusalError):
            if is_action(table, command):
                named |= dict.fromkeys(actors(table, post, command.argument))
    if named or post.by_gm:
        return list(named)
    is_story = any(command.kind == "roll" for command in post.commands) or post.words
    return own_characters(table, post.author) if is_story else []


def _count_prose(table: Table, post: Post) -> None:
    """Where the ruleset says so, a post in which no action resolved still counts as one."""
    if not (counts := table.game.rules.prose_counts) or post.by_gm or not post.words:
        return
    table.post = post
    for sheet in _posting(table, post):
        if sheet.get(keys.FIGHT) or sheet.turn.get("post") == post.id:
            continue
        try:
            with table.atomic():
                if truthy(counts.evaluate(sheet, Run(None))):
                    table.enter(sheet)
                    turns.open_post(sheet, post, table.now, 0)
                    turns.close_post(sheet)
                    timers.settle(table)
        except FormulaError as error:
            table.report.note(
                table.mishap(f"The rules could not count {sheet.name}'s post.", error)
            )
    table.post = None


def _doubts(hearing: Hearing) -> dict[int, Span]:
    """A command may depend on an earlier one, so a doubt is settled by a rehearsal."""
    table, post = hearing.table, hearing.post
    if all(_is_plain(hearing, command) for command in post.commands):
        return {}
    scratch = Table(table.game, table.world, table.scene, _REHEARSAL_DICE, table.now)
    rehearsal = Hearing(scratch, post, table.now)
    rehearsal.hear([Task(command) for command in post.commands])
    return rehearsal.unclear


def _is_plain(hearing: Hearing, command: Command) -> bool:
    if not is_action(hearing.table, command):
        return False
    try:
        for actor in actors(hearing.table, hearing.post, command.argument):
            hearing.read(actor, command)
    except RefusalError:
        return False
    return True


def _unclear(post: Post, doubts: dict[int, Span], problems: Sequence[str]) -> Ruling:
    report = Report()
    for command in post.commands:
        block = report.add(Block(Task(command).echo, kind="command"))
        if command.slot in doubts:
            block.conclude("unclear", "bad", doubts[command.slot])
        else:
            block.conclude("not run", "muted")
    for sentence in (*problems, _TRY_AGAIN):
        report.note(sentence)
    verdicts = [Verdict(post.id, command.slot, State.UNCLEAR) for command in post.commands]
    return Ruling(verdicts=verdicts, lines=report.lines())
