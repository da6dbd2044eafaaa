"""The second step of a paste: reading the GM's choices, and finding what is still to be settled."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from service.desk.pasting import Paste
from service.desk.reviewing import Review, commands_in, left_out_before, review
from service.desk.silence import asking
from service.referee.sitting import Sitting
from service.store.models.games import TimerRow

_FACE = re.compile(r"[+-]?[0-9]{1,9}")
_MOST_FACES = 100


@dataclass(frozen=True, slots=True)
class Checked:
    paste: Paste
    """With the GM's choices."""
    review: Review
    errors: dict[int, str]
    """In the board's rolls, by the place of their command."""
    timers: list[TimerRow]
    unanswered: set[str]

    @property
    def is_settled(self) -> bool:
        return not (self.errors or self.unanswered)


def check(sitting: Sitting, paste: Paste, answers: Mapping[str, str]) -> Checked:
    look = partial(review, sitting.connection, sitting.game.id, sitting.now)
    paste = replace(paste, left_out=_left_out(sitting, paste, answers))
    found = look(paste)
    rolls, errors = _rolls(found, answers)
    if rolls:
        paste = replace(paste, rolls=rolls)
        found = look(paste)
        errors |= {n: f"{each.misfit}." for n, each in enumerate(found.commands) if each.misfit}
    timers = asking(sitting, paste.at)
    questions = {"is_new": found.repeats, "none_missing": timers}
    unanswered = {name for name, asked in questions.items() if asked and name not in answers}
    return Checked(paste, found, errors, timers, unanswered)


def _left_out(sitting: Sitting, paste: Paste, answers: Mapping[str, str]) -> list[int]:
    if answers.get("step") not in ("prose", "record", "recheck"):
        return left_out_before(sitting, paste)
    count = len(commands_in(sitting, paste.author, paste.text).commands)
    return [place for place in range(count) if f"keep-{place}" not in answers]


def _rolls(
    found: Review, answers: Mapping[str, str]
) -> tuple[dict[int, list[int]], dict[int, str]]:
    """The board's rolls by slot, and what is wrong by place."""
    rolls, errors = {}, {}
    for place, each in enumerate(found.commands):
        faces = re.findall(r"[^\s,;]+", answers.get(f"rolls-{place}", ""))
        if each.slot is None or not faces:
            continue
        if len(faces) <= _MOST_FACES and all(map(_FACE.fullmatch, faces)):
            rolls[each.slot] = list(map(int, faces))
        else:
            errors[place] = "Give only the numbers rolled, one for each die, such as 57, 12."
    return rolls, errors
