"""XenForo signs nothing and has no guard against duplicates, but its API gives the raw BBCode."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import ClassVar
from urllib.parse import parse_qsl

from requests import Response

from webhooks.api import ApiError, ApiForum, path_id
from webhooks.connector import (
    AwaitingApprovalError,
    CredentialsError,
    Delivery,
    ForumError,
    Message,
)
from webhooks.payloads import parse, verify
from webhooks.window import CLOCK_DRIFT, Entry, Page, deletion
from webhooks.xenforo import models

_BAD_KEY = (
    "no_api_key_in_request",
    "api_key_not_found",
    "api_key_inactive",
    "user_id_not_valid",
    "user_id_not_allowed",
)
_LONGEST_TITLE = 100


class XenForo(ApiForum):
    dialect: ClassVar[str] = "xenforo"
    needs: ClassVar[tuple[str, ...]] = ("url", "api_key")
    thread_path = re.compile(r"(?:index\.php[?/])?threads/(?:[^/]*\.)?(\d+)(?:[/?#&]|$)")

    def receive(self, headers: Mapping[str, str], body: bytes) -> Sequence[Delivery]:
        verify(headers.get("xf-webhook-secret"), self.connection.secret, lambda secret: secret)
        if headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
            body = _form_as_json(body)
        event = parse(models.Event, body)
        if event.content_type != "post" or event.event not in ("insert", "update", "delete"):
            return []
        post = parse(models.PostEvent, body).data
        thread, entry = str(post.thread_id), post.entry()
        # An ordinary deletion is an update; `delete` is removal for good.
        if event.event == "delete" or entry.state == "deleted":
            return [deletion(thread, str(entry.id))]
        if entry.state == "hidden":
            return []
        return [entry.delivery("created" if event.event == "insert" else "edited", thread)]

    def authorization(self, key: str) -> dict[str, str]:
        bot = self.connection.bot
        return {"XF-Api-Key": key, **({"XF-Api-User": bot} if bot else {})}

    def identify(self) -> str:
        account = self.get(models.Me, "api/me/").me.user_id
        if not account:
            raise CredentialsError(
                "The API key acts as a guest. Make a user key for the bot's account, "
                "or give that account's id as the bot's."
            )
        return str(account)

    def explain(self, response: Response) -> ForumError:
        error = parse(models.Errors, response.content).errors[0]
        if error.code in _BAD_KEY:
            return CredentialsError(
                f"The forum rejected the API key ({error.code}). "
                "Check it under Setup > API keys, and the bot's account id if one is given."
            )
        if "scope" in error.code:
            return ForumError(
                "The API key needs the scopes thread:read, thread:write, "
                "conversation:read and conversation:write."
            )
        return ApiError(response.status_code, error.message, error.code)

    def page(self, thread: str, number: int) -> Page:
        try:
            found = self.get(models.Posts, f"api/threads/{path_id(thread)}/posts", page=number)
        except ApiError as error:
            if error.code != "invalid_page" or number == 1:
                raise
            return Page([], self.page(thread, 1).last)
        return Page([post.entry() for post in found.posts], max(1, found.pagination.last_page))

    def find(self, thread: str, post: str) -> Entry | None:
        try:
            found = self.get(models.OnePost, f"api/posts/{path_id(post)}/").post
        except ApiError as error:
            # A member is forbidden a soft-deleted post, and told of no other difference.
            if error.is_unseen:
                return None
            raise
        return found.entry() if str(found.thread_id) == thread else None

    def reply(self, message: Message) -> None:
        form = {"thread_id": message.thread, "message": message.text}
        if self.post(models.Posted, "api/posts/", data=form).post.message_state != "visible":
            raise AwaitingApprovalError

    def send_privately(self, message: Message) -> None:
        title = message.subject[:_LONGEST_TITLE] or "Turnkeeper"
        form = {"recipient_ids[]": message.to, "title": title, "message": message.text}
        self.post(models.Success, "api/conversations/", data=form)

    def was_sent_privately(self, message: Message) -> bool:
        found = self.get(models.Conversations, "api/conversations/", receiver_id=message.to)
        openings = (
            self.get(models.OneMessage, f"api/conversation-messages/{each.first_message_id}/")
            for each in found.conversations
            if each.start_date >= message.created_at - CLOCK_DRIFT
        )
        return any(message.marker in opening.message.message for opening in openings)

    def check_posting(self, thread: str) -> None:
        if not self.get(models.OneThread, f"api/threads/{path_id(thread)}/").thread.can_reply:
            raise ForumError("Unlock the thread, or let the bot's account post replies there.")


def _form_as_json(body: bytes) -> bytes:
    fields = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    data = {
        name: fields[key] for name in models.Post.model_fields if (key := f"data[{name}]") in fields
    }
    return json.dumps({**fields, "data": data}).encode()
