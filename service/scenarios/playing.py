"""Playing a scenario. Only the clock, the dice and the forum are not the real ones."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import Connection, delete

from rules.files import Problem, Source, validate
from service import inbox
from service.forums import DESK, ForumSetup, save_forum
from service.games import set_up
from service.games.snapshots import take_snapshot
from service.referee import Referee
from service.referee.revisions import post_key
from service.referee.sitting import Sitting
from service.scenarios.checking import Aftermath
from service.scenarios.dice import ScriptedDice
from service.scenarios.files import Scenario, Step
from service.store.database import Database, open_database
from service.store.models import Model
from service.store.models.forums import Letter
from service.store.models.games import PostRow
from webhooks.connector import Delivery
from webhooks.markup import Dialect, Document, render, split

START = datetime(2026, 1, 5, 12, tzinfo=UTC)
"""A Monday."""


class Message(NamedTuple):
    privately_to: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Played:
    """One step, as the thread would show it."""

    heading: str
    text: str
    messages: list[Message]
    failures: list[str]


@contextmanager
def scratch_database() -> Iterator[Database]:
    with (
        TemporaryDirectory(prefix="turnkeeper-") as folder,
        closing(open_database(f"sqlite:///{Path(folder, 'scratch.db')}")) as database,
    ):
        # It has no past to migrate, and Alembic is slow to start.
        with database.write() as connection:
            Model.metadata.create_all(connection)
        yield database


def play(path: Path, database: Database) -> Iterator[Played]:
    """Plays on an empty database, up to the first step that fails. Raises FileError."""
    source = Source.read(path)
    with source.blame():
        scenario = validate(Scenario, source.data)
        stage = _Stage(database, scenario, path.parent)
    for place, step in enumerate(scenario.steps):
        with source.blame("steps", place):
            played, problems = stage.play(step, place)
        failures = [
            f"{source.name}:{source.line(('steps', place, *problem.path))}: {problem.message}"
            for problem in problems
        ]
        yield replace(played, failures=failures)
        if failures:
            return


class _Stage:
    def __init__(self, database: Database, scenario: Scenario, folder: Path) -> None:
        self._database = database
        self._now = START
        self._dice = ScriptedDice()
        self._referee = Referee(database, lambda: self._now, lambda _secret: self._dice)
        self._posts: dict[str, Delivery] = {}
        self._entries_seen = 0
        threads, settings = scenario.played_threads, scenario.settings
        self._first_thread = next((thread for thread in threads if not thread.ooc), threads[0]).id
        if "posts_per_minute" not in settings.model_fields_set:
            # With the clock standing still, every post falls in the same minute.
            settings = settings.model_copy(update={"posts_per_minute": sys.maxsize})
        file = scenario.model_copy(update={"threads": threads, "settings": settings})
        bot = scenario.forum.bot if scenario.forum else None
        forum = ForumSetup(name=DESK, kind=DESK, bot=bot, practice=True)
        snapshot = take_snapshot(file.ruleset, folder)
        with database.write() as connection:
            self._forum_id = save_forum(connection, forum)
            self._game_id = set_up(connection, file, snapshot, self._forum_id, None, START).game_id

    def play(self, step: Step, place: int) -> tuple[Played, list[Problem]]:
        self._dice.script(step.rolls)
        delivery = self._delivery(step, place)
        if delivery:
            self._posts[delivery.post] = delivery
            inbox.accept(self._database, self._forum_id, [delivery], DESK, self._now)
        self._pass(step.wait or timedelta())
        with self._database.write() as connection:
            sitting = Sitting(connection, self._game_id, self._now)
            messages = _collect(connection, sitting.dialect)
            problems = self._aftermath(sitting, step, delivery, messages).failures(step)
        # Dice that went astray are the cause of whatever else did.
        astray = [Problem(("dice",), complaint) for complaint in self._dice.complaints()]
        heading = self._heading(step, delivery)
        return Played(heading, step.post or "", messages, []), astray + problems

    def _delivery(self, step: Step, place: int) -> Delivery | None:
        if earlier := step.edit or step.delete:
            post = replace(self._posts[earlier], text=step.post or "", revised_at=self._now)
            return replace(post, kind="edited" if step.edit else "deleted")
        if step.post is None or step.by is None:
            return None
        thread, post_id = step.thread or self._first_thread, step.id or f"step {place + 1}"
        return Delivery("created", thread, post_id, step.by, step.by, step.post, self._now)

    def _pass(self, wait: timedelta) -> None:
        """Stops the clock at each deadline on the way, as real time would."""
        end = self._now + wait
        while True:
            self._referee.finish(self._game_id)
            if self._now == end:
                return
            self._now = min(self._referee.next_deadline() or end, end)

    def _aftermath(
        self, sitting: Sitting, step: Step, sent: Delivery | None, messages: list[Message]
    ) -> Aftermath:
        thread = sent.thread if sent else step.thread or self._first_thread
        scene = next(each.scene for each in sitting.threads.values() if each.remote_id == thread)
        post = sitting.rows.get(PostRow, post_key(self._forum_id, sent.post)) if sent else None
        first_entry, self._entries_seen = self._entries_seen + 1, sitting.game.last_entry
        replies = [message.text for message in messages if message.privately_to is None]
        return Aftermath(sitting, scene, post, replies, first_entry)

    def _heading(self, step: Step, delivery: Delivery | None) -> str:
        if delivery is None:
            return f"Time passes, until {self._now:%a %d %b %H:%M} UTC." if step.wait else ""
        where = "" if delivery.thread == self._first_thread else f" in thread {delivery.thread}"
        deeds = {
            "created": "posts",
            "edited": f"edits {delivery.post}",
            "deleted": f"deletes {delivery.post}",
        }
        return f"{delivery.author} {deeds[delivery.kind]}{where}{':' if step.post else '.'}"


def _collect(connection: Connection, dialect: Dialect) -> list[Message]:
    """Empties the outbox, as the forum would."""
    taken = delete(Letter).returning(Letter.id, Letter.recipient, Letter.document)
    return [
        Message(letter.recipient, render(part, dialect))
        for letter in sorted(connection.execute(taken), key=lambda letter: letter.id)
        for part in split(Document.model_validate(letter.document), dialect)
    ]
