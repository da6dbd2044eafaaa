"""A reply before it has a dialect. All of its text is plain: none of it is ever markup."""

from typing import Literal

from pydantic import BaseModel


class Span(BaseModel, frozen=True):
    text: str
    bold: bool = False
    tone: Literal["plain", "good", "bad", "muted"] = "plain"
    link: str | None = None
    """Only for addresses that the service itself made."""


class Document(BaseModel, frozen=True):
    lines: tuple[tuple[Span, ...], ...]
    """An empty line separates paragraphs."""
    labels: tuple[str, ...] = ()
    """The game's action types, which make a command of a line that they start."""
