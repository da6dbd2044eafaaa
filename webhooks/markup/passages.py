"""Separates an author's own text from what is quoted, code or struck through."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from webhooks.markup.markdown import MOST_LINES
from webhooks.markup.syntax import (
    CODE_MARK,
    HIDDEN_BRACKET,
    MARKDOWN_QUOTE,
    MARKDOWN_TOO_LONG,
    MARKDOWN_UNSURE,
    QUOTE_TAGS,
    STRIKE_TAGS,
    VALUE,
    Syntax,
    any_of,
)

TOO_LONG = f"the post has over {MOST_LINES:,} lines and list markers. Shorten it"

_QUOTE_END = re.compile(rf"[\[{HIDDEN_BRACKET}]/{any_of(QUOTE_TAGS)}\\?\]")
_QUOTE_HEAD = re.compile(rf"\[\w+ ?=?(?P<source>{VALUE})\]\s*+(?P<empty>(?:\[/\w+\])?\Z)?")


@dataclass
class Quote:
    """An outermost quote. Its heading matters only in a post with commands between quotes."""

    text: str

    @cached_property
    def _head(self) -> re.Match[str] | None:
        return _QUOTE_HEAD.match(self.text)

    @property
    def named(self) -> bool:
        return not self._head or bool(self._head["source"])

    @property
    def empty(self) -> bool:
        return bool(self._head and self._head["empty"] is not None)


@dataclass(slots=True)
class Passage:
    """Text with no quote in it. It starts with a line break."""

    text: str
    quotes_before: int
    unsure: str | None = None
    """Why this may not be the author's own text, and how to settle it."""


@dataclass(slots=True)
class Outline:
    passages: list[Passage] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)
    loose_end: int = 0
    """How many passages start before the last [/quote] that closes nothing."""

    def is_exposed(self, index: int) -> bool:
        """Whether the passage with this index could have broken out of a quote."""
        before = self.passages[index].quotes_before
        return before > 0 and (before < len(self.quotes) or index < self.loose_end)


@dataclass(slots=True)
class _Region:
    """A tag with all that it holds, or a closing tag alone."""

    name: str
    start: int
    end: int
    closed: bool = True
    opened: bool = True


_NOWHERE = _Region("", 0, 0)


def outline(text: str, syntax: Syntax) -> Outline:
    return _Outliner(text, syntax).run()


def verbatim_end(text: str, name: str, start: int) -> re.Match[str] | None:
    """The tag that ends code or no-parse text."""
    return re.compile(rf"\[/{name}\]", re.IGNORECASE | re.ASCII).search(text, start)


def _tags(text: str, syntax: Syntax) -> Iterator[_Region]:
    """Quote and strike tags one by one, and code whole, since tags mean nothing in it."""
    position = 0
    never_closed: set[str] = set()
    while tag := syntax.hiding_tag.search(text, position):
        name, position = tag[2].lower(), tag.end()
        closed = bool(tag[1])
        if closed and text[position - 1] != "]":
            continue
        if not closed and name in syntax.verbatim and name not in never_closed:
            if end := verbatim_end(text, name, position):
                position, closed = end.end(), True
            else:
                never_closed.add(name)
        yield _Region(name, tag.start(), position, closed, not tag[1])


def _regions(text: str, syntax: Syntax) -> Iterator[_Region]:
    """The outermost hidden regions. Nothing that starts inside a quote outlasts it."""
    quotes = strikes = 0
    outer = _NOWHERE
    for tag in _tags(text, syntax):
        inside = quotes or strikes
        step = 1 if tag.opened else -1
        if tag.name in QUOTE_TAGS:
            quotes = max(0, quotes + step)
        elif tag.name in STRIKE_TAGS and not quotes:
            strikes = max(0, strikes + step)
        if not inside:
            outer = tag
        if not (quotes or strikes):
            if not (inside or tag.closed):
                break
            yield _Region(outer.name, outer.start, tag.end, opened=outer.opened)
    else:
        if not (quotes or strikes):
            return
    yield _Region(outer.name, outer.start, len(text), closed=False)


class _Outliner:
    def __init__(self, text: str, syntax: Syntax) -> None:
        self._text = text
        self._syntax = syntax
        self._outline = Outline()
        self._pieces: list[str] = []
        self._code_seen: set[str] = set()
        self._broke_out: int | None = None
        """How many passages came before the first [/quote] that closes nothing."""

    def run(self) -> Outline:
        position = 0
        for region in _regions(self._text, self._syntax):
            self._pieces.append(self._text[position : region.start])
            self._take(region, self._text[region.start : region.end])
            position = region.end
        self._pieces.append(self._text[position:])
        self._end_passage()
        return self._outline

    def _take(self, region: _Region, text: str) -> None:
        name = region.name
        if name in QUOTE_TAGS and region.opened and region.closed:
            self._end_passage()
            self._outline.quotes.append(Quote(text))
            return
        if self._outline.quotes and _QUOTE_END.search(text):
            self._end_passage()
            self._outline.loose_end = len(self._outline.passages)
        if name in QUOTE_TAGS:
            self._take_unpaired(region, Quote(text))
        if not region.closed:
            self._set_aside(text, f"it follows a [{name}] that is never closed. Add [/{name}]")
        elif name == MARKDOWN_UNSURE:
            self._set_aside(text, "it runs on from a quote or a list. Put a blank line before it")
        elif not region.opened:
            self._take_stray_closer(name)
        elif name == MARKDOWN_TOO_LONG:
            self._set_aside(text, TOO_LONG)
        elif name == MARKDOWN_QUOTE or name in self._syntax.block_code:
            self._code_seen.add(name)
            self._pieces.append(f"\n{CODE_MARK}\n")
        elif name in self._syntax.verbatim:
            self._code_seen.add(name)
            self._pieces.append(CODE_MARK)

    def _take_unpaired(self, region: _Region, quote: Quote) -> None:
        """`[/quote]this[quote]` is planted for whoever quotes it, and is nobody's own text."""
        self._end_passage()
        passages = self._outline.passages
        if not region.opened and self._broke_out is None:
            self._broke_out = len(passages)
        elif region.opened and self._broke_out is not None:
            for passage in passages[self._broke_out :]:
                if quote.empty:
                    passage.text = "\n"
                passage.unsure = "it stands between a [/quote] and a [quote]. Remove those tags"

    def _take_stray_closer(self, name: str) -> None:
        if name in self._code_seen:
            # Some forums let code nest, and then all the text since the last code is code too.
            marks = (
                at for at in reversed(range(len(self._pieces))) if CODE_MARK in self._pieces[at]
            )
            start = next(marks, -1) + 1
            text, self._pieces[start:] = "".join(self._pieces[start:]), []
            self._set_aside(text, f"a [/{name}] after it closes nothing. Remove that tag")

    def _set_aside(self, text: str, reason: str) -> None:
        self._end_passage()
        text = self._syntax.hiding_tag.sub("\n", text)
        self._pieces = ["\n", text.replace(HIDDEN_BRACKET, "[")]
        self._end_passage(reason)

    def _end_passage(self, unsure: str | None = None) -> None:
        if not (text := "".join(self._pieces)).isspace():
            self._outline.passages.append(Passage(text, len(self._outline.quotes), unsure))
        self._pieces = ["\n"]
