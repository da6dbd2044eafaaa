"""A game as the desk shows it: who may post, the latest posts, and how things stand."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, func, select

from rules import Overview, overview, who_is_up
from service.desk.replies import Message, as_message, letters_of
from service.referee.queue import Status
from service.referee.revisions import post_key, text_of
from service.referee.rows import rows_of
from service.referee.sitting import Sitting
from service.store.models.desk import PasteRow
from service.store.models.forums import Letter
from service.store.models.games import ItemRow, PostRow
from service.table.players import Accounts

PAGE = 12
_LONGEST_PAGE = 60
_MOST_CHARACTERS = 12
_MOST_ITEMS = 5

_POSTS = (
    rows_of(PostRow)
    .where(PostRow.thread == bindparam("thread"), PostRow.created_at <= bindparam("until"))
    .order_by(PostRow.created_at.desc(), PostRow.key.desc())
    .limit(_LONGEST_PAGE)
)
_OPEN = rows_of(ItemRow).where(ItemRow.state == Status.OPEN).order_by(ItemRow.number)


@dataclass(frozen=True, slots=True)
class Posting:
    id: str
    author: str
    at: datetime
    text: str | None
    """None once it is deleted."""
    edited: bool
    link: str | None
    is_here: bool
    """False for one that was made on a forum which the game has since left."""


@dataclass(frozen=True, slots=True)
class Page:
    posts: list[Posting]
    """Oldest first."""
    earlier: datetime | None
    """Where the page before this one ends."""


@dataclass(frozen=True, slots=True)
class Standing:
    characters: list[Overview]
    unlisted: int
    up: list[str]
    items: list[ItemRow]
    queue_length: int


def people(sitting: Sitting, accounts: Accounts) -> dict[str, str]:
    """A label for each account, with its parts in the game."""
    cast, labels = sitting.cast(), {}
    for account, name in accounts.names.items():
        characters = [member.name for member in cast.of_player(account)[:2]]
        roles = ["GM", *characters] if sitting.is_gm(account) else characters
        labels[account] = f"{name} ({', '.join(roles)})" if roles else name
    return labels


def page_of(sitting: Sitting, thread: str, until: datetime) -> Page:
    posts = sitting.rows.find(PostRow, _POSTS, thread=thread, until=until)
    # Pasted times have no seconds, so a page ends only where the time changes.
    end = PAGE
    while end < len(posts) and posts[end].created_at == posts[end - 1].created_at:
        end += 1
    posts, is_last = posts[:end], len(posts) <= min(end, _LONGEST_PAGE - 1)
    earlier = None if is_last else posts[-1].created_at - datetime.resolution
    sitting.rows.preload(PasteRow, [post.key for post in posts])
    return Page([as_posting(sitting, post) for post in reversed(posts)], earlier)


def as_posting(sitting: Sitting, post: PostRow) -> Posting:
    paste = sitting.rows.get(PasteRow, post.key)
    return Posting(
        id=post.remote_id,
        author=post.author,
        at=post.created_at,
        text=text_of(sitting, post).strip() if post.digest else None,
        edited=post.revision > 1,
        link=paste.link if paste else None,
        is_here=post.key == post_key(sitting.game.forum_id, post.remote_id),
    )


def with_replies(
    sitting: Sitting, thread: str, page: Page, until: datetime
) -> list[Posting | Message]:
    """A practice thread as a forum would show it, private messages and all."""
    letters = letters_of(sitting.game.id).where(func.coalesce(Letter.thread, thread) == thread)
    if page.earlier:
        letters = letters.where(Letter.created_at >= page.posts[0].at)
    if until < sitting.now:
        letters = letters.where(Letter.created_at <= until)
    latest = sitting.connection.execute(
        letters.order_by(Letter.id.desc()).limit(_LONGEST_PAGE)
    ).all()
    replies = [as_message(sitting, [letter]) for letter in reversed(latest)]
    return sorted([*page.posts, *replies], key=lambda each: each.at)


def standing(sitting: Sitting, scene: str) -> Standing:
    table = sitting.table(scene, sitting.now)
    present = sorted(sitting.cast().in_scene(table.scene), key=lambda member: not member.player)
    length = select(func.count()).select_from(_OPEN.order_by(None).subquery())
    return Standing(
        characters=[overview(table, member.id) for member in present[:_MOST_CHARACTERS]],
        unlisted=len(present[_MOST_CHARACTERS:]),
        up=who_is_up(table),
        items=sitting.rows.find(ItemRow, _OPEN.limit(_MOST_ITEMS)),
        queue_length=sitting.connection.execute(length, {"game": sitting.game.id}).scalar_one(),
    )
