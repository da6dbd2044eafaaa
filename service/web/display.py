"""What every template can use."""

import re
from datetime import datetime, timedelta
from typing import Any

from flask import Flask
from markupsafe import Markup, escape
from sqlalchemy import Row

from rules.names import spoken
from service.games.listing import games_of
from service.web.access import current_game, current_user, signed_in_user
from service.web.context import current_service

_UNITS = (
    ("day", timedelta(days=1)),
    ("hour", timedelta(hours=1)),
    ("minute", timedelta(minutes=1)),
)


def equip_templates(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(signed_in_user=signed_in_user, game_summary=game_summary)
    app.jinja_env.filters.update(
        counted=counted,
        from_now=from_now,
        spoken=spoken,
        thread_name=thread_name,
        with_code=with_code,
    )


def game_summary() -> Row[Any]:
    """What the present game is waiting for."""
    with current_service().database.read() as connection:
        [game] = games_of(connection, current_user(), only=current_game().id)
    return game


def thread_name(thread: str) -> str:
    """A forum's thread has a number, and one at the desk may have a name."""
    return f"Thread {thread}" if thread[:1].isdigit() else thread


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def with_code(text: str) -> Markup:
    """Text in which backticks mark what is to be typed."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def from_now(moment: datetime) -> str:
    gap = moment - current_service().clock()
    for unit, length in _UNITS:
        if abs(gap) >= length:
            span = counted(round(abs(gap) / length), unit)
            return f"in {span}" if gap > timedelta() else f"{span} ago"
    return "in a moment" if gap > timedelta() else "just now"
