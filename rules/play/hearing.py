"""Ruling on one post's commands, in order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from rules.formulas import FormulaError
from rules.names import CLOSING_PUNCTUATION
from rules.play import (
    actions,
    budget,
    combat,
    creation,
    downtime,
    gm,
    order,
    rolls,
    table_talk,
    timers,
    turns,
)
from rules.play.act import Act
from rules.play.actions import Intent
from rules.play.actors import actors
from rules.play.errors import HoldError, RefusalError, UnclearError
from rules.play.matching import Match
from rules.play.reading import read_intent, read_talk
from rules.play.report import Block, bold
from rules.play.sheet import Sheet
from rules.play.table import Table
from rules.play.tasks import Task, Waiting
from rules.play.undoing import PASSED
from rules.rulings import Held, Post, Record, Span, State, Tone, Verdict

AUTOMATIC = "automatic:"
"""Starts the id of a post that nobody wrote: standing orders, or a missed turn."""
LONGEST_COMMAND = 2000
_LONGEST_ECHO = 200
_TONES: dict[State, Tone] = {State.REFUSED: "bad", State.UNCLEAR: "bad"}


class _QueuedError(RefusalError):
    """Not this character's turn yet."""

    aimed_at: tuple[str, ...] = ()


class _FelledError(RefusalError):
    """The start of the post itself, by poison say, put the character out. That much stands."""


class Hearing:
    """One pass over a post's tasks: when it arrives, when its turn comes, or when a GM decides."""

    def __init__(self, table: Table, post: Post, posted: datetime, *, late: bool = False) -> None:
        self.table, self.post, self.posted = table, post, posted
        self.unclear: dict[int, Span] = {}
        self.opened: dict[str, str] = {}
        """For each character with an action resolved here, the turn that this post therefore is."""
        self._late = late
        self._set_aside: dict[str, Record] = {}
        self._held: list[Task] = []
        self._hold_reason = ""
        self._queued: dict[str, list[Task]] = defaultdict(list)
        self._headings: dict[str, Block] = {}

    def hear(self, tasks: Sequence[Task]) -> None:
        table, earlier = self.table, self.table.post
        table.post = self.post
        pending = list(tasks)
        while pending:
            task = pending.pop(0)
            if (group := self._cast(task)) != [task]:
                pending[:0] = group
                continue
            self._rule(task)
            if task.actor and not any(self._may_be_by(later, task.actor) for later in pending):
                self.close(table.sheet(task.actor))
            combat.advance(table)
        for actor in sorted(self.opened):
            self.close(table.sheet(actor))
        for actor, turn in self._set_aside.items():
            table.sheet(actor).set("turn", turn or None)
        if self._held:
            self._send_to_gm()
        combat.advance(table)
        table.post = earlier

    def close(self, actor: Sheet) -> None:
        if not self._is_open(actor):
            return
        if heading := self._headings.pop(actor.id, None):
            heading.extra = [(*bold([Span(actor.name)]), Span(f" {budget.usage(actor)}".rstrip()))]
        if not any(task.actor == actor.id for task in self._held):
            del self.opened[actor.id]
            turns.close_post(actor)

    def _is_open(self, actor: Sheet) -> bool:
        is_same_turn = actor.id in self.opened and self.opened[actor.id] == actor.turn.get("id")
        return is_same_turn and not actor.turn.get("over")

    def _cast(self, task: Task) -> list[Task]:
        """The task for each character that it is by. One that names nobody valid stays as it is."""
        command = task.command
        if task.actor or command.kind != "action" or len(command.text) > LONGEST_COMMAND:
            return [task]
        try:
            sheets = (
                []
                if read_talk(self.table, command.text)
                else actors(self.table, self.post, command.argument)
            )
        except RefusalError:
            return [task]
        return [replace(task, actor=each.id, in_group=len(sheets) > 1) for each in sheets] or [task]

    def _may_be_by(self, task: Task, actor: str) -> bool:
        return any(each.actor == actor for each in self._cast(task))

    def _rule(self, task: Task) -> None:
        command = task.command
        if task.actor and task.actor not in self._headings:
            name = self.table.sheet(task.actor).name
            key = ("heading", self.post.id, task.actor)
            self._headings[task.actor] = self.table.report.add(
                Block(key=key, extra=[(Span(name, bold=True),)])
            )
        key = (self.post.id, command.slot, task.actor)
        block = self.table.report.add(Block(echo(task), numbered=True, key=key))
        state = State.RESOLVED
        try:
            with self._attempt():
                self._dispatch(task, block)
        except RefusalError as error:
            state = self._set_back(task, error)
            block.conclude(state.value, _TONES.get(state, "muted"), error.reason)
        earlier = self.table.verdicts.get((self.post.id, command.slot))
        if not (task.in_group and earlier and earlier.state == State.RESOLVED):
            verdict = Verdict(self.post.id, command.slot, state, tuple(block.checks))
            self.table.verdicts[self.post.id, command.slot] = verdict

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        opened, felled = dict(self.opened), None
        try:
            with self.table.atomic():
                try:
                    yield
                except _FelledError as error:
                    felled = error
                timers.settle(self.table)
        except FormulaError as error:
            self.opened = opened
            raise RefusalError(f"The rules could not work this out. {error}") from error
        except RefusalError:
            self.opened = opened
            raise
        finally:
            self.table.acting = None
        if felled:
            raise felled

    def _set_back(self, task: Task, error: RefusalError) -> State:
        if isinstance(error, _QueuedError):
            queue = self._queued[task.actor or ""]
            queue.append(replace(task, aimed_at=error.aimed_at))
            waiting = Waiting(self.post, self.posted, tuple(queue))
            self.table.sheet(task.actor or "").set("queued", waiting.as_record())
            return State.QUEUED
        if isinstance(error, HoldError):
            self._hold_reason = self._hold_reason or f"{echo(task)}: {error}"
            self._held.append(task)
            if task.command.kind == "sheet":
                creation.keep_draft(self.table, task.command)
            return State.HELD
        if isinstance(error, UnclearError):
            self.unclear.setdefault(task.command.slot, error.reason)
        return State.REFUSED

    def _dispatch(self, task: Task, block: Block) -> None:
        table, post, command = self.table, self.post, task.command
        if len(command.text) > LONGEST_COMMAND:
            raise RefusalError(f"A command may have {LONGEST_COMMAND:,} characters at most.")
        if command.kind == "gm" and not post.by_gm:
            raise RefusalError("Only a GM can give GM commands.")
        if command.kind == "roll":
            rolls.roll(table, post, command, command.text, block)
        elif command.kind == "sheet":
            creation.submit(table, post, command, block, approved=task.approved)
        elif task.actor:
            self._act(table.sheet(task.actor), task, block)
        elif found := read_talk(table, command.text):
            table_talk.talk(table, post, command, found, block)
        elif command.kind == "gm":
            gm.obey(table, post, command, command.text, block)
        else:
            actors(table, post, command.argument)  # Raises, with the reason why nobody can act.

    def _act(self, actor: Sheet, task: Task, block: Block) -> None:
        table = self.table
        if not actor.exists:
            raise RefusalError("That character is no longer in the game.")
        if not self.post.in_character:
            raise RefusalError("This thread is out of character. Post actions in the story.")
        table.enter(actor)
        if actor.get("fight") and not actor.fighting:
            raise RefusalError(f"{actor.name} is in a fight in another thread.")
        intent = read_intent(actor, task.command.text)
        found = intent and intent.chosen()
        if found:
            block.title = self._title(found)
        if self._held:
            raise HoldError("It waits for the held action before it.")
        on_turn = self._is_on_turn(actor, intent)
        if found:
            self._check_targets_stand(task, found)
        if on_turn and not self._is_open(actor):
            self._open(actor, task)
        table.acting = actor
        approved = task.approved or self.post.by_gm
        act = Act(
            actor,
            table.run(*task.dice_key(self.post)),
            block,
            found.form.action if found else "",
            approved=approved,
        )
        self._resolve(act, task, found)

    def _open(self, actor: Sheet, task: Task) -> None:
        was_standing = actor.standing
        turns.open_post(actor, self.post, self.posted, task.command.slot)
        self.opened[actor.id] = actor.turn["id"]
        actor.set("queued", None)
        if was_standing and not actor.standing:
            raise _FelledError(f"{actor.name} falls before acting.")

    def _resolve(self, act: Act, task: Task, found: Match | None) -> None:
        actor, name = act.me, found.form.action if found else None
        if name == table_talk.PASS:
            return
        if name == table_talk.ABANDON and found:
            downtime.abandon(act, found.values["activity"])
            return
        actions.check_conditions(actor, name)
        if found is None:
            if not task.approved:
                raise HoldError("It is not one of the ruleset's actions, so the GM decides.")
            budget.pay(act, actions.priced(actor, task.price))
            timers.disturb(actor, "action")
            act.result(Span("approved", tone="good"))
        elif name == table_talk.BEGIN:
            downtime.begin(act, found.values["activity"])
        else:
            actions.resolve(act, found, actions.priced(actor, task.price) if task.price else None)

    def _is_on_turn(self, actor: Sheet, intent: Intent | None) -> bool:
        """Raises where the action must wait for its turn."""
        if not actor.fighting or self._is_open(actor):
            return True
        passed = self._late and self.table.state.get(self.table.scene, PASSED) == self.post.id
        if not passed and actor in order.up(self.table):
            return True
        if self._late:
            # A GM's amendment to a turn that has passed has a budget of its own.
            if "amending" not in actor.turn:
                self._set_aside[actor.id] = turn = actor.turn
                actor.set(
                    "turn", {"id": turn.get("id"), "over": turn.get("over"), "amending": True}
                )
            return False
        if not actor.standing or (intent and actions.is_anytime(actor, intent.match)):
            return False
        queued = _QueuedError(f"It will run on {actor.name}'s turn.")
        aimed_at = actions.targets(intent.match) if intent else []
        queued.aimed_at = tuple(target.id for target in aimed_at if target.standing)
        raise queued

    def _check_targets_stand(self, task: Task, found: Match) -> None:
        for target in actions.targets(found):
            if (
                target.id in task.aimed_at
                and not target.standing
                and found.form.action in target.game.ruleset.damaging
            ):
                raise RefusalError(f"{target.name} has fallen since this was posted. What now?")

    def _title(self, found: Match) -> str:
        chosen = any(slot.type == "difficulty" for slot in found.form.slots) and not self.post.by_gm
        return found.title + (" (the player's difficulty)" if chosen else "")

    def _send_to_gm(self) -> None:
        budgets: Record = {actor: self.table.sheet(actor).turn for actor in sorted(self.opened)}
        ticket = {
            **Waiting(self.post, self.posted, tuple(self._held)).as_record(),
            "turns": budgets,
        }
        commands = tuple(dict.fromkeys(task.command for task in self._held))
        self.table.held.append(
            Held(self.post.id, self.post.author, self._hold_reason, commands, ticket)
        )


def echo(task: Task) -> str:
    """The command as typed, for a headline."""
    command = task.command
    text = " ".join(command.text[: _LONGEST_ECHO + 1].split()).rstrip(
        CLOSING_PUNCTUATION.replace("!", "")
    )
    text = text if len(command.text) <= _LONGEST_ECHO else f"{text}…"
    label = " ".join((command.argument or "")[:_LONGEST_ECHO].split())
    if command.kind == "roll":
        return f"Roll {text}" + (f" for {label}" if label else "")
    if command.kind == "sheet":
        return f"Sheet for {label}" if label else "Sheet"
    return text[:1].upper() + text[1:]
