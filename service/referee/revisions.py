"""Making one history of a post from deliveries that repeat, come late and come out of order."""

from datetime import datetime
from enum import Flag, auto
from typing import Any

from sqlalchemy import Row, bindparam, select

from service.polling import request_reread
from service.referee.authors import meet
from service.referee.pasted import digest_of
from service.referee.sitting import Sitting
from service.store.models.games import PostRow, RevisionRow

type Delivered = Row[Any]
"""A row of the inbox."""

RETRY = "retry"
"""The origin of a post that was set aside, when a GM sends it round again."""

_HISTORY = select(RevisionRow.kind, RevisionRow.digest, RevisionRow.revised_at).where(
    RevisionRow.game_id == bindparam("game"), RevisionRow.post == bindparam("post")
)


class _Weight(Flag):
    STALE = 0
    NEWER = auto()
    DOUBTFUL = auto()


def post_key(forum_id: int, remote_id: str) -> str:
    return f"{forum_id}:{remote_id}"


def text_of(sitting: Sitting, post: PostRow, revisions_ago: int = 0) -> str:
    revision = sitting.rows.get(RevisionRow, post.key, post.revision - revisions_ago)
    return revision.text if revision else ""


def take_delivery(sitting: Sitting, arrival: Delivered) -> tuple[PostRow, datetime] | None:
    """Files the delivery. If there is now something to rule on, gives the post and its time."""
    key = post_key(sitting.game.forum_id, arrival.post)
    digest = None if arrival.kind == "deleted" else digest_of(arrival.text)
    post = sitting.rows.get(PostRow, key)
    at: datetime = arrival.at
    if post is None:
        post = _first_sight(sitting, arrival, key)
    elif arrival.origin == RETRY:
        return (post, at) if digest == post.digest else None
    else:
        sitting.rows.save(post)
        if arrival.revised_at is not None and arrival.revised_at <= post.revised_at:
            at = arrival.received_at  # The forum's date is an earlier revision's.
        if not _is_newer(sitting, post, arrival, digest):
            _learn_name(sitting, post, arrival, unless_known=True)
            return (post, arrival.at) if _comes_into_play(sitting, post, arrival) else None
        _comes_into_play(sitting, post, arrival)
    _add_revision(sitting, post, arrival, digest)
    return None if post.predates_link else (post, at)


def _first_sight(sitting: Sitting, arrival: Delivered, key: str) -> PostRow:
    thread = sitting.threads[arrival.thread_id]
    post = PostRow(
        key=key,
        remote_id=arrival.post,
        thread=thread.remote_id,
        scene=thread.scene,
        author=arrival.author,
        created_at=min(arrival.created_at or arrival.at, arrival.at),
        revision=0,
        doubted=False,
        predates_link=True,
        next_slot=0,
        commands=[],
    )
    _comes_into_play(sitting, post, arrival)
    if post.predates_link and arrival.kind == "edited" and arrival.created_at is None:
        _doubt(sitting, post, arrival)
    return sitting.rows.add(post)


def _comes_into_play(sitting: Sitting, post: PostRow, arrival: Delivered) -> bool:
    """An edit alone never reaches back before the thread was linked. Its post's creation may."""
    if not post.predates_link:
        return False
    linked_at = sitting.threads[arrival.thread_id].linked_at.replace(microsecond=0)
    made_since = arrival.created_at is not None and arrival.created_at >= linked_at
    post.predates_link = not (made_since or arrival.kind == "created")
    return not post.predates_link


def _is_newer(sitting: Sitting, post: PostRow, arrival: Delivered, digest: str | None) -> bool:
    if digest != post.digest:
        weight = _weigh(sitting, post, arrival, digest)
    else:
        weight = _Weight.STALE
        if arrival.kind != "created" and arrival.revised_at is not None:
            post.revised_at = max(post.revised_at, arrival.revised_at)
    if arrival.origin == "read":
        post.doubted = False
    if _Weight.DOUBTFUL in weight:
        _doubt(sitting, post, arrival)
    return _Weight.NEWER in weight


def _weigh(sitting: Sitting, post: PostRow, arrival: Delivered, digest: str | None) -> _Weight:
    """How a delivery that differs from the post as known stands to it."""
    older = arrival.revised_at is not None and arrival.revised_at < post.revised_at
    if arrival.origin == "read":
        # A read shows the present, unless a webhook overtook it on the way here.
        return _Weight.DOUBTFUL if older and not post.doubted else _Weight.NEWER
    if arrival.kind == "created":
        return _Weight.DOUBTFUL if post.digest is None else _Weight.STALE
    if arrival.origin == "desk" or (arrival.revised_at or post.revised_at) > post.revised_at:
        return _Weight.NEWER
    if post.digest is None:
        return _Weight.DOUBTFUL
    return _weigh_by_history(sitting, post, arrival, digest, older=older)


def _weigh_by_history(
    sitting: Sitting, post: PostRow, arrival: Delivered, digest: str | None, *, older: bool
) -> _Weight:
    """For an edit or deletion of a standing post, whose date does not show that it is newer."""
    sitting.rows.write()
    history = sitting.connection.execute(_HISTORY, {"game": post.game_id, "post": post.key}).all()
    readable = sitting.threads[arrival.thread_id].caught_up_to is not None
    # Whatever its date, any change comes after the post as it was first written.
    if post.revised_at != post.created_at or [each.kind for each in history] != ["created"]:
        if older:
            return _Weight.DOUBTFUL if digest is None else _Weight.STALE
        repeated = (arrival.kind, digest, arrival.revised_at) in history
        if repeated or (readable and any(revision.digest == digest for revision in history)):
            return _Weight.DOUBTFUL
    return _Weight.NEWER if digest is None else _Weight.NEWER | _Weight.DOUBTFUL


def _doubt(sitting: Sitting, post: PostRow, arrival: Delivered) -> None:
    if sitting.threads[arrival.thread_id].caught_up_to is not None:
        post.doubted = True
        request_reread(sitting.connection, arrival.thread_id, arrival.post, sitting.now)


def _learn_name(
    sitting: Sitting, post: PostRow, arrival: Delivered, *, unless_known: bool = False
) -> None:
    """Some webhooks give no name. A repeat may supply it, but is too old to change it."""
    if arrival.author == post.author and not (unless_known and meet(sitting, post.author).name):
        meet(sitting, post.author, arrival.author_name)


def _add_revision(sitting: Sitting, post: PostRow, arrival: Delivered, digest: str | None) -> None:
    as_written = arrival.kind == "created" and arrival.origin != "read"
    post.revision += 1
    post.digest = digest
    if digest is None:
        post.revised_at = arrival.revised_at or arrival.received_at
    elif as_written:
        post.revised_at = post.created_at
    else:
        post.revised_at = arrival.revised_at or post.revised_at or post.created_at
    post.author = post.author or arrival.author
    _learn_name(sitting, post, arrival)
    sitting.rows.add(
        RevisionRow(
            post=post.key,
            number=post.revision,
            kind="edited" if digest and not as_written else arrival.kind,
            digest=digest,
            text=arrival.text if digest else "",
            revised_at=arrival.revised_at,
            received_at=arrival.received_at,
        )
    )
