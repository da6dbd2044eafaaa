"""Hearing new commands: the limits, then each command in its order."""

from dataclasses import replace
from datetime import timedelta
from itertools import groupby

from rules import RefusalError, unclear
from rules.rulings import Ruling, State, Verdict
from service.referee.authors import within_rate
from service.referee.commands import Noted, shorten
from service.referee.decisions import decide
from service.referee.ledger import enter
from service.referee.parts import Part
from service.referee.queue import Kind, open_items
from service.referee.replies import Reply, refusal
from service.referee.timers import hold_if_late
from service.referee.wording import Approve, WordingError, read_decision

MOST_COMMANDS = 100


def hear(part: Part, reply: Reply) -> None:
    """The part's commands must already be among its post's."""
    if reason := _past_a_limit(part):
        for noted in part.commands:
            noted["state"] = State.REFUSED
        reply.begin(part.post.scene, *refusal("This post", reason))
    elif confusion := _confusion(part):
        verdicts = [Verdict(part.post.key, n["slot"], State.UNCLEAR) for n in part.commands]
        enter(part.sitting, replace(confusion, verdicts=verdicts), part.occasion(), reply)
        part.only([]).rule(reply)  # Its prose still counts.
    elif not hold_if_late(part, reply):
        _take_in_order(part, reply)


def is_clear(part: Part) -> bool:
    return not (_confusion(part) or part.confusion())


def _past_a_limit(part: Part) -> str | None:
    if len(part.commands) > MOST_COMMANDS:
        return (
            f"It has {len(part.commands):,} commands, and the limit is {MOST_COMMANDS}."
            " Nothing was rolled."
        )
    if (part.commands or part.problems) and not within_rate(part.sitting, part.post, part.at):
        return (
            f"The limit is {part.sitting.setup.settings.posts_per_minute} posts with commands"
            " in a minute. Nothing was rolled: wait a moment, and post it again."
        )
    return None


def _confusion(part: Part) -> Ruling | None:
    """What the rules would not notice in time, as they are never shown the whole part."""
    problems = list(part.problems)
    known = len(part.commands)
    for place, noted in enumerate(part.commands):
        try:
            if part.decides(noted) and _may_add_a_character(part, noted):
                known = min(known, place)
        except WordingError as error:
            problems.append(str(error))
    if problems:
        return unclear(part.for_rules(), problems)
    if any(map(part.decides, part.commands)):
        return part.only(part.commands[:known]).confusion()
    return None


def _may_add_a_character(part: Part, noted: Noted) -> bool:
    return isinstance(read_decision(noted["text"]), Approve) and any(
        command["kind"] == "sheet"
        for item in open_items(part.sitting)
        if item.kind == Kind.HELD
        for command in item.detail["commands"]
    )


def _take_in_order(part: Part, reply: Reply) -> None:
    if all(map(part.decides, part.commands)):
        part.only([]).rule(reply)  # Prose alone may restart a timer.
    for are_decisions, run in groupby(part.commands, part.decides):
        if are_decisions:
            for noted in run:
                _decide(part, noted, reply)
        else:
            part.only(list(run)).rule(reply)


def _decide(part: Part, noted: Noted, reply: Reply) -> None:
    sitting, post = part.sitting, part.post
    # A forum that dates posts to the second may have dated this one up to a second early.
    as_of = part.at if part.at.microsecond else part.at + timedelta(microseconds=999_999)
    try:
        decide(sitting, read_decision(noted["text"]), post.author, part.at, as_of, reply)
    except RefusalError as error:
        noted["state"] = State.REFUSED
        reply.begin(post.scene, *refusal(shorten(noted["text"]), str(error)))
    else:
        noted["state"], noted["entries"] = State.RESOLVED, [sitting.game.last_entry]
    sitting.rows.save(post)
