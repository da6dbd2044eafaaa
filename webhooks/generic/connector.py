"""Both directions are Standard Webhooks, signed with one secret."""

import json
from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from http import HTTPStatus
from typing import ClassVar, Literal

from pydantic import BaseModel
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from webhooks.checks import run_checks
from webhooks.connector import (
    BadSignatureError,
    Check,
    Connection,
    CredentialsError,
    Delivery,
    ForumError,
    Message,
    RefusedError,
)
from webhooks.http import Client
from webhooks.payloads import Id, Name, Text, Time, parse

_SIGNED_HEADERS = ("webhook-id", "webhook-timestamp", "webhook-signature")
_KINDS: Mapping[str, Literal["created", "edited", "deleted"]] = {
    "post.created": "created",
    "post.edited": "edited",
    "post.deleted": "deleted",
}
_REFUSALS = (400, 410, 413, 422)


class _Author(BaseModel):
    id: Id
    name: Name | None = None


class _Post(BaseModel):
    id: Id
    thread: Id
    author: _Author
    created_at: Time
    text: Text


class _DeletedPost(BaseModel):
    id: Id
    thread: Id
    author: _Author | None = None
    created_at: Time | None = None
    text: Text | None = None


class _Event(BaseModel):
    type: str


class _Writing(BaseModel):
    timestamp: Time
    data: _Post


class _Deletion(BaseModel):
    timestamp: Time
    data: _DeletedPost


class Generic:
    dialect: ClassVar[str] = "bbcode"
    needs: ClassVar[tuple[str, ...]] = ("secret", "reply_url")

    def __init__(self, connection: Connection) -> None:
        self._signer = Webhook(_key(connection.secret or ""))
        self._client = Client(connection.reply_url or "")

    def receive(self, headers: Mapping[str, str], body: bytes) -> Sequence[Delivery]:
        signed = {name: headers.get(name, "") for name in _SIGNED_HEADERS}
        try:
            self._signer.verify(body, signed, json_parse=False)
        except (WebhookVerificationError, ValueError) as error:
            cause = error if isinstance(error, WebhookVerificationError) else "Unreadable headers"
            raise BadSignatureError(f"{cause}.") from None
        kind = _KINDS.get(parse(_Event, body).type)
        if kind is None:
            return []
        event = parse(_Deletion, body) if kind == "deleted" else parse(_Writing, body)
        post, author = event.data, event.data.author
        return [
            Delivery(
                kind=kind,
                thread=post.thread,
                post=post.id,
                author=author.id if author else "",
                author_name=(author.name or "") if author else "",
                text=post.text or "",
                created_at=post.created_at,
                revised_at=event.timestamp,
            )
        ]

    def send(self, message: Message) -> None:
        body = _body(message)
        now = datetime.now(UTC)
        headers = {
            "Content-Type": "application/json",
            "webhook-id": message.marker,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message.marker, now, body),
        }
        status = self._client.post_bytes(body.encode(), headers).status_code
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise ForumError(f"The forum rejected the signature (HTTP {status}): check the secret.")
        if status in _REFUSALS:
            raise RefusedError(f"The forum refused the reply (HTTP {status}).")
        if status >= HTTPStatus.MULTIPLE_CHOICES:
            raise ForumError(f"The forum answered HTTP {status}: check reply_url.")

    def check(self, thread: str | None) -> Iterator[Check]:
        return run_checks(
            [("Reach the forum", self._client.reach, "Check the address for replies.")]
        )


def _key(secret: str) -> bytes:
    # Decoding leniently would drop the stray characters and sign with a key that nobody chose.
    encoded = secret.strip().removeprefix("whsec_").rstrip("=")
    try:
        key = b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        key = b""
    if not key:
        raise CredentialsError(
            "The secret must be whsec_ followed by base64. "
            'To make one, run: echo "whsec_$(openssl rand -base64 32)"'
        )
    return key


def _body(message: Message) -> str:
    place = {"thread": message.thread} if message.to is None else {"to": message.to}
    return json.dumps(
        {
            "type": "reply" if message.to is None else "private",
            "timestamp": message.created_at.astimezone(UTC).isoformat().replace("+00:00", "Z"),
            "data": {**place, "in_reply_to": message.in_reply_to, "text": message.text},
        }
    )
