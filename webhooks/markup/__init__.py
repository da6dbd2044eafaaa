"""Finding the commands in a post, and writing a neutral document in a forum's dialect."""

from webhooks.markup.commands import FoundCommand
from webhooks.markup.dialects import DIALECT_NAMES, Dialect, dialect
from webhooks.markup.document import Document, Span
from webhooks.markup.preview import to_html
from webhooks.markup.reading import PostReading, read_post
from webhooks.markup.writing import render, split

__all__ = [
    "DIALECT_NAMES",
    "Dialect",
    "Document",
    "FoundCommand",
    "PostReading",
    "Span",
    "dialect",
    "read_post",
    "render",
    "split",
    "to_html",
]
