"""Entering a ruling: its row in the ledger, and everything that must follow from that row."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from rules import changes_game, fold, needs_silence, weighty
from rules.rulings import Change, Deadline, Held, Line, Routine, Ruling, Span, Verdict
from service.referee.commands import Noted
from service.referee.queue import Kind, Status, close_item, how_to_answer, items_of_post, open_item
from service.referee.replies import Reply, plain
from service.referee.sitting import Sitting
from service.store.models.games import EntryRow, ItemRow, PostRow, TimerRow, TouchRow

EVENTS_VERSION = 1
"""The layout of `EntryRow.events`, in which an empty list is left out:

changes    [entity, key, before, after]
deadlines  [entity, name, due or null, scene]
verdicts   [post, slot, state, checks, the state before]
shares     for each other post that was queued and ran, its own changes
routines   [entity, round, changes, of a post, the share that it is in or null]
amended    those posts whose share has since been undone alone
whispers   lines for the GMs alone, stored as `EntryRow.lines` are

and, by kind of entry, the `commands` ruled on, the `item` decided, the positions that it
`undoes` (or, for a share, `amends`), the `timer` that fired, or each part of the `setup` that
changed as [before, after].
Commands `typed` in the console are for the GMs alone, and `dice` is the key that they rolled by.
A GM's `terms` for a command are [slot, price, whether it was reworded].
"""


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a ruling was made on."""

    kind: Literal[
        "post",
        "withdrawal",
        "approval",
        "rejection",
        "undo",
        "timer",
        "fault",
        "setup",
        "override",
        "amendment",
    ]
    scene: str
    at: datetime
    post: str | None = None
    author: str | None = None
    events: Mapping[str, Any] = field(default_factory=dict)


def enter(sitting: Sitting, ruling: Ruling, occasion: Occasion, reply: Reply | None) -> None:
    """Only a ruling that is reported in a reply gets a number."""
    if not (ruling.changes or ruling.lines or ruling.verdicts or occasion.kind != "post"):
        return
    if notes := sitting.board_dice.take_notes():
        ruling = replace(ruling, lines=[*ruling.lines, *notes])
    game = sitting.game
    game.last_entry += 1
    number = None
    if reply and ruling.lines:
        number = game.last_ruling = game.last_ruling + 1
        reply.report(occasion.scene, number, ruling, occasion.at)
    sitting.store(ruling)
    events = {
        "changes": _stored_changes(ruling.changes),
        "shares": {
            post: _stored_changes(changes)
            for post, changes in ruling.shares.items()
            if post != occasion.post
        },
        "routines": [
            [each.entity, each.round, _stored_changes(each.changes), each.of_post, each.share]
            for each in ruling.routines
        ],
        "deadlines": [_set_timer(sitting, deadline, occasion.at) for deadline in ruling.deadlines],
        "verdicts": [_pass_verdict(sitting, verdict) for verdict in ruling.verdicts],
        "whispers": stored_lines(ruling.whispers),
        **occasion.events,
    }
    undoable = occasion.kind not in ("undo", "setup")
    sitting.rows.add(
        EntryRow(
            position=game.last_entry,
            number=number,
            kind=occasion.kind,
            scene=occasion.scene,
            post=occasion.post,
            author=occasion.author,
            at=occasion.at,
            timer_due=occasion.at if occasion.kind == "timer" else None,
            version=EVENTS_VERSION,
            events={name: value for name, value in events.items() if value},
            lines=stored_lines(ruling.lines),
            words=_searchable(ruling.lines),
            standing=undoable and number is not None and changes_game(ruling.changes),
        )
    )
    if undoable:
        for entity, key in weighty(ruling.changes):
            sitting.rows.add(TouchRow(entity=entity, key=key, position=game.last_entry))
    _update_queue(sitting, ruling, occasion, reply)


def changes_of(entry: EntryRow) -> list[Change]:
    return [Change(*change) for change in entry.events.get("changes", ())]


def routines_of(entry: EntryRow) -> list[Routine]:
    return [
        Routine(entity, in_round, [Change(*change) for change in changes], of_post, share)
        for entity, in_round, changes, of_post, share in entry.events.get("routines", ())
    ]


def lines_of(entry: EntryRow) -> list[Line]:
    return lines_from(entry.lines)


def lines_from(stored: Sequence[Any]) -> list[Line]:
    return [tuple(Span(*span) for span in line) for line in stored]


def command_in(sitting: Sitting, key: str, slot: int) -> Noted | None:
    """A post's command, to be changed. None for a standing order, or one that an edit replaced."""
    post = sitting.rows.get(PostRow, key)
    if post is None:
        return None
    sitting.rows.save(post)
    return next((noted for noted in post.commands if noted["slot"] == slot), None)


def stored_lines(lines: Sequence[Line]) -> list[Any]:
    return [[[span.text, span.bold, span.tone, span.secret] for span in line] for line in lines]


def _stored_changes(changes: Sequence[Change]) -> list[Any]:
    return [[each.entity, each.key, each.before, each.after] for each in changes]


def _searchable(lines: Sequence[Line]) -> str:
    return " ".join(fold("".join(span.secret or span.text for span in line)) for line in lines)


def _pass_verdict(sitting: Sitting, verdict: Verdict) -> list[Any]:
    before = None
    if noted := command_in(sitting, verdict.post, verdict.slot):
        before = noted["state"] if noted["entries"] else None
        noted["state"], noted["checks"] = verdict.state, list(verdict.checks)
        noted["entries"].append(sitting.game.last_entry)
    return [verdict.post, verdict.slot, verdict.state, verdict.checks, before]


def _set_timer(sitting: Sitting, deadline: Deadline, at: datetime) -> list[Any]:
    entity, name, due = deadline.entity, deadline.name, deadline.due
    if due is None:
        sitting.rows.remove(TimerRow, entity, name)
        return [entity, name, None, deadline.scene]
    timer = sitting.rows.get(TimerRow, entity, name)
    timer = timer or sitting.rows.add(TimerRow(entity=entity, name=name))
    timer.scene, timer.set_at, timer.due = deadline.scene, at, due
    timer.asks_gm = sitting.is_pasted and needs_silence(sitting.setup.rules, name)
    if timer.found_due_at and timer.found_due_at < due:
        timer.found_due_at = None
    sitting.rows.save(timer)
    if sitting.no_timer_before:
        sitting.no_timer_before = min(sitting.no_timer_before, due)
    return [entity, name, due.isoformat(), deadline.scene]


def _update_queue(
    sitting: Sitting, ruling: Ruling, occasion: Occasion, reply: Reply | None
) -> None:
    for post in ruling.moot:
        for item in items_of_post(sitting, post, Kind.HELD):
            close_item(sitting, item, Status.WITHDRAWN)
            if reply:
                reply.say(occasion.scene, plain(f"Queue item {item.number} is no longer needed."))
    for held in ruling.held:
        item = _hold(sitting, held, occasion)
        if reply:
            reply.say(occasion.scene, how_to_answer(item))


def _hold(sitting: Sitting, held: Held, occasion: Occasion) -> ItemRow:
    return open_item(
        sitting,
        Kind.HELD,
        scene=occasion.scene,
        at=occasion.at,
        reason=held.reason,
        detail={"commands": list(map(asdict, held.commands)), "ticket": dict(held.ticket)},
        post=held.post,
        author=held.author,
        entry=sitting.game.last_entry,
    )
