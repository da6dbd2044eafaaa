"""What a change to a post means, judged against the commands that were already ruled on."""

import re
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import datetime

from rules import withdraw
from rules.rulings import State
from service.referee.authors import is_latest, present_streak, take_the_floor
from service.referee.commands import Noted, as_command, echo, is_settled, note, places_in
from service.referee.hearing import hear, is_clear
from service.referee.ledger import Occasion, enter
from service.referee.parts import Part
from service.referee.proposals import propose, retract
from service.referee.replies import Reply, plain
from service.referee.revisions import text_of
from service.referee.sitting import Sitting
from service.store.models.games import PostRow
from webhooks.markup import PostReading

# MyBB joins an author's second post in a row to the first, below a rule.
_MERGED = re.compile(r"\s*\[hr\](.*)", re.I | re.S)


def hear_as_new(
    sitting: Sitting, post: PostRow, reading: PostReading, at: datetime, reply: Reply
) -> None:
    """A post, or a second post that the forum merged into it."""
    streak = take_the_floor(sitting, post)
    commands = note(post, reading.commands, streak)
    post.commands += commands
    if post.proposed is not None:
        post.proposed += deepcopy(commands)
    if commands or reading.problems or sitting.is_playing(post.author):
        hear(Part(sitting, post, commands, streak, at, reading.words, reading.problems), reply)


def on_deletion(sitting: Sitting, post: PostRow, at: datetime, reply: Reply) -> None:
    _drop_unsettled(sitting, post, at, reply)
    if post.commands:
        propose(Part(sitting, post, [], str(post.streak), at), reply)
    else:
        retract(sitting, post)


def on_edit(sitting: Sitting, post: PostRow, text: str, at: datetime, reply: Reply) -> None:
    before = text_of(sitting, post, revisions_ago=1).rstrip()
    edit = _Edit(sitting, post, before, sitting.read(post, text), at, reply)
    merged = _MERGED.match(text, len(before)) if before and text.startswith(before) else None
    restores = post.proposed is not None and edit.shows(post.commands)
    if merged and not restores and is_latest(sitting, post):
        hear_as_new(sitting, post, sitting.read(post, merged[1]), at, reply)
    else:
        edit.consider()


@dataclass(frozen=True, slots=True)
class _Edit:
    sitting: Sitting
    post: PostRow
    before: str
    reading: PostReading
    at: datetime
    reply: Reply

    def shows(self, commands: list[Noted]) -> bool:
        found = self.reading.commands
        return len(found) == len(commands) and places_in(found, commands) is not None

    def consider(self) -> None:
        post, found = self.post, self.reading.commands
        settled = [noted for noted in post.commands if is_settled(noted)]
        places = places_in(found, settled)
        if self.shows(post.commands):
            retract(self.sitting, post)
            self._try_again()
        elif places is not None and len(settled) < len(post.commands):
            retract(self.sitting, post)
            self._replace_unsettled(dict(zip(places, settled, strict=True)))
        elif places == list(range(len(settled))) and is_latest(self.sitting, post):
            retract(self.sitting, post)
            self._append()
        elif post.proposed is None or not self.before or not self.shows(post.proposed):
            streak = str(post.streak)
            propose(self._part(note(post, found, streak, post.commands), streak), self.reply)

    def _part(self, commands: list[Noted], streak: str) -> Part:
        reading = self.reading
        return Part(
            self.sitting, self.post, commands, streak, self.at, reading.words, reading.problems
        )

    def _try_again(self) -> None:
        """The commands are as they were, so only what has become clear or unclear is news."""
        sitting, post = self.sitting, self.post
        unclear = [noted for noted in post.commands if noted["state"] == State.UNCLEAR]
        part = self._part(unclear, present_streak(sitting, post))
        if part.problems:
            if part.problems != sitting.read(post, self.before).problems:
                hear(part, self.reply)
        elif unclear and is_clear(part):
            for noted in unclear:
                noted["entries"].clear()
            hear(part, self.reply)

    def _replace_unsettled(self, kept: dict[int, Noted]) -> None:
        sitting, post, found = self.sitting, self.post, self.reading.commands
        replaced = [noted for noted in post.commands if not is_settled(noted)]
        _drop_unsettled(sitting, post, self.at, self.reply)
        streak = present_streak(sitting, post)
        others = [command for place, command in enumerate(found) if place not in kept]
        fresh = note(post, others, streak, replaced)
        in_turn = iter(fresh)
        post.commands = [kept.get(place) or next(in_turn) for place in range(len(found))]
        if fresh or self.reading.problems:
            hear(self._part(fresh, streak), self.reply)

    def _append(self) -> None:
        sitting, post = self.sitting, self.post
        streak = take_the_floor(sitting, post)
        commands = note(post, self.reading.commands[len(post.commands) :], streak)
        # Prose that an earlier ruling counted is not counted again.
        counted = sitting.read(post, self.before).words if post.commands else 0
        post.commands += commands
        part = self._part(commands, streak)
        hear(replace(part, words=max(part.words - counted, 0)), self.reply)


def _drop_unsettled(sitting: Sitting, post: PostRow, at: datetime, reply: Reply) -> None:
    if queued := [as_command(noted) for noted in post.commands if noted["state"] == State.QUEUED]:
        ruling = withdraw(sitting.table(post.scene, at), post.key, post.author)
        # A newer post, or the fight's end, may have dropped them already.
        if ruling.changes:
            occasion = Occasion("withdrawal", post.scene, at, post.key, post.author)
            lines = [plain(f"Withdrawn: {echo(queued)}."), *ruling.lines]
            enter(sitting, replace(ruling, lines=lines), occasion, reply)
    post.commands = [noted for noted in post.commands if is_settled(noted)]
