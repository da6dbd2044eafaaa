"""Finding the thread that a pasted address shows."""

import re
from typing import Any

from sqlalchemy import Row

from rules.files import InvalidError, Problem
from service.forums import DESK, connection_of, is_readable
from service.visits import unforeseen_as
from webhooks.connector import ForumError, Reader
from webhooks.kinds import connect

_LONGEST_ADDRESS = 2000
# For boards that have no connector to ask. A title may start with a number, so the order matters.
_SHAPES = (
    r"[?&;](?:showtopic|topic|threadid|thread|tid|t)=(\d+)",
    r"/threads/[^/?#]*\.(\d+)(?:[/?#]|$)",  # XenForo
    r"/t/(?!\d+/)[^/?#]+/(\d+)",  # Discourse
    r"/(?:threads?|topics?|t)/(\d+)",  # Roleplayer Guild, ProBoards, NodeBB
    r"/t\.?(\d+)(?:[p_/?#-]|$)",  # Forumotion, Gaia
    r"/showthread\.php[?/](\d+)",  # vBulletin
)
# At the Roleplayer Guild, a topic's story, chatter and character sheets share its number.
_GUILD_TAB = re.compile(r"/topics/(\d+)[^/?#]*/(ooc|char)\b")
_LABEL = re.compile(r"\w[\w .'’:-]{0,79}")


def thread_of_address(forum: Row[Any], typed: str) -> str:
    """Also takes a thread's id as it is. Raises InvalidError, at `thread`."""
    try:
        if not typed or len(typed) > _LONGEST_ADDRESS:
            raise ValueError("Paste the thread's address from your browser.")
        return _asked(forum, typed) if is_readable(forum.kind) else _guessed(forum, typed)
    except (ValueError, ForumError) as error:
        raise InvalidError([Problem(("thread",), str(error))]) from error


def _asked(forum: Row[Any], typed: str) -> str:
    if re.fullmatch("[0-9]{1,15}", typed):
        return str(int(typed))
    connection = connection_of(forum)
    if connection.password and forum.rejected and forum.problem:
        # Following a post's address takes a sign-in, and each wrong one brings a lockout nearer.
        raise ValueError("The bot can't sign in to the forum just now. Give the thread's number.")
    site = str(connection.url)
    address = typed if "://" in typed else f"{site.partition('://')[0]}://{typed}"
    reader = connect(forum.kind, connection)
    with unforeseen_as(ForumError):
        thread = reader.thread_id(address) if isinstance(reader, Reader) else None
    if thread is None:
        raise ValueError(
            f"That isn't the address of a thread on {site}. Open the thread, and copy the address"
            " from your browser."
        )
    return thread


def _guessed(forum: Row[Any], typed: str) -> str:
    if tab := _GUILD_TAB.search(typed):
        return f"{tab[1]} {tab[2].upper()}"
    for shape in _SHAPES:
        if found := re.search(shape, typed):
            return found[1]
    if "/" not in typed and _LABEL.fullmatch(typed):
        return typed
    instead = (
        "any short name for it" if forum.kind == DESK else "the id that the forum sends for it"
    )
    raise ValueError(f"No thread's number can be seen in that. Give {instead}.")
