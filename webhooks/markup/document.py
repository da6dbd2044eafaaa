"""A reply before it has a dialect. All of its text is plain: none of it is ever markup."""

from collections.abc import Iterable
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

    @classmethod
    def joined(cls, stored: Iterable[object]) -> Document:
        """Of several, as `model_dump` gave them, with an empty line between each two."""
        documents = [cls.model_validate(each) for each in stored]
        return cls(
            lines=tuple(line for each in documents for line in ((), *each.lines))[1:],
            labels=tuple(dict.fromkeys(label for each in documents for label in each.labels)),
        )
