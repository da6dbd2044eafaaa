"""Writes a document in a forum's dialect, and splits one that is too long for a post."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from webhooks.markup.dialects import Dialect
from webhooks.markup.document import Document, Span
from webhooks.markup.inert import defuser_of, one_line
from webhooks.markup.syntax import JOINER

type Line = tuple[Span, ...]

_PADDING = "\n(posted by Turnkeeper)"


def render(document: Document, dialect: Dialect) -> str:
    """The whole document, lengthened if the forum would refuse it as too short."""
    writer = _Writer(dialect, document.labels)
    text = "\n".join(map(writer.line, document.lines))
    while len(text.strip()) < dialect.min_length:
        text = (text + _PADDING).strip()
    return text


def split(document: Document, dialect: Dialect, reserve: int = 0) -> list[Document]:
    """Parts that each fit in a post with `reserve` to spare, cut between lines where possible."""
    room = dialect.max_length - reserve
    if room < dialect.min_length + len(_PADDING):
        raise ValueError(f"A post of {dialect.max_length} has no room for text beside {reserve}.")
    writer = _Writer(dialect, document.labels)
    parts: list[list[Line]] = [[]]
    used = 0
    for whole in document.lines:
        for line, length in _fitting(whole, writer, room):
            if used + length > room:
                parts.append([])
                used = 0
            if length or parts[-1]:
                parts[-1].append(line)
                used += length + len("\n")
    filled = [part for part in parts if part] or [[]]
    return [Document(lines=tuple(part), labels=document.labels) for part in filled]


class _Run(NamedTuple):
    text: str
    bold: bool
    tone: str
    link: str | None


class _Writer:
    def __init__(self, dialect: Dialect, labels: tuple[str, ...]) -> None:
        self._dialect = dialect
        self._defuser = defuser_of(dialect, labels)

    def length(self, line: Line) -> int:
        return self._dialect.length(self.line(line))

    def line(self, line: Line) -> str:
        runs = list(_runs(line))
        texts = self._defuser.texts([run.text for run in runs])
        styled = [(run.bold, self._style(run, text)) for run, text in zip(runs, texts, strict=True)]
        groups = [
            (bold, "".join(text for _, text in group))
            for bold, group in groupby(styled, key=lambda pair: pair[0])
        ]
        beside = ["", *(text for _, text in groups), ""]
        parts = (
            self._embolden(text, beside[at], beside[at + 2]) if bold else text
            for at, (bold, text) in enumerate(groups)
        )
        rendered = "".join(parts)
        return self._defuser.line(rendered) if rendered.strip() else ""

    def _style(self, run: _Run, text: str) -> str:
        if run.tone != "plain" and self._dialect.colour and text.strip():
            text = self._dialect.colour.format(colour=getattr(self._dialect, run.tone), text=text)
        if not run.link:
            return text
        url = quote(run.link, safe=":/?#&=%+,;@")
        # An address shown in full must survive being copied.
        return self._dialect.link.format(url=url, text=url if run.text == run.link else text)

    def _embolden(self, text: str, before: str, after: str) -> str:
        core = text.strip()
        if not (core and self._dialect.bold):
            return text
        if not self._dialect.markdown:
            return self._dialect.bold.format(text=text)
        # Markdown's marks fail beside a space, or between punctuation and a letter.
        left, _, right = text.partition(core)
        if not core[0].isalnum() and (before + left)[-1:].strip():
            core = JOINER + core
        if not core[-1].isalnum() and (right + after)[:1].strip():
            core += JOINER
        return left + self._dialect.bold.format(text=core) + right


def _runs(line: Line) -> Iterator[_Run]:
    """A line's text, with neighbours that look alike joined."""
    spans = (_Run(one_line(span.text), span.bold, span.tone, span.link) for span in line)
    for style, alike in groupby((span for span in spans if span.text), key=lambda run: run[1:]):
        yield _Run("".join(span.text for span in alike), *style)


def _fitting(line: Line, writer: _Writer, room: int) -> Iterator[tuple[Line, int]]:
    """A line with its length, in several pieces if no post could hold it."""
    if (length := writer.length(line)) <= room:
        yield line, length
        return
    characters = [(character, span) for span in line for character in span.text]
    start = 0
    while start < len(characters):
        window = characters[start : start + room]
        count = _longest_fit(window, writer, room, last=start + room >= len(characters))
        piece = _as_line(window[:count])
        yield piece, writer.length(piece)
        start += count


def _longest_fit(window: list[tuple[str, Span]], writer: _Writer, room: int, last: bool) -> int:
    """How many of these characters to put in one post, ending after a space if there is one."""

    def length(count: int) -> int:
        return writer.length(_as_line(window[:count]))

    most = bisect_right(range(1, len(window) + 1), room, key=length)
    if not most:
        raise ValueError(f"A link is too long for a post of {room}.")
    if last and most == len(window):
        return most
    word_end = next(
        (count for count in range(most, most // 2, -1) if window[count - 1][0] == " "), 0
    )
    return word_end if word_end and length(word_end) <= room else most


def _as_line(characters: list[tuple[str, Span]]) -> Line:
    groups = (list(group) for _, group in groupby(characters, key=lambda pair: id(pair[1])))
    return tuple(
        group[0][1].model_copy(update={"text": "".join(character for character, _ in group)})
        for group in groups
    )
