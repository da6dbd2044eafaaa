"""Setting aside a post or timer that made the referee raise, so that the game can go on."""

from datetime import datetime

from rules import RefusalError
from rules.rulings import Deadline, Ruling
from service import inbox
from service.referee.ledger import Occasion, enter
from service.referee.queue import Kind, how_to_answer, open_item
from service.referee.replies import Reply, plain
from service.referee.revisions import RETRY, Delivered, take_delivery, text_of
from service.referee.sitting import Sitting
from service.store.models.games import ItemRow, PostRow, TimerRow
from webhooks.connector import Delivery

_CHOICE = "It changed nothing. Approving it tries it again."


def set_post_aside(sitting: Sitting, arrival: Delivered, error: Exception) -> None:
    if news := take_delivery(sitting, arrival):
        post, at = news
        item = open_item(
            sitting,
            Kind.FAULT,
            scene=post.scene,
            at=at,
            reason="Turnkeeper failed on this post, and has set it aside.",
            detail={"error": repr(error)},
            post=post.key,
            author=post.author,
        )
        _announce(item, Reply(sitting, post))


def set_timer_aside(sitting: Sitting, timer: TimerRow, error: Exception) -> None:
    stopped = Deadline(timer.entity, timer.name, None, timer.scene)
    _move_timer(sitting, stopped, timer.due)
    item = open_item(
        sitting,
        Kind.FAULT,
        scene=timer.scene,
        at=timer.due,
        reason=f"Turnkeeper failed on a timer ({timer.name}), and has set it aside.",
        detail={"error": repr(error), "timer": [timer.entity, timer.name]},
    )
    _announce(item, Reply(sitting))


def try_again(sitting: Sitting, item: ItemRow) -> None:
    """Puts it back in the stream, where another failure can harm nothing else."""
    if item.post is None:
        entity, name = item.detail["timer"]
        if sitting.rows.get(TimerRow, entity, name):
            raise RefusalError(f"That timer has since started again. Reject item {item.number}.")
        _move_timer(sitting, Deadline(entity, name, item.opened_at, item.scene), item.opened_at)
        return
    post = sitting.rows.one(PostRow, item.post)
    delivery = Delivery(
        "edited" if post.digest else "deleted",
        post.thread,
        post.remote_id,
        post.author,
        author_name="",
        text=text_of(sitting, post),
        created_at=post.created_at,
        revised_at=item.opened_at,
    )
    inbox.store(sitting.connection, sitting.game.forum_id, [delivery], RETRY, sitting.now)


def _move_timer(sitting: Sitting, deadline: Deadline, at: datetime) -> None:
    enter(sitting, Ruling(deadlines=[deadline]), Occasion("fault", deadline.scene, at), None)


def _announce(item: ItemRow, reply: Reply) -> None:
    reply.say(item.scene, plain(f"{item.reason} {_CHOICE}"), how_to_answer(item))
    reply.send()
