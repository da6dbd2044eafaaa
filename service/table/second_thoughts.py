"""Undoing or amending a ruling, once the GM has seen what depends on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules import Command, Modifier, RefusalError, character_blanks, seats
from service.referee import Undo
from service.referee.ledger import changes_of
from service.referee.overrides import Override, amendable_post
from service.referee.sitting import Sitting
from service.referee.undoing import MOST_UNDONE, dependants, numbered, summary, to_undo
from service.referee.wording import Later
from service.store.models.games import EntryRow
from service.table.sheets import find_members

_MOST_CHOICES = 100


@dataclass(frozen=True, slots=True)
class Review:
    cannot_undo: str
    """The reason, if there is one."""
    later: list[tuple[int | None, str]]
    """The number and summary of each ruling that depends on this one."""
    too_many: bool
    seen: str
    """Names the later rulings, so that no answer applies to one that the GM was not shown."""
    commands: Sequence[Command]
    """Empty where the ruling can't be amended."""
    characters: dict[str, str]
    numbers: dict[str, str]
    """What a modifier may be given to, with the label of each."""


@dataclass(frozen=True, slots=True)
class Answer:
    """The review's form, as typed."""

    amend: bool
    later: str
    seen: str
    commands: Sequence[str]
    entity: str
    field: str
    amount: str


def review_of(sitting: Sitting, entry: EntryRow) -> Review:
    later = _later(sitting, entry)
    post, rules = amendable_post(sitting, entry), sitting.setup.rules
    return Review(
        _why_final(sitting, entry),
        [(each.number, summary(each)) for each in later[:MOST_UNDONE]],
        len(later) > MOST_UNDONE,
        _seen(later),
        post.commands if post else (),
        _characters(sitting, entry),
        {
            blank.name: blank.label
            for blank in character_blanks(rules)
            if blank.type == "number" and blank.group in ("stats", "formulas")
        },
    )


def carry_out(override: Override, number: int, answer: Answer) -> None:
    """Raises RefusalError."""
    sitting = override.sitting
    if not (entry := numbered(sitting, number)):
        raise RefusalError(f"There is no ruling {number}.")
    later = _choice(_later(sitting, entry), answer)
    if answer.amend:
        override.amend(entry, answer.commands, _modifier(answer), later)
    elif reason := _why_final(sitting, entry):
        raise RefusalError(reason)
    else:
        override.decide(Undo(number, later), sitting.now)


def _later(sitting: Sitting, entry: EntryRow) -> list[EntryRow]:
    return dependants(sitting, [entry]) if entry.standing else []


def _seen(later: Sequence[EntryRow]) -> str:
    return ",".join(str(entry.position) for entry in later)


def _why_final(sitting: Sitting, entry: EntryRow) -> str:
    if entry.kind == "setup":
        return "A change to the catalog or the rules is taken back where it was made."
    try:
        to_undo(sitting, entry.number, sitting.now)
    except RefusalError as error:
        return str(error)
    return ""


def _characters(sitting: Sitting, entry: EntryRow) -> dict[str, str]:
    """Those whom the ruling touched, and then others in its thread."""
    members = sitting.cast().members
    touched = [members[each.entity] for each in changes_of(entry) if each.entity in members]
    fighters = [members[seat.entity] for seat in seats(sitting.table(entry.scene, sitting.now), ())]
    others = find_members(sitting, "", entry.scene)[:_MOST_CHOICES]
    return {member.id: member.name for member in (*touched, *fighters, *others)}


def _choice(later: Sequence[EntryRow], answer: Answer) -> Later:
    if not later:
        return "keep"
    if _seen(later) != answer.seen:
        raise RefusalError("The game has moved on. Look at the later rulings again, then choose.")
    if answer.later not in ("undo", "keep"):
        raise RefusalError("Choose what becomes of the later rulings.")
    return "undo" if answer.later == "undo" else "keep"


def _modifier(answer: Answer) -> Modifier | None:
    if not (amount := answer.amount.replace("−", "-").replace(" ", "")):
        return None
    if not re.fullmatch(r"[+-]?\d{1,9}", amount):
        raise RefusalError("A modifier is a whole number, such as 2 or -4.")
    return Modifier(answer.entity, answer.field, int(amount)) if int(amount) else None
