"""From a link's key to its ruling."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from rules import Line, Member, Span
from service import links
from service.referee.ledger import lines_of
from service.referee.revisions import text_of
from service.referee.sitting import Sitting
from service.referee.undoing import numbered
from service.store.models.games import EntryRow, GameRow, PostRow, RevisionRow
from webhooks.markup import FoundCommand


@dataclass(frozen=True, slots=True)
class Visit:
    """A genuine link: it opens one ruling, and the scene that the ruling was made in."""

    sitting: Sitting
    entry: EntryRow

    @property
    def characters(self) -> list[Member]:
        """The players', starting with those of the ruling's author."""
        sitting = self.sitting
        present = sitting.cast().in_scene(sitting.table(self.entry.scene, sitting.now).scene)
        played = (member for member in present if member.player)
        return sorted(played, key=lambda member: member.player != self.entry.author)


@dataclass(frozen=True, slots=True)
class Receipt:
    number: int | None
    at: datetime
    lines: list[Line]
    undone_at: datetime | None
    post: PostRow | None
    first_posted: list[FoundCommand]
    added: list[FoundCommand]
    """Those of this ruling that an edit brought in."""


def visit(connection: Connection, key: str, now: datetime) -> Visit | None:
    claim = links.claim_of(key)
    secret = claim and connection.scalar(select(GameRow.secret).filter_by(id=claim.game_id))
    if not (claim and secret and links.is_genuine(key, claim, bytes.fromhex(secret))):
        return None
    sitting = Sitting(connection, claim.game_id, now)
    entry = numbered(sitting, claim.ruling)
    return Visit(sitting, entry) if entry else None


def receipt_of(visit: Visit) -> Receipt:
    sitting, entry = visit.sitting, visit.entry
    post = sitting.rows.get(PostRow, entry.post) if entry.post else None
    # What a GM typed in the console or posted in another thread may name hidden figures.
    first = post and post.scene == entry.scene and sitting.rows.get(RevisionRow, post.key, 1)
    posted, added = [], []
    if post and first:
        posted = list(sitting.read(post, first.text).commands)
        if entry.kind == "post" and entry.author == post.author:
            ruled = (FoundCommand(*command[1:]) for command in entry.events.get("commands", ()))
            added = [command for command in ruled if command not in posted]
        posted, added = (_still_public(sitting, post, each) for each in (posted, added))
    undoing = sitting.rows.get(EntryRow, entry.undone_by) if entry.undone_by else None
    return Receipt(
        number=entry.number,
        at=entry.at,
        lines=[tuple(Span(s.text, s.bold, s.tone) for s in line) for line in lines_of(entry)],
        undone_at=undoing.at if undoing else None,
        post=post if first else None,
        first_posted=posted,
        added=added,
    )


def _still_public(
    sitting: Sitting, post: PostRow, commands: list[FoundCommand]
) -> list[FoundCommand]:
    """A GM may have edited a command away because it names a hidden figure."""
    if post.revision == 1 or not sitting.is_gm(post.author):
        return commands
    present = sitting.read(post, text_of(sitting, post)).commands
    return [command for command in commands if command.kind == "action" or command in present]
