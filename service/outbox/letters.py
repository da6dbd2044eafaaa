"""What the rest of the service does with the outbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, insert

from service.store.models.forums import Letter
from webhooks.markup.document import Document

_ENQUEUE = insert(Letter).inline()


@dataclass(frozen=True, slots=True)
class Draft:
    """A letter for a thread, or for one account."""

    document: Document
    thread: str | None = None
    in_reply_to: str | None = None
    recipient: str | None = None


def enqueue(
    connection: Connection, drafts: Sequence[Draft], *, game_id: int, forum_id: int, now: datetime
) -> None:
    """They go out, in this order, if the transaction commits."""
    letters = [
        {
            "game_id": game_id,
            "forum_id": forum_id,
            "thread": draft.thread,
            "in_reply_to": draft.in_reply_to,
            "recipient": draft.recipient,
            "document": draft.document.model_dump(exclude_defaults=True),
            "created_at": now,
        }
        for draft in drafts
    ]
    if letters:
        connection.execute(_ENQUEUE, letters)
