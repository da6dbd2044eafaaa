"""Ruling on one post's commands, in order."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain

from rules.formulas import FormulaError
from rules.names import listed
from rules.play import keys
from rules.play.combat import fights
from rules.play.commands import creation, deeds, rolls, table_talk
from rules.play.commands.actors import actors
from rules.play.commands.fallbacks import Intent
from rules.play.commands.reading import LONGEST_COMMAND, is_action, read_intent, read_talk
from rules.play.commands.request import Request
from rules.play.effects import budget
from rules.play.effects.act import Act
from rules.play.errors import FelledError, HoldError, QueuedError, RefusalError, UnclearError
from rules.play.floor import Floor
from rules.play.gm import commands as gm
from rules.play.report import Block
from rules.play.sheets import timers
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import Task, Waiting, actors_of, is_automatic
from rules.rulings import Command, Held, Post, Record, Span, State, Verdict


class Hearing:
    """One pass over a post's tasks: when it arrives, when its turn comes, or when a GM decides."""

    def __init__(self, table: Table, post: Post, posted: datetime, *, late: bool = False) -> None:
        self.table, self.post, self.posted = table, post, posted
        self.floor = Floor(table, post, posted, late=late)
        self.unclear: dict[int, Span] = {}
        self._held: list[Task] = []
        self._hold_reason = ""
        self._queued: dict[str, list[Task]] = defaultdict(list)
        self._heading: Block | None = None
        self._intents: dict[tuple[str, Command, int], Intent | None] = {}

    def read(self, actor: Sheet, command: Command) -> Intent | None:
        """An action that was read ahead is not read again, unless the game has moved since."""
        asked = actor.entity, command, self.table.state.mark
        if asked not in self._intents:
            self._intents[asked] = read_intent(actor, command.text, command.label)
        return self._intents[asked]

    def hear(self, tasks: Sequence[Task]) -> None:
        table, earlier = self.table, self.table.post
        table.post = self.post
        pending = deque(tasks)
        while pending:
            task = pending.popleft()
            if (group := self._for_each_actor(task)) != [task]:
                pending.extendleft(reversed(group))
                continue
            self._rule(task)
            if task.actor and not self._has_more(task.actor, chain(self._held, pending)):
                self.floor.close(table.sheet(task.actor))
            fights.advance(table)
        kept = self.floor.leave(actors_of(table, self._held))
        if self._held:
            self._ask_gm(kept)
        fights.advance(table)
        table.post = earlier

    def _ask_gm(self, turns: Record) -> None:
        post, tasks = self.post, tuple(self._held)
        ticket = {**Waiting(post, self.posted, tasks).as_record(), "turns": turns}
        commands = tuple(dict.fromkeys(task.command for task in tasks))
        self.table.held.append(Held(post.id, post.author, self._hold_reason, commands, ticket))

    def _for_each_actor(self, task: Task) -> list[Task]:
        """A task that names nobody who can act stays as it is, to be refused in its place."""
        if task.actor or not is_action(self.table, task.command):
            return [task]
        try:
            sheets = actors(self.table, self.post, task.command.argument)
        except RefusalError:
            return [task]
        return [replace(task, actor=each.id, in_group=len(sheets) > 1) for each in sheets]

    def _has_more(self, actor: str, tasks: Iterable[Task]) -> bool:
        return any(each.actor == actor for task in tasks for each in self._for_each_actor(task))

    def _rule(self, task: Task) -> None:
        table, post, slot = self.table, self.post, task.command.slot
        actor = table.sheet(task.actor) if task.actor else None
        if actor and not (self._heading and self._heading.title == actor.name):
            self._heading = table.report.add(Block(actor.name, kind="heading"))
        block = table.report.add(Block(task.echo, kind="command", key=(post.id, slot, task.actor)))
        state = State.RESOLVED
        try:
            self._attempt(task, block)
        except RefusalError as error:
            state = self._set_back(task, error)
            block.conclude(state.value, "bad" if state == State.REFUSED else "muted", error.reason)
        if actor and state == State.QUEUED:
            _show_queued(actor, post, task, block)
        if actor and self._heading:
            self._describe(actor, self._heading)
        earlier = table.verdicts.get((post.id, slot))
        keeps_earlier = task.in_group and earlier and earlier.state == State.RESOLVED
        if not (keeps_earlier or is_automatic(post)):
            table.verdicts[post.id, slot] = Verdict(post.id, slot, state, tuple(block.checks))

    def _describe(self, actor: Sheet, heading: Block) -> None:
        usage = budget.usage(actor) if self.floor.is_open(actor) else ""
        by_orders = "followed standing orders" if is_automatic(self.post) else ""
        if usage or not heading.reason:
            heading.reason = Span(listed(filter(None, (by_orders, usage))))

    def _attempt(self, task: Task, block: Block) -> None:
        """All of a command stands, or none of it."""
        opened, felled = dict(self.floor.opened), None
        try:
            with self.table.atomic():
                try:
                    self._dispatch(task, block)
                except FelledError as error:
                    felled = error
                timers.settle(self.table)
        except (FormulaError, RefusalError) as error:
            self.floor.opened = opened
            if isinstance(error, FormulaError):
                reason = self.table.mishap("The rules could not work this out.", error)
                raise RefusalError(reason) from error
            raise
        finally:
            self.table.acting = None
        if felled:
            raise felled

    def _set_back(self, task: Task, error: RefusalError) -> State:
        if isinstance(error, QueuedError) and task.actor:
            sheet, queue = self.table.sheet(task.actor), self._queued[task.actor]
            if not queue and not task.in_group:
                _note_replaced(sheet, self.post)
            queue.append(replace(task, aimed_at=error.aimed_at))
            waiting = Waiting(self.post, self.posted, tuple(queue))
            sheet.set(keys.QUEUED, waiting.as_record())
            return State.QUEUED
        if isinstance(error, HoldError) and not is_automatic(self.post):
            self._hold_reason = self._hold_reason or f"{task.echo}: {error}"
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
            rolls.roll(table, post, command, block)
        elif command.kind == "sheet":
            creation.submit(table, post, command, block, approved=task.approved)
        elif task.actor:
            self._act(table.sheet(task.actor), task, block)
        elif command.kind == "gm":
            gm.obey(table, post, command, block)
        elif found := read_talk(table, command.text):
            table_talk.talk(Request(table, post, command, found, block))
        elif any(each.command.kind == "sheet" for each in self._held):
            raise HoldError("It waits for the sheet before it.")
        else:
            actors(table, post, command.argument)  # Raises, with the reason why nobody can act.

    def _act(self, actor: Sheet, task: Task, block: Block) -> None:
        table, post = self.table, self.post
        if not actor.exists:
            raise RefusalError("That character is no longer in the game.")
        if not post.in_character:
            raise RefusalError("This thread is out of character. Post actions in the story.")
        table.enter(actor)
        if actor.get(keys.FIGHT) and not actor.fighting:
            raise RefusalError(f"{actor.name} is in a fight in another thread.")
        intent = self.read(actor, task.command)
        if intent:
            block.title = intent.title(actor, by_gm=post.by_gm or task.reworded)
        if self._held:
            raise HoldError("It waits for the held action before it.")
        self.floor.admit(actor, intent, task.command.slot)
        table.acting = actor
        run = table.run(*task.dice_key(post))
        act = Act(actor, run, block, "", approved=task.approved or post.by_gm)
        self._resolve(act, task, intent)

    def _resolve(self, act: Act, task: Task, intent: Intent | None) -> None:
        deeds.do(act, self.post, task, intent)


def _note_replaced(actor: Sheet, post: Post) -> None:
    if (record := actor.get(keys.QUEUED)) and (
        old := Waiting.from_record(record)
    ).post.id != post.id:
        actor.table.report.note(f"It replaces: {'; '.join(task.echo for task in old.tasks)}.")


def _show_queued(actor: Sheet, post: Post, task: Task, block: Block) -> None:
    """As typed, since `nearest` or a fallback has yet to be settled. A group's takes one line."""
    block.title = task.echo
    if task.in_group:
        block.kind, block.title, block.reason = "note", actor.name, None
        block.details.append(Span(task.echo))
        block.group = post.id, task.command.slot
