"""NodeBB's webhook plugin never retries, so its topics are also read. Chat is its private mail."""

import hmac
import html
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from http import HTTPStatus
from typing import Any, ClassVar, Literal

from pydantic import BaseModel
from requests import Response

from webhooks.api import ApiError, ApiForum, path_id
from webhooks.connector import (
    AwaitingApprovalError,
    Connection,
    CredentialsError,
    Cue,
    Delivery,
    FloodError,
    ForumError,
    Message,
    OutcomeUnknownError,
    RefusedError,
)
from webhooks.flooding import FloodTimer
from webhooks.nodebb import models
from webhooks.nodebb.chat import chat_parts
from webhooks.payloads import parse, verify
from webhooks.window import Entry, Page, Source, deletion

_HOOKS: Mapping[str, Literal["created", "edited", "deleted"]] = {
    "action:post.save": "created",
    "action:post.edit": "edited",
    "action:post.restore": "edited",
    "action:post.delete": "deleted",
}
# The mentions plugin turns a post that names a member, as every quote does, into HTML before its
# webhook leaves. What was typed can't be told from that.
_RENDERED = re.compile(r"\s*<[a-z]")
# Refusals that pass with time share a status and a code with those that don't.
_WAIT = re.compile(r"(?:once every|required to wait|able to post in) (\d+) (second|minute|hour)")
_BUSY = re.compile(r"too many messages|already posting")
_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_QUEUE_REMEDY = (
    "Make the bot a moderator of the game's category, which also lifts the wait between posts."
)
_BROKEN_QUEUE = (
    "The post queue's page fails for the bot. As an administrator, reject any queued post whose "
    "topic is gone, or make the bot a moderator of the game's category."
)
_QUEUE_PAGES = 10


class NodeBB(ApiForum):
    dialect: ClassVar[str] = "nodebb"
    needs: ClassVar[tuple[str, ...]] = ("url", "api_key")
    thread_path = re.compile(r"topic/(\d+)(?:[/?#]|$)")

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._flood = FloodTimer()

    def receive(self, headers: Mapping[str, str], body: bytes) -> Sequence[Delivery | Cue]:
        verify(
            headers.get("x-webhook-signature"),
            self.connection.secret,
            lambda secret: b"sha1=" + hmac.digest(secret, body, "sha1").hex().encode(),
        )
        hook = parse(models.Event, body).hook
        if hook == "action:posts.purge":
            purged = parse(models.PurgeEvent, body).params.posts
            return [deletion(post.tid, post.pid) for post in purged]
        kind = _HOOKS.get(hook)
        if kind is None:
            return []
        post = parse(models.PostEvent, body).params.post
        if not post.is_local:
            return []
        if kind == "deleted" or post.deleted:
            return [deletion(post.tid, post.pid)]
        post.content = post.newContent or post.content
        # No webhook names the author, so the topic is read even if this one has the text.
        if _RENDERED.match(post.content):
            return [Cue(post.tid)]
        return [_entry(post, post.source).delivery(kind, post.tid), Cue(post.tid)]

    def authorization(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"}

    def identify(self) -> str:
        return str(self.get(models.Account, "api/self").uid)

    def explain(self, response: Response) -> ForumError:
        status = response.status_code
        if status == HTTPStatus.UNAUTHORIZED:
            return CredentialsError(
                "The forum rejected the API token. "
                "Under Settings > API Access, create one with the bot's user id."
            )
        if "/api/v3/" not in response.url:
            parse(models.ErrorPage, response.content)
            return ApiError(status, "The page is missing, or closed to the bot.")
        said = parse(models.Failure, response.content).status.message
        if wait := _WAIT.search(said):
            seconds = int(wait[1]) * _SECONDS[wait[2]]
            return FloodError(said, retry_after=self._flood.left_of(seconds))
        return FloodError(said) if _BUSY.search(said) else ApiError(status, said)

    def page(self, thread: str, number: int) -> Page:
        try:
            topic = self._topic(thread, number)
        except ApiError as error:
            if error.status != HTTPStatus.NOT_FOUND or number == 1:
                raise
            return Page([], self.page(thread, 1).last)
        local = (post for post in topic.posts if post.is_local)
        entries = [_entry(post, partial(self._source, post.pid)) for post in local]
        return Page(entries, topic.pagination.pageCount)

    def _topic(self, thread: str, page: int) -> models.Topic:
        return self.get(
            models.Topic, f"api/topic/{path_id(thread)}", page=page, sort="oldest_to_newest"
        )

    def _post(self, post: str) -> models.Post | None:
        try:
            return self.get(models.Answer[models.Post], f"api/v3/posts/{path_id(post)}").response
        except ApiError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return None
            raise

    def _source(self, post: str) -> Source | None:
        found = self._post(post)
        return found.source() if found and not found.deleted else None

    def find(self, thread: str, post: str) -> Entry | None:
        found = self._post(post)
        return _entry(found, found.source) if found and found.tid == thread else None

    def _write[Model: BaseModel](self, model: type[Model], path: str, **body: Any) -> Model:
        # Asking for English is what lets `explain` recognise a flood wait on any board.
        return self.post(model, f"api/v3/{path}", params={"lang": "en-GB"}, json=body)

    def reply(self, message: Message) -> None:
        path = f"topics/{path_id(message.thread)}"
        outcome = self._write(models.Answer[models.Outcome], path, content=message.text).response
        self._flood.restart()
        if outcome.queued:
            raise AwaitingApprovalError(_QUEUE_REMEDY)
        if outcome.pid is None:
            raise OutcomeUnknownError("The forum's answer names no new post.")

    def send_privately(self, message: Message) -> None:
        room = self._room_with(message.to)
        unsent = self._unsent_parts(message, room)
        if room is None:
            room = self._write(
                models.Answer[models.Room], "chats", uids=[message.to]
            ).response.roomId
        for part in unsent:
            self._write(models.Answer[models.ChatMessage], f"chats/{room}", message=part)

    def _room_with(self, account: str | None) -> int | None:
        return self.get(
            models.Answer[models.Room], f"api/v3/users/{path_id(account)}/chat"
        ).response.roomId

    def _unsent_parts(self, message: Message, room: int | None) -> list[str]:
        said = ""
        if room is not None:
            chat = self.get(models.Answer[models.Chat], f"api/v3/chats/{room}/messages").response
            bot = self.bot_account()
            said = "\n".join(each.content for each in chat.messages if each.fromuid == bot)
        return [part for label, part in chat_parts(message) if label not in said]

    def was_sent(self, message: Message) -> bool:
        if not (message.thread and self._topic(message.thread, 1).may_queue):
            return super().was_sent(message)
        # The queue comes first, so that a post approved meanwhile is in one or the other.
        queue = self._queue()
        if queue and any(message.marker in post.data.content for post in queue.posts):
            raise AwaitingApprovalError(_QUEUE_REMEDY)
        if super().was_sent(message):
            return True
        if queue is None:
            raise RefusedError(
                f"This is not in the topic, but may be waiting for a moderator. {_BROKEN_QUEUE}"
            )
        return False

    def _queue(self) -> models.Queue | None:
        """The bot's queued posts. None if that page fails, as it does for every member while the
        queue holds anyone's post for a topic that has been purged."""
        try:
            queue = self.get(models.Queue, "api/post-queue")
            for number in range(2, queue.pagination.pageCount + 1)[-_QUEUE_PAGES:]:
                queue.posts += self.get(models.Queue, "api/post-queue", page=number).posts
        except FloodError, CredentialsError:
            raise
        except ForumError:
            return None
        return queue

    def was_sent_privately(self, message: Message) -> bool:
        return not self._unsent_parts(message, self._room_with(message.to))

    def check_posting(self, thread: str) -> None:
        topic = self._topic(thread, 1)
        if not topic.privileges.may_reply:
            raise ForumError("Unlock the topic, or let the bot's account reply in its category.")
        if not topic.may_queue:
            return
        queue = self._queue()
        if queue is None:
            raise ForumError(_BROKEN_QUEUE)
        account = self.get(models.Account, "api/self")
        # Which groups are exempt is known only to administrators.
        is_new = not (account.groups or (account.reputation > 0 and account.postcount))
        if is_new and queue.enabled:
            raise ForumError(f"The bot's posts would wait in the post queue. {_QUEUE_REMEDY}")


def _entry(post: models.Post, fetch: Callable[[], Source | None]) -> Entry:
    return Entry(
        id=int(post.pid),
        author=post.uid,
        author_name=html.unescape(post.user.username) if post.user else "",
        fingerprint=f"{post.edited} {post.content}",
        fetch=fetch,
        created_at=post.timestamp,
        state="deleted" if post.deleted else "shown",
    )
