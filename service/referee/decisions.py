"""A GM's decisions, from a post or from anywhere else. A refused one changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

import rules
from rules import RefusalError
from rules.rulings import Command, Held, Line, Ruling, State, Terms, Verdict
from service.referee.amending import amendment_of
from service.referee.commands import shorten
from service.referee.faults import try_again
from service.referee.ledger import Occasion, enter
from service.referee.parts import Part
from service.referee.queue import Kind, Status, close_item, listing, open_items
from service.referee.replies import Reply, bold, plain, refusal
from service.referee.shares import set_apart
from service.referee.sitting import Sitting
from service.referee.terms import terms_events, typed_events
from service.referee.undoing import to_undo, undo, with_dependants
from service.referee.wording import Approve, Decision, Later, Reject, Undo
from service.store.models.games import EntryRow, ItemRow, PostRow

_AFTER_REJECTION = {
    Kind.EDIT: "What was ruled stands.",
    Kind.LATE: "The timer stands, and the late post is left out.",
    Kind.FAULT: "It is left out of the game.",
}


def decide(
    sitting: Sitting, decision: Decision, by: str, at: datetime, as_of: datetime, reply: Reply
) -> None:
    """Raises RefusalError. The GM can't have meant anything that happened after `as_of`."""
    if isinstance(decision, Undo):
        entry = to_undo(sitting, decision.ruling, as_of)
        choices = (f"undo {entry.number} all", f"undo {entry.number} only")
        undo(sitting, with_dependants(sitting, [entry], decision.later, choices), by, at, reply)
        return
    items = _meant(sitting, decision.item, as_of)
    refused = []
    for item in items:
        try:
            if item.state == Status.OPEN:  # Deciding an earlier one may have closed it.
                _Case(sitting, item, by, at, reply).decide(decision)
        except RefusalError as error:
            refused.append((item, str(error)))
    if len(refused) == len(items):
        raise RefusalError("\n".join(reason for _, reason in refused))
    for item, reason in refused:
        reply.begin(item.scene, *refusal(f"Queue item {item.number}", reason))


def held_of(item: ItemRow) -> Held:
    commands = tuple(Command(**command) for command in item.detail["commands"])
    return Held(str(item.post), str(item.author), item.reason, commands, item.detail["ticket"])


def late_part(sitting: Sitting, item: ItemRow) -> Part:
    """The commands that a late post's item kept from the rules."""
    post = sitting.rows.one(PostRow, item.post)
    commands = [n for n in post.commands if n["state"] == State.HELD and not n["entries"]]
    streak, words = item.detail["streak"], item.detail["words"]
    return Part(sitting, post, commands, streak, item.opened_at, words)


def missed_timers(sitting: Sitting, item: ItemRow) -> list[EntryRow]:
    """The rulings that approving a late post would undo."""
    fired = [sitting.rows.one(EntryRow, position) for position in item.detail["entries"]]
    return [entry for entry in fired if entry.undone_by is None]


def _meant(sitting: Sitting, named: int | Literal["all"] | None, as_of: datetime) -> list[ItemRow]:
    if isinstance(named, int):
        return [_numbered(sitting, named, as_of)]
    waiting = open_items(sitting)
    items = [item for item in waiting if item.changed_at <= as_of]
    if not waiting:
        raise RefusalError("The queue is empty.")
    if not items:
        heading = "What is in the queue now came after your post. Look, then give its number."
        raise RefusalError("\n".join([heading, *listing(sitting, waiting)]))
    if named is None and len(items) > 1:
        heading = f"{len(items)} items are waiting. Give the number of one, or say all."
        raise RefusalError("\n".join([heading, *listing(sitting, items)]))
    return items


def _numbered(sitting: Sitting, number: int, as_of: datetime) -> ItemRow:
    item = sitting.rows.get(ItemRow, number)
    if item is None:
        waiting = listing(sitting, open_items(sitting))
        raise RefusalError("\n".join([f"There is no queue item {number}.", *waiting]))
    if item.state == Status.COVERED:
        heading = f"The post of queue item {number} has since changed. Decide on that first."
        edits = [other for other in open_items(sitting) if other.post == item.post]
        raise RefusalError("\n".join([heading, *listing(sitting, edits)]))
    if item.state != Status.OPEN:
        raise RefusalError(f"Queue item {number} has already been {item.state}.")
    if item.changed_at > max(as_of, item.opened_at):
        raise RefusalError(f"The post of queue item {number} has changed again. Look at it first.")
    return item


@dataclass(frozen=True, slots=True)
class _Case:
    """One GM deciding one open item."""

    sitting: Sitting
    item: ItemRow
    by: str
    at: datetime
    reply: Reply

    def decide(self, decision: Approve | Reject) -> None:
        item = self.item
        if isinstance(decision, Reject):
            self._close(Status.REJECTED, self._rejection(shorten(decision.reason)))
        elif item.kind == Kind.HELD:
            self._approve_held(decision)
        elif decision.as_type:
            raise RefusalError(f'Queue item {item.number} is no invented action: leave out "as".')
        elif item.kind == Kind.EDIT:
            self._approve_edit(decision.later)
        elif item.kind == Kind.LATE:
            self._approve_late_post(decision.later)
        else:
            try_again(self.sitting, item)
            self._close(Status.APPROVED, Ruling(lines=[plain("It will be tried again.")]))

    def _rejection(self, reason: str) -> Ruling:
        item = self.item
        if item.kind == Kind.HELD:
            return rules.reject(self.sitting.table(item.scene, self.at), held_of(item), reason)
        lines: list[Line] = [plain(f"The GM's reason: {reason}")] if reason else []
        left_out = late_part(self.sitting, item).commands if item.kind == Kind.LATE else []
        return Ruling(
            lines=[*lines, plain(_AFTER_REJECTION[Kind(item.kind)])],
            verdicts=[Verdict(str(item.post), noted["slot"], State.REFUSED) for noted in left_out],
        )

    def _approve_held(self, decision: Approve) -> None:
        held, table = held_of(self.item), self.sitting.table(self.item.scene, self.at)
        ruling = rules.approve(table, held, decision.as_type, decision.amended)
        events: dict[str, Any] = {}
        if held.commands and (decision.as_type or decision.amended):
            first = held.commands[0]
            events |= terms_events({first.slot: Terms(decision.as_type, bool(decision.amended))})
            if decision.amended:
                events |= typed_events([replace(first, text=decision.amended)])
        self._close(Status.APPROVED, ruling, events)

    def _approve_edit(self, later: Later) -> None:
        amendment = amendment_of(self.sitting, self.item)
        amendment.check(self.item.number, later)
        for entry in amendment.entries if later == "keep" else ():
            set_apart(entry, amendment.part.post.key)
        takes_whole = later == "undo" and amendment.entangled
        self._undo(amendment.entries, later, None if takes_whole else self.item.post)
        self._close(Status.APPROVED, amendment.apply(), amendment.part.occasion().events)

    def _approve_late_post(self, later: Later) -> None:
        self._undo(missed_timers(self.sitting, self.item), later)
        part = late_part(self.sitting, self.item)
        self._close(Status.APPROVED, part.ruling(), part.occasion().events)

    def _undo(self, entries: Sequence[EntryRow], later: Later, post: str | None = None) -> None:
        number = self.item.number
        choices = (f"approve {number} with later", f"approve {number} only")
        chosen = with_dependants(self.sitting, entries, later, choices, post)
        rearm = self.item.kind == Kind.LATE  # For the post to stop or restart.
        undo(self.sitting, chosen, self.by, self.at, self.reply, rearm=rearm, post=post)

    def _close(
        self, status: Status, ruling: Ruling, events: Mapping[str, Any] | None = None
    ) -> None:
        item = self.item
        close_item(self.sitting, item, status)
        occasion = Occasion(
            "approval" if status is Status.APPROVED else "rejection",
            item.scene,
            self.at,
            item.post,
            self.by,
            {"item": item.number, **(events or {})},
        )
        lines = [bold(f"Queue item {item.number} is {status}."), *ruling.lines]
        enter(self.sitting, replace(ruling, lines=lines), occasion, self.reply)
