"""A post's one queue item, open for as long as it does not show what was ruled on."""

from rules.rulings import State
from service.referee.commands import as_command, echo, keys_of
from service.referee.parts import Part
from service.referee.queue import (
    Kind,
    Status,
    close_item,
    how_to_answer,
    items_of_post,
    name_of,
    open_item,
)
from service.referee.replies import Reply, bold, plain
from service.referee.sitting import Sitting
from service.store.models.games import PostRow


def propose(part: Part, reply: Reply) -> None:
    """Asks the GM to accept the part's commands in place of all of its post's."""
    sitting, post = part.sitting, part.post
    post.proposed = list(part.commands)
    appended = keys_of(part.commands[: len(post.commands)]) == keys_of(post.commands)
    if appended:
        reason = "Commands were added to an older post, so they are held."
    else:
        reason = f"The post was {'edited' if post.digest else 'deleted'} after its ruling."
    detail = {
        "before": echo(list(map(as_command, post.commands))),
        "after": echo(list(map(as_command, part.commands))),
        "words": part.words,
    }
    if items := items_of_post(sitting, post.key, Kind.EDIT):
        item = items[0]
        item.reason, item.detail, item.changed_at = reason, detail, max(part.at, item.changed_at)
        sitting.rows.save(item)
    else:
        item = open_item(
            sitting,
            Kind.EDIT,
            scene=post.scene,
            at=part.at,
            reason=reason,
            detail=detail,
            post=post.key,
            author=post.author,
        )
    lines = [
        bold(reason) + plain(" Nothing has changed."),
        plain(f"Before: {detail['before']}"),
        plain(f"After: {detail['after']}"),
        *map(plain, part.problems),
    ]
    if any(noted["state"] == State.RESOLVED for noted in post.commands):
        lines.append(plain(f"GM: {name_of(sitting, post.author)} has already seen the dice."))
    reply.begin(post.scene, *lines, how_to_answer(item))


def retract(sitting: Sitting, post: PostRow) -> None:
    if post.proposed is not None:
        post.proposed = None
        for item in items_of_post(sitting, post.key, Kind.EDIT):
            close_item(sitting, item, Status.WITHDRAWN)
