"""Discourse drops a webhook that fails, so its topics are also read."""

import hmac
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from http import HTTPStatus
from math import ceil
from typing import Any, ClassVar

from requests import Response

from webhooks.api import ApiError, ApiForum, path_id
from webhooks.connector import (
    AwaitingApprovalError,
    BadBodyError,
    CredentialsError,
    Delivery,
    FloodError,
    ForumError,
    Message,
    OutcomeUnknownError,
    PrivateFloodError,
    RefusedError,
)
from webhooks.discourse import models
from webhooks.payloads import parse, verify
from webhooks.window import CLOCK_DRIFT, Entry, Page, deletion

_EVENTS = ("post_created", "post_edited", "post_destroyed", "post_recovered")
_POSTS_PER_REQUEST = 20
_REQUEST_LIMIT_SECONDS = 60
_SHORTEST_POST = 20
_LONGEST_TITLE = 255
# An author's deletion first arrives as an edit to this text. In another language it is passed on
# as an edit, which the deletion then supersedes.
_PLACEHOLDER = re.compile(r"\((post|topic) (deleted|withdrawn) by author[^()]*\)")


class Discourse(ApiForum):
    dialect: ClassVar[str] = "discourse"
    needs: ClassVar[tuple[str, ...]] = ("url", "api_key", "username")
    thread_path = re.compile(r"t/(?:(?!\d+/)[^/]+/)?(\d+)(?:[/?#.]|$)")

    def receive(self, headers: Mapping[str, str], body: bytes) -> Sequence[Delivery]:
        verify(
            headers.get("x-discourse-event-signature"),
            self.connection.secret,
            lambda secret: b"sha256=" + hmac.digest(secret, body, "sha256").hex().encode(),
        )
        event = headers.get("x-discourse-event")
        if event is None:
            raise BadBodyError("X-Discourse-Event: Header required")
        if event not in _EVENTS:
            return []
        post = parse(models.PostEvent, body).post
        thread = str(post.topic_id)
        if not post.is_public:
            return []
        if event == "post_destroyed" or post.user_deleted:
            at = post.deleted_at or (post.updated_at if post.user_deleted else None)
            return [deletion(thread, str(post.id), at)]
        if post.raw is None and not post.hidden:
            raise BadBodyError("post.raw: Field required")
        if post.state != "shown" or _PLACEHOLDER.fullmatch(post.raw or ""):
            return []
        delivery = post.entry().delivery("created" if event == "post_created" else "edited", thread)
        # A recovered post keeps the time of its last edit, which is before its deletion.
        return [replace(delivery, revised_at=None) if event == "post_recovered" else delivery]

    def authorization(self, key: str) -> dict[str, str]:
        # Headers leave as Latin-1, and Discourse reads a name as UTF-8.
        username = (self.connection.username or "").encode().decode("latin-1")
        return {"Api-Key": key, "Api-Username": username, "Accept": "application/json"}

    def identify(self) -> str:
        return str(self._account().id)

    def _account(self) -> models.User:
        try:
            return self.get(models.Session, "session/current.json").current_user
        except ApiError as error:
            if not error.is_unseen:
                raise
            raise CredentialsError(
                "The forum rejected the API key. Under Admin > API keys, check that it is the "
                "key of the bot's account, with the Global scope, and is not revoked."
            ) from None

    def explain(self, response: Response) -> ForumError:
        said = " ".join(parse(models.Errors, response.content).errors)
        return ApiError(response.status_code, said)

    def page(self, thread: str, number: int) -> Page:
        return self.visit(thread)(number)

    def visit(self, thread: str) -> Callable[[int], Page]:
        stream = self._topic(thread).post_stream.stream
        last = max(1, ceil(len(stream) / _POSTS_PER_REQUEST))

        def read(number: int) -> Page:
            ids = stream[(number - 1) * _POSTS_PER_REQUEST : number * _POSTS_PER_REQUEST]
            posts = self._posts(thread, {"post_ids[]": ids}) if ids else []
            return Page([post.entry() for post in posts], last)

        return read

    def _topic(self, thread: str) -> models.Topic:
        try:
            return self.get(models.Topic, f"t/{path_id(thread)}.json")
        except ApiError as error:
            self.suspect_key(error)
            raise

    def _posts(self, thread: str, query: dict[str, Any]) -> list[models.Post]:
        found = self.get(
            models.Posts, f"t/{path_id(thread)}/posts.json", include_raw="true", **query
        )
        return found.post_stream.posts

    def find(self, thread: str, post: str) -> Entry | None:
        try:
            found = self.get(models.Post, f"posts/{path_id(post)}.json")
        except ApiError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return None
            if error.status == HTTPStatus.FORBIDDEN:
                return Entry(int(post), "", "", "", lambda: None, state="hidden")
            raise
        return found.entry() if str(found.topic_id) == thread else None

    def reply(self, message: Message) -> None:
        self._create(message.text, topic_id=path_id(message.thread))

    def send_privately(self, message: Message) -> None:
        users = self.get(models.Users, "user-cards.json", user_ids=path_id(message.to)).users
        if not users:
            raise RefusedError(f"The forum shows the bot no account {message.to}.")
        try:
            self._create(
                message.text,
                archetype="private_message",
                target_recipients=users[0].username,
                title=message.subject[:_LONGEST_TITLE] or "Turnkeeper",
            )
        except FloodError as error:
            # The limit on requests passes within a minute, but that on messages lasts up to a day.
            if (error.retry_after or 0) > _REQUEST_LIMIT_SECONDS:
                raise PrivateFloodError(str(error), retry_after=error.retry_after) from None
            raise

    def _create(self, raw: str, **place: str) -> None:
        # Not even staff may post a few characters, or only capitals.
        if len(raw.strip()) < _SHORTEST_POST or raw == raw.upper():
            raw += "\n\nPosted by Turnkeeper."
        outcome = self.post(models.Outcome, "posts.json", json={"raw": raw, **place})
        if outcome.action == "enqueued" or outcome.hidden:
            raise AwaitingApprovalError
        if outcome.id is None:
            raise OutcomeUnknownError("The forum's answer names no new post.")

    def was_sent(self, message: Message) -> bool:
        pending = self._topic(message.thread).pending_posts if message.thread else []
        if any(message.marker in post.raw for post in pending):
            raise AwaitingApprovalError
        return super().was_sent(message)

    def was_sent_privately(self, message: Message) -> bool:
        path = f"topics/private-messages-sent/{self.connection.username}.json"
        return any(
            message.marker in (post.raw or "")
            for topic in self.get(models.Topics, path).topic_list.topics
            if topic.created_at >= message.created_at - CLOCK_DRIFT
            for post in self._posts(str(topic.id), {})
        )

    def check_posting(self, thread: str) -> None:
        if not self._topic(thread).details.can_create_post:
            raise ForumError("Open the topic, or let the bot's account reply in its category.")
        if not self._account().staff:
            raise ForumError(
                "Make the bot's account a moderator. By default Discourse refuses any other "
                "account a fourth reply in a row, and more than 20 private messages a day."
            )
