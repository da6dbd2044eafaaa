"""Trying a forum's connection step by step, with what to do about a step that fails.

The advice is read both in a terminal and in the console.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Row, select

from service.clock import utc_now
from service.forums import DESK, connection_of, forum_dialect, has_secret
from service.outbox.sealing import marked, new_marker
from service.retrying import resume_forum
from service.store.database import Database
from service.store.models.forums import Parcel, Thread
from service.store.models.games import GameRow
from service.visits import unforeseen_as
from webhooks.checks import THREAD_ADVICE, try_step
from webhooks.connector import Check, Connector, ForumError, Message, Reader, Receiver
from webhooks.kinds import connect
from webhooks.markup import Document, Span, render

_TEST_REPLY = Document(lines=((Span(text="This is a test reply from Turnkeeper."),),))
# Each costs a few requests, and Discourse allows 60 a minute.
_MOST_THREADS = 10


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
    try:
        with unforeseen_as(ForumError):
            yield from _checks(database, forum, connector, thread, test_reply)
    except ForumError as error:
        yield Check("Talk to the forum", str(error))


def _checks(
    database: Database, forum: Row[Any], connector: Connector, typed: str | None, test_reply: bool
) -> Iterator[Check]:
    reader = connector if isinstance(connector, Reader) else None
    threads = [_thread_named(typed, reader)] if typed else _latest_threads(database, forum)
    thread = threads[0] if threads else None
    for check in connector.check(thread):
        yield check
        if check.fix and check.vital:
            return
    with database.write() as connection:
        resume_forum(connection, forum.id, utc_now())
    if reader:
        for other in threads[1:]:
            read = partial(reader.catch_up, other, None, utc_now())
            yield try_step((f"Read thread {other}", read, THREAD_ADVICE))
        yield from _gm_checks(database, forum, reader.bot_account())
    if isinstance(connector, Receiver) and has_secret(forum.settings):
        yield _webhook_check(forum)
    if test_reply:
        yield _test_reply(forum, connector, thread)
    yield from _refusals(database, forum)


def _thread_named(typed: str, reader: Reader | None) -> str:
    return (reader.thread_id(typed) if reader else None) or typed


def _latest_threads(database: Database, forum: Row[Any]) -> Sequence[str]:
    linked = select(Thread.remote_id).filter_by(forum_id=forum.id).join(GameRow)
    linked = linked.where(~GameRow.archived)
    with database.read() as connection:
        return connection.scalars(linked.order_by(Thread.id.desc()).limit(_MOST_THREADS)).all()


def _gm_checks(database: Database, forum: Row[Any], bot: str) -> Iterator[Check]:
    """Only the failures: two slips that leave a game deaf to its GM."""
    its_games = select(GameRow.name, GameRow.gms).filter_by(forum_id=forum.id, archived=False)
    with database.read() as connection:
        games = connection.execute(its_games.order_by(GameRow.name)).all()
    for name, gms in games:
        step = f"Hear the GMs of {name}"
        for gm in map(str, gms):
            if gm == bot:
                yield Check(
                    step,
                    f"GM {gm} is the bot's own account, whose posts are never read."
                    " Register another account for the bot.",
                )
            elif not gm.isdecimal():
                yield Check(step, f"This forum knows {gm} by an account number: give that instead.")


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
        f"None has come yet. With Turnkeeper running, point the forum's webhook at"
        f" /webhooks/{forum.name} on this server's public address, then make a post.",
    )


def _test_reply(forum: Row[Any], connector: Connector, thread: str | None) -> Check:
    if thread is None:
        return Check("Post a test reply", "No thread is linked yet. Name one to try.")
    marker = new_marker()
    # A forum may refuse the same text twice.
    text = render(marked(_TEST_REPLY, marker), forum_dialect(forum.kind, forum.settings))
    send = partial(connector.send, Message(marker, text, utc_now(), thread))
    return try_step((f"Post a test reply in thread {thread}", send, ""))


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
