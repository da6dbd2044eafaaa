"""What the rest of the service does with the outbox."""

from datetime import datetime

from sqlalchemy import Connection, insert

from service.store.models.forums import Letter
from webhooks.markup.document import Document

_ENQUEUE = insert(Letter).inline()


def enqueue(
    connection: Connection,
    *,
    game_id: int,
    forum_id: int,
    document: Document,
    now: datetime,
    thread: str | None = None,
    in_reply_to: str | None = None,
    recipient: str | None = None,
) -> None:
    """Leaves a letter for a thread or for one account, to go out if the transaction commits."""
    connection.execute(
        _ENQUEUE,
        {
            "game_id": game_id,
            "forum_id": forum_id,
            "thread": thread,
            "in_reply_to": in_reply_to,
            "recipient": recipient,
            "document": document.model_dump(exclude_defaults=True),
            "created_at": now,
        },
    )
