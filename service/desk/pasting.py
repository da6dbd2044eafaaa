"""Recording a post, an edit or a deletion by hand. It then takes the path of any other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from rules import fold
from service import inbox
from service.clock import Clock
from service.desk.silence import confirm_silence
from service.forums import DESK
from service.referee import Referee
from service.referee.pasted import digest_of
from service.referee.revisions import post_key, text_of
from service.referee.sitting import Sitting, lock_game
from service.store.database import Database
from service.store.models.desk import PasteRow
from service.store.models.games import AuthorRow, PostRow
from webhooks.connector import Delivery

PROSE = "(A post in character, with no commands.)"
"""Stands in for a post whose words the GM did not paste."""


@dataclass(frozen=True, slots=True)
class Paste:
    post: str
    """The id of a post that is being edited, or a new one, which a second submit repeats."""
    thread: str
    author: str
    text: str
    at: datetime
    is_edit: bool = False
    link: str | None = None
    left_out: Sequence[int] = ()
    """Places among the commands that the text holds."""
    rolls: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """The board's own, by slot."""

    @property
    def fingerprint(self) -> str:
        words = self.at.isoformat() if self.text == PROSE else fold(self.text)
        return digest_of(f"{self.author}\n{words}")

    @property
    def stored_rolls(self) -> dict[str, list[list[int]]]:
        return {str(slot): [[face] for face in faces] for slot, faces in self.rolls.items()}


def post_at_desk(sitting: Sitting, remote_id: str) -> PostRow | None:
    return sitting.rows.get(PostRow, post_key(sitting.game.forum_id, remote_id))


def record(database: Database, clock: Clock, game_id: int, paste: Paste) -> None:
    """Rules on it. Timers that fell due before it fire first, as they would have."""
    confirm_silence(database, game_id, until=paste.at)
    with database.write() as connection:
        lock_game(connection, game_id)
        sitting = Sitting(connection, game_id, clock())
        if delivery := _file(sitting, paste):
            inbox.store(connection, sitting.game.forum_id, [delivery], DESK, sitting.now)
            sitting.write()
    Referee(database, clock).finish(game_id)


def record_deletion(database: Database, clock: Clock, game_id: int, post: PostRow) -> None:
    with database.write() as connection:
        sitting = Sitting(connection, game_id, now := clock())
        gone = Delivery("deleted", post.thread, post.remote_id, post.author, "", "", None, now)
        inbox.store(connection, sitting.game.forum_id, [gone], DESK, now)
    Referee(database, clock).finish(game_id)


def _file(sitting: Sitting, paste: Paste) -> Delivery | None:
    """Keeps what the GM said about the post. None where it has been recorded already."""
    key = post_key(sitting.game.forum_id, paste.post)
    row = sitting.rows.get(PasteRow, key)
    if row and not paste.is_edit:
        return None
    row = row or sitting.rows.add(PasteRow(post=key, left_out={}, rolls={}))
    post = post_at_desk(sitting, paste.post)
    text = _as_revision(paste, row, text_of(sitting, post)) if post else paste.text
    row.link, row.fingerprint = paste.link or row.link, paste.fingerprint
    row.left_out[digest_of(text)] = list(paste.left_out)
    row.rolls = paste.stored_rolls | row.rolls
    sitting.rows.save(row)
    if post:
        return Delivery(
            "edited", post.thread, paste.post, post.author, "", text, post.created_at, paste.at
        )
    # At the desk, an account that no forum has named is its own name.
    author = sitting.rows.get(AuthorRow, paste.author)
    name = author.name if author and author.name else paste.author
    return Delivery("created", paste.thread, paste.post, paste.author, name, text, paste.at)


def _as_revision(paste: Paste, row: PasteRow, present: str) -> str:
    """The same words with other commands left out are a new revision, so they must differ."""
    if present.strip() != paste.text:
        return paste.text
    is_same = row.left_out.get(digest_of(present), []) == list(paste.left_out)
    return present if is_same else f"{present}\n"
