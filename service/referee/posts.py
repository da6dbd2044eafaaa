"""From a delivery to its one reply."""

from datetime import datetime

from service.referee.edits import hear_as_new, on_deletion, on_edit
from service.referee.queue import Kind, Status, close_item, items_of_post
from service.referee.replies import Reply, refusal
from service.referee.revisions import Delivered, take_delivery, text_of
from service.referee.sitting import Sitting
from service.store.models.games import PostRow

LONGEST_POST = 250_000


def take_post(sitting: Sitting, arrival: Delivered) -> None:
    if news := take_delivery(sitting, arrival):
        post, at = news
        reply = Reply(sitting, post)
        _consider(sitting, post, at, reply)
        sitting.rows.save(post)
        reply.send()


def _consider(sitting: Sitting, post: PostRow, at: datetime, reply: Reply) -> None:
    if post.revision > 1:
        for superseded in items_of_post(sitting, post.key, Kind.FAULT):
            close_item(sitting, superseded, Status.WITHDRAWN)
    text = text_of(sitting, post)
    if post.digest is None:
        on_deletion(sitting, post, at, reply)
    elif len(text) > LONGEST_POST:
        reason = (
            f"It has {len(text):,} characters, and the limit is {LONGEST_POST:,}."
            " It was not read: shorten it, or split it in two."
        )
        reply.say(post.scene, *refusal("This post", reason))
    elif post.streak is None:
        hear_as_new(sitting, post, sitting.read(post, text), at, reply)
    else:
        on_edit(sitting, post, text, at, reply)
