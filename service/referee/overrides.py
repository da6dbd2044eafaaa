"""What a GM changes from the console, with no post: entered in the ledger, and announced."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import update

from rules import Modifier, RefusalError, enrol, rule_again, rule_unposted
from rules.rulings import Command, Line, Post, Ruling, Span, State, Terms
from service.clock import Clock
from service.referee.decisions import decide
from service.referee.ledger import Occasion, enter, stored_lines
from service.referee.parts import Part
from service.referee.queue import alert_gms, items_of_entries
from service.referee.referee import Referee
from service.referee.replies import Reply
from service.referee.revisions import text_of
from service.referee.rows import rows_of
from service.referee.setups import new_version
from service.referee.sitting import MAIN_SCENE, Sitting, lock_game
from service.referee.terms import terms_events, terms_of, typed_commands, typed_events
from service.referee.undoing import undo, with_dependants
from service.referee.wording import Decision, Later
from service.store.database import Database
from service.store.models.games import EntryRow, GameRow, PostRow, SceneRow
from service.store.models.overrides import AppliedFormRow


class AlreadyAppliedError(Exception):
    """The same form came before."""


@contextmanager
def overriding(
    database: Database, clock: Clock, game_id: int, by: str, form: str
) -> Iterator[Override]:
    """One transaction, which any error rolls back. `form` is the same only for a repeat."""
    # What was posted or fell due earlier is ruled on earlier.
    Referee(database, clock).finish(game_id)
    with database.write() as connection:
        lock_game(connection, game_id)
        override = Override(Sitting(connection, game_id, clock()), by)
        if override.sitting.rows.get(AppliedFormRow, form):
            raise AlreadyAppliedError
        yield override
        override.sitting.rows.add(AppliedFormRow(digest=form))
        override.reply.send()
        alert_gms(override.sitting)
        override.sitting.write()


class Override:
    """Its methods raise RefusalError with the reason, which the thread never sees."""

    def __init__(self, sitting: Sitting, by: str) -> None:
        self.sitting = sitting
        self.reply = Reply(sitting)
        self.whispers: Sequence[Line] = ()
        """What a command had to say to the GM alone."""
        self._by = by

    def command(self, scene: str, commands: Sequence[Command]) -> None:
        sitting = self.sitting
        post = _unposted(f"console:{sitting.game.last_entry + 1}", commands)
        ruling = rule_unposted(sitting.table(scene, sitting.now), post)
        self.whispers = ruling.whispers
        events = {**_typed(post), "whispers": stored_lines(ruling.whispers)}
        occasion = Occasion("override", scene, sitting.now, author=self._by, events=events)
        if ruling.whispers and not ruling.changes:
            enter(sitting, Ruling(), occasion, None)
            return
        self._announce(replace(ruling, whispers=()), occasion)
        # As after a GM's post, a player's next post has a budget of its own.
        row = sitting.rows.one(SceneRow, scene)
        row.last_author = None
        sitting.rows.save(row)

    def decide(self, decision: Decision, as_of: datetime) -> None:
        decide(self.sitting, decision, self._by, self.sitting.now, as_of, self.reply)

    def change_sheets(self, scene: str, ruling: Ruling) -> None:
        if not ruling.changes:
            raise RefusalError("That changes nothing.")
        self._announce(ruling, Occasion("override", scene, self.sitting.now, author=self._by))

    def change_catalog(
        self, before: Mapping[str, Any], after: Mapping[str, Any], news: Sequence[Line]
    ) -> None:
        """Raises InvalidError for an entry at fault, or a sheet that needs one that has gone."""
        connection, game_id, now = self.sitting.connection, self.sitting.game.id, self.sitting.now
        this_game = update(GameRow).where(GameRow.id == game_id)
        connection.execute(this_game.values(catalog=after, setup_version=new_version()))
        self.sitting = Sitting(connection, game_id, now)
        self.reply = Reply(self.sitting)
        ruling = enrol(self.sitting.table(MAIN_SCENE, now), {})
        events = {"setup": {"catalog": [before, after]}}
        occasion = Occasion("setup", MAIN_SCENE, now, author=self._by, events=events)
        self._announce(replace(ruling, lines=[*news, *ruling.lines]), occasion)

    def amend(
        self, entry: EntryRow, texts: Sequence[str], modifier: Modifier | None, later: Later
    ) -> None:
        """Undoes a ruling, and makes it again from these texts of its commands."""
        sitting = self.sitting
        post = amendable_post(sitting, entry)
        if post is None or len(texts) != len(post.commands):
            raise RefusalError(f"Ruling {entry.number} can't be amended.")
        reworded = tuple(
            replace(command, text=text) for command, text in zip(post.commands, texts, strict=True)
        )
        if modifier is None and reworded == post.commands:
            raise RefusalError("Give a modifier, or change a command.")
        choices = (f"undo {entry.number} all", f"undo {entry.number} only")
        undone = with_dependants(sitting, [entry], later, choices)
        undo(sitting, undone, self._by, sitting.now, self.reply)
        terms = _terms(entry, set(reworded) - set(post.commands))
        post = replace(post, commands=reworded)
        # Unless the game is back where it stood, this is ruled on as an approved edit is.
        late = entry.kind == "approval" or "late" in entry.events or _is_overtaken(sitting, entry)
        table = sitting.table(entry.scene, sitting.now)
        ruling = rule_again(table, post, modifier, terms, late=late)
        heading = (Span(f"Ruling {entry.number} is amended, with the same dice.", bold=True),)
        events = {**_typed(post), **terms_events(terms), "late": late}
        occasion = Occasion("amendment", entry.scene, sitting.now, entry.post, self._by, events)
        self._announce(replace(ruling, lines=[heading, *ruling.lines]), occasion)

    def _announce(self, ruling: Ruling, occasion: Occasion) -> None:
        byline = (Span(f"By {self._by}, from the GM's console.", tone="muted"),)
        enter(self.sitting, replace(ruling, lines=[byline, *ruling.lines]), occasion, self.reply)


def amendable_post(sitting: Sitting, entry: EntryRow) -> Post | None:
    """The commands of a standing ruling, as a post with the same dice."""
    if entry.undone_by or entry.kind not in ("post", "approval", "override", "amendment"):
        return None
    if items_of_entries(sitting, {entry.position}):
        return None  # Ruling on it again would approve what is still held.
    key, typed = entry.post or entry.events.get("dice"), typed_commands(entry)
    states = {
        slot: state for post, slot, state, *_ in entry.events.get("verdicts", ()) if post == key
    }
    if {State.QUEUED, State.UNCLEAR} & set(states.values()):
        return None
    if entry.post is None:
        return _unposted(key, typed) if key and states else None
    row = sitting.rows.one(PostRow, entry.post)
    ruled = [noted for noted in row.commands if states.get(noted["slot"], State.HELD) != State.HELD]
    if not ruled or any(noted["kind"] == "sheet" for noted in ruled):
        return None
    words = sitting.read(row, text_of(sitting, row)).words
    post = Part(sitting, row, ruled, ruled[0]["streak"], sitting.now, words).for_rules()
    reworded = {command.slot: command for command in typed}
    commands = tuple(reworded.get(command.slot, command) for command in post.commands)
    return replace(post, commands=commands) if commands else None


def _terms(entry: EntryRow, reworded: Iterable[Command]) -> dict[int, Terms]:
    """Those that the entry was ruled on, which an amendment keeps."""
    terms = terms_of(entry)
    for command in reworded:
        terms[command.slot] = replace(terms.get(command.slot, Terms()), reworded=True)
    return terms


def _is_overtaken(sitting: Sitting, entry: EntryRow) -> bool:
    later = rows_of(EntryRow).where(EntryRow.standing.is_(True), EntryRow.position > entry.position)
    return bool(sitting.rows.find(EntryRow, later.where(EntryRow.scene == entry.scene).limit(1)))


def _unposted(key: str, commands: Sequence[Command]) -> Post:
    """Its author is no account, so that no character is taken for the GM's own."""
    return Post(key, "", by_gm=True, commands=tuple(commands), streak=key)


def _typed(post: Post) -> dict[str, Any]:
    return {**typed_events(post.commands), "dice": post.id}
