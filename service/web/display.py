"""What every template can use."""

import re
from datetime import datetime, timedelta

from flask import Flask
from markupsafe import Markup, escape

from rules.names import spoken
from service.web.access import signed_in_user
from service.web.context import current_service

_UNITS = (
    ("day", timedelta(days=1)),
    ("hour", timedelta(hours=1)),
    ("minute", timedelta(minutes=1)),
)


def equip_templates(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(signed_in_user=signed_in_user)
    app.jinja_env.filters.update(
        counted=counted, from_now=from_now, spoken=spoken, with_code=with_code
    )


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def with_code(text: str) -> Markup:
    """Text in which backticks mark what is to be typed."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)))


def from_now(moment: datetime) -> str:
    gap = moment - current_service().clock()
    for unit, length in _UNITS:
        if abs(gap) >= length:
            span = counted(abs(gap) // length, unit)
            return f"in {span}" if gap > timedelta() else f"{span} ago"
    return "in a moment" if gap > timedelta() else "just now"
