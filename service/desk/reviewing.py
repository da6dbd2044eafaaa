"""What a GM is shown of a paste before anything is rolled. Nothing here writes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, or_

from rules import Draws, Line, Roller, command_of, middle, unclear
from service.desk.pasting import Paste, post_at_desk
from service.referee.commands import Noted, note
from service.referee.parts import Part
from service.referee.pasted import Misfit, digest_of
from service.referee.revisions import post_key, text_of
from service.referee.rows import rows_of
from service.referee.sitting import Sitting
from service.store.models.desk import PasteRow
from service.store.models.games import PostRow
from webhooks.markup import FoundCommand, PostReading

_ALIKE = (
    rows_of(PasteRow)
    .where(PasteRow.post != bindparam("post"))
    .where(or_(PasteRow.link == bindparam("link"), PasteRow.fingerprint == bindparam("words")))
    .limit(1)
)


@dataclass(frozen=True, slots=True)
class Found:
    command: FoundCommand
    left_out: bool
    slot: int | None = None
    """Given where the board's rolls may be entered for it."""
    dice: Sequence[str] = ()
    """What it is likely to roll, in order."""
    misfit: Misfit | None = None


@dataclass(frozen=True, slots=True)
class Review:
    commands: list[Found]
    confusion: Sequence[Line]
    """The reply that the post would get, if it is unclear."""
    repeats: PostRow | None


class _NotingDice:
    """Never the game's. They fall in the middle, and remember what was asked of them."""

    def __init__(self) -> None:
        self.asked: dict[tuple[str, int] | None, list[str]] = defaultdict(list)
        """By post and slot."""

    def roller(self, key: str) -> Roller:
        asked = self.asked[command_of(key)]

        def draw(low: int, high: int) -> int:
            if low < high:
                asked.append(f"d{high}" if low == 1 else f"{low} to {high}")
            return middle(low, high)

        return Draws(draw)


def commands_in(sitting: Sitting, author: str, text: str) -> PostReading:
    """All of them, whatever a GM may have left out."""
    return sitting.read(PostRow(key="", author=author), text)


def left_out_before(sitting: Sitting, paste: Paste) -> list[int]:
    """For an edit: the places of the commands that the GM left out of the post last time."""
    post = post_at_desk(sitting, paste.post)
    row = post and sitting.rows.get(PasteRow, post.key)
    if not (post and row):
        return []
    text = text_of(sitting, post)
    earlier = commands_in(sitting, post.author, text).commands
    unwanted = [earlier[place] for place in row.left_out.get(digest_of(text), ())]
    places = []
    for place, command in enumerate(commands_in(sitting, post.author, paste.text).commands):
        if command in unwanted:
            unwanted.remove(command)
            places.append(place)
    return places


def review(connection: Connection, game_id: int, now: datetime, paste: Paste) -> Review:
    """`connection` is one that is never committed."""
    dice = _NotingDice()
    sitting = Sitting(connection, game_id, now, lambda _secret: dice)
    reading = commands_in(sitting, paste.author, paste.text)
    kept = {n: command for n, command in enumerate(reading.commands) if n not in paste.left_out}
    post = post_at_desk(sitting, paste.post) or _stand_in(sitting, paste)
    ruled = {noted["slot"] for noted in post.commands if noted["state"] != "unclear"}
    noted = dict(zip(kept, note(post, list(kept.values()), post.key, post.commands), strict=True))
    fresh: dict[int, Noted] = {n: each for n, each in noted.items() if each["slot"] not in ruled}
    repeats = _repeated(sitting, paste, post)
    part = Part(sitting, post, list(fresh.values()), post.key, paste.at, reading.words)
    confusion = (
        unclear(part.for_rules(), reading.problems) if reading.problems else part.confusion()
    )
    if not confusion:
        sitting.rows.add(PasteRow(post=post.key, rolls=paste.stored_rolls))
        part.ruling()
    misfits = {misfit.slot: misfit for misfit in reversed(sitting.board_dice.misfits)}
    commands = [Found(command, n not in kept) for n, command in enumerate(reading.commands)]
    for place, each in fresh.items():
        slot = each["slot"]
        asked = dice.asked[post.key, slot]
        if each["kind"] in ("action", "roll") or asked:
            commands[place] = Found(kept[place], False, slot, asked, misfits.get(slot))
    return Review(commands, confusion.lines if confusion else (), repeats)


def _stand_in(sitting: Sitting, paste: Paste) -> PostRow:
    scenes = {thread.remote_id: thread.scene for thread in sitting.threads.values()}
    key = post_key(sitting.game.forum_id, paste.post)
    return PostRow(
        key=key, scene=scenes[paste.thread], author=paste.author, next_slot=0, commands=[]
    )


def _repeated(sitting: Sitting, paste: Paste, post: PostRow) -> PostRow | None:
    if paste.is_edit:
        return None
    alike = sitting.rows.find(
        PasteRow, _ALIKE, post=post.key, link=paste.link, words=paste.fingerprint
    )
    return sitting.rows.get(PostRow, alike[0].post) if alike else None
