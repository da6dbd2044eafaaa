"""Trying a forum's connection step by step, with what to do about a step that fails."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, select

from service.clock import utc_now
from service.forums import DESK, connection_of, forum_dialect, has_secret
from service.outbox.sealing import marked, new_marker
from service.retrying import resume_forum
from service.store.database import Database
from service.store.models.forums import Parcel, Thread
from service.visits import unforeseen_as
from webhooks.connector import Check, Connector, ForumError, Message, Reader, Receiver
from webhooks.kinds import connect
from webhooks.markup import Document, Span, render

_TEST_REPLY = Document(lines=((Span(text="This is a test reply from Turnkeeper."),),))


def check_forum(
    database: Database, forum: Row[Any], thread: str | None = None, test_reply: bool = False
) -> Iterator[Check]:
    """Uses even rejected credentials, once. If they work, the worker takes the forum up again."""
    if forum.kind == DESK:
        yield Check("Nothing to connect: posts and replies pass through the desk")
        return
    try:
        connector = connect(forum.kind, connection_of(forum))
    except ForumError as error:
        yield Check("Find the credentials", str(error))
        return
    yield Check("Find the credentials")
    thread = _thread_to_try(database, forum, connector, thread)
    for check in _connection_checks(connector, thread):
        yield check
        if check.fix and check.vital:
            return
    with database.write() as connection:
        resume_forum(connection, forum.id, utc_now())
    if isinstance(connector, Receiver) and has_secret(forum.settings):
        yield _webhook_check(forum)
    if test_reply:
        yield _test_reply(forum, connector, thread)
    yield from _refusals(database, forum)


def _thread_to_try(
    database: Database, forum: Row[Any], connector: Connector, typed: str | None
) -> str | None:
    if typed:
        return (connector.thread_id(typed) if isinstance(connector, Reader) else None) or typed
    linked = select(Thread.remote_id).where(Thread.forum_id == forum.id)
    with database.read() as connection:
        return connection.scalar(linked.order_by(Thread.id.desc()).limit(1))


def _connection_checks(connector: Connector, thread: str | None) -> Iterator[Check]:
    try:
        with unforeseen_as(ForumError):
            yield from connector.check(thread)
    except ForumError as error:
        yield Check("Talk to the forum", str(error))


def _webhook_check(forum: Row[Any]) -> Check:
    good, bad = forum.last_webhook_at, forum.last_bad_webhook_at
    if good:
        return Check(f"Receive a webhook (last seen {good:%Y-%m-%d %H:%M} UTC)")
    if bad:
        ours = forum.settings.get("secret_env", "the one typed in the console")
        return Check(
            "Receive a webhook",
            f"One came at {bad:%Y-%m-%d %H:%M} UTC and was refused; the server's log says why. The"
            f" forum's secret must be the same as {ours}.",
        )
    return Check(
        "Receive a webhook",
        f"None has come yet. With `turnkeeper serve` running, point the forum's webhook at"
        f" /webhooks/{forum.name} on this server's public address, then make a post.",
    )


def _test_reply(forum: Row[Any], connector: Connector, thread: str | None) -> Check:
    step = "Post a test reply"
    if thread is None:
        return Check(step, "No thread is linked yet. Name the one to try (--thread).")
    marker = new_marker()
    # A forum may refuse the same text twice.
    text = render(marked(_TEST_REPLY, marker), forum_dialect(forum.kind, forum.settings))
    try:
        with unforeseen_as(ForumError):
            connector.send(Message(marker, text, utc_now(), thread))
    except ForumError as error:
        return Check(step, str(error))
    return Check(f"{step} in thread {thread}")


def _refusals(database: Database, forum: Row[Any]) -> Iterator[Check]:
    refused = select(Parcel.problem).where(Parcel.forum_id == forum.id, Parcel.due_at.is_(None))
    with database.read() as connection:
        causes = connection.scalars(refused.order_by(Parcel.id)).all()
    if causes:
        yield Check(
            f"Deliver every reply ({len(causes)} refused)",
            f"{causes[-1]} Put that right, then retry from the console's Health page, or run"
            f" `turnkeeper doctor {forum.name} --retry`.",
        )
