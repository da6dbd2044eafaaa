"""Ruling on one post's commands, in order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from rules.formulas import FormulaError
from rules.play.combat import fights
from rules.play.commands import actions, creation, rolls, table_talk
from rules.play.commands.actors import actors
from rules.play.commands.matching import Match
from rules.play.commands.reading import LONGEST_COMMAND, is_action, read_intent, read_talk
from rules.play.effects import budget, downtime
from rules.play.effects.act import Act
from rules.play.errors import FelledError, HoldError, QueuedError, RefusalError, UnclearError
from rules.play.floor import Floor
from rules.play.gm import commands as gm
from rules.play.report import Block
from rules.play.sheets import timers
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.play.tasks import Task, Waiting
from rules.rulings import Held, Post, Span, State, Verdict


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

    def hear(self, tasks: Sequence[Task]) -> None:
        table, earlier = self.table, self.table.post
        table.post = self.post
        pending = list(tasks)
        while pending:
            task = pending.pop(0)
            if (group := self._for_each_actor(task)) != [task]:
                pending[:0] = group
                continue
            self._rule(task)
            if task.actor and not self._has_more(task.actor, [*self._held, *pending]):
                self.floor.close(table.sheet(task.actor))
            fights.advance(table)
        kept = self.floor.leave(
            table.sheets({task.actor: None for task in self._held if task.actor})
        )
        if self._held:
            ticket = {**Waiting(self.post, self.posted, (*self._held,)).as_record(), "turns": kept}
            commands = tuple(dict.fromkeys(task.command for task in self._held))
            held = Held(self.post.id, self.post.author, self._hold_reason, commands, ticket)
            table.held.append(held)
        fights.advance(table)
        table.post = earlier

    def _for_each_actor(self, task: Task) -> list[Task]:
        """A task that names nobody who can act stays as it is, to be refused in its place."""
        if task.actor or not is_action(self.table, task.command):
            return [task]
        try:
            sheets = actors(self.table, self.post, task.command.argument)
        except RefusalError:
            return [task]
        return [replace(task, actor=each.id, in_group=len(sheets) > 1) for each in sheets]

    def _has_more(self, actor: str, tasks: list[Task]) -> bool:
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
        if actor and self._heading and self.floor.is_open(actor):
            self._heading.reason = Span(budget.usage(actor))
        earlier = table.verdicts.get((post.id, slot))
        if not (task.in_group and earlier and earlier.state == State.RESOLVED):
            table.verdicts[post.id, slot] = Verdict(post.id, slot, state, tuple(block.checks))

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
                raise RefusalError(f"The rules could not work this out. {error}") from error
            raise
        finally:
            self.table.acting = None
        if felled:
            raise felled

    def _set_back(self, task: Task, error: RefusalError) -> State:
        if isinstance(error, QueuedError) and task.actor:
            queue = self._queued[task.actor]
            queue.append(replace(task, aimed_at=error.aimed_at))
            waiting = Waiting(self.post, self.posted, tuple(queue))
            self.table.sheet(task.actor).set("queued", waiting.as_record())
            return State.QUEUED
        if isinstance(error, HoldError):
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
            rolls.roll(table, post, command, command.text, block)
        elif command.kind == "sheet":
            creation.submit(table, post, command, block, approved=task.approved)
        elif task.actor:
            self._act(table.sheet(task.actor), task, block)
        elif found := read_talk(table, command.text):
            block.title = found.title
            table_talk.talk(table, post, command, found, block)
        elif command.kind == "gm":
            gm.obey(table, post, command, command.text, block)
        else:
            actors(table, post, command.argument)  # Raises, with the reason why nobody can act.

    def _act(self, actor: Sheet, task: Task, block: Block) -> None:
        table, post = self.table, self.post
        if not actor.exists:
            raise RefusalError("That character is no longer in the game.")
        if not post.in_character:
            raise RefusalError("This thread is out of character. Post actions in the story.")
        table.enter(actor)
        if actor.get("fight") and not actor.fighting:
            raise RefusalError(f"{actor.name} is in a fight in another thread.")
        intent = read_intent(actor, task.command.text)
        found = intent.chosen() if intent else None
        if found:
            chosen = not post.by_gm and any(slot.type == "difficulty" for slot in found.form.slots)
            block.title = found.title + (" (the player's difficulty)" if chosen else "")
        if self._held:
            raise HoldError("It waits for the held action before it.")
        self.floor.admit(actor, intent, task.command.slot)
        table.acting = actor
        run, name = table.run(*task.dice_key(post)), found.form.action if found else ""
        act = Act(actor, run, block, name, approved=task.approved or post.by_gm)
        self._resolve(act, task, found)

    def _resolve(self, act: Act, task: Task, found: Match | None) -> None:
        actor = act.me
        if act.source == table_talk.PASS:
            return
        if found and act.source == table_talk.ABANDON:
            downtime.abandon(act, found.values["activity"])
            return
        actions.check_conditions(actor, act.source)
        if found is None:
            if not task.approved:
                raise HoldError("It is not one of the ruleset's actions, so the GM decides.")
            budget.pay(act, actions.priced(actor, task.price))
            timers.disturb(actor, "action")
            act.result(Span("approved", tone="good"))
        elif act.source == table_talk.BEGIN:
            downtime.begin(act, found.values["activity"])
        else:
            price = actions.priced(actor, task.price) if task.price else None
            actions.resolve(act, found, price, task.aimed_at)
