"""Who posted last, and how often: what double posts, appended commands and the rate limit need."""

from datetime import datetime, timedelta

from service.referee.sitting import Sitting
from service.store.models.games import AuthorRow, PostRow, SceneRow

_MINUTE = timedelta(minutes=1)


def meet(sitting: Sitting, account: str, name: str = "") -> AuthorRow:
    """The account's row, which will be saved."""
    author = sitting.rows.get(AuthorRow, account)
    author = author or sitting.rows.add(AuthorRow(account=account, latest={}, posts_in_minute=0))
    author.name = name or author.name or ""
    sitting.rows.save(author)
    return author


def take_the_floor(sitting: Sitting, post: PostRow) -> str:
    """Counts the post, or what was just added to it, as its scene's newest. Gives its streak."""
    author, scene = meet(sitting, post.author), sitting.rows.one(SceneRow, post.scene)
    created = post.created_at.timestamp()
    latest = author.latest.setdefault(post.scene, {"created": created})
    if created >= latest["created"]:
        latest.update(post=post.key, created=created)
    if "streak" not in latest or scene.last_author != post.author or sitting.is_gm(post.author):
        latest["streak"] = f"{post.key}.{post.revision}"
    if scene.last_author != post.author and sitting.is_playing(post.author):
        scene.last_author = post.author
        sitting.rows.save(scene)
    post.streak = streak = str(latest["streak"])
    return streak


def is_latest(sitting: Sitting, post: PostRow) -> bool:
    return bool(meet(sitting, post.author).latest[post.scene]["post"] == post.key)


def present_streak(sitting: Sitting, post: PostRow) -> str:
    """The streak of the author's latest post, so that an old post holds no second budget."""
    return str(meet(sitting, post.author).latest[post.scene]["streak"])


def within_rate(sitting: Sitting, post: PostRow, at: datetime) -> bool:
    """Counts by when posts were written, so that a backlog is not taken for a flood."""
    author = meet(sitting, post.author)
    if author.minute_began_at is None or abs(at - author.minute_began_at) >= _MINUTE:
        author.minute_began_at, author.posts_in_minute = at, 0
    author.posts_in_minute += 1
    return author.posts_in_minute <= sitting.setup.settings.posts_per_minute
