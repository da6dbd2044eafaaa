"""Shows a post or a reply as HTML that is safe under a strict content security policy."""

import re

from markupsafe import Markup, escape

from webhooks.markup.dialects import Dialect
from webhooks.markup.inert import one_line
from webhooks.markup.markdown import as_tags
from webhooks.markup.passages import verbatim_end
from webhooks.markup.syntax import (
    ARGUMENT,
    COMMAND_TAGS,
    HIDDEN_BRACKET,
    LAYOUT_TAGS,
    MARKDOWN_INLINE_CODE,
    MARKDOWN_QUOTE,
    MARKDOWN_UNSURE,
    OOC_TAGS,
    QUOTE_TAGS,
    STRIKE_TAGS,
    syntax_of,
    unquote,
)

_MAX_DEPTH = 24
_TAG = re.compile(
    rf"\[ ?(?P<slash>/?)(?P<name>[A-Za-z][\w-]*+|\*)(?P<argument>{ARGUMENT}) ?\]", re.ASCII
)
_SPEAKER = re.compile(r"(?:author=|name=)?(.*?)(?:[,;]| \w+=|$)")
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_QUOTE_MARKS = re.compile(r"^[ >]+", re.MULTILINE)
_ELEMENTS = {
    **dict.fromkeys(("b", "strong", "h1", "h2", "h3", "h4", "heading", "summary"), "strong"),
    **dict.fromkeys(("i", "em"), "em"),
    **dict.fromkeys(STRIKE_TAGS, "s"),
    "u": "u",
}
_BREAKS = {"br": "<br>", "hr": "<hr>", "*": "<br>• ", "li": "<br>• ", "tr": "<br>", "row": "<br>"}


def to_html(text: str, dialect: Dialect, *, labels: tuple[str, ...] = ()) -> Markup:
    """A preview with no styles, scripts or images. docs/forums/dialects.md lists its classes."""
    return Markup(_Preview(as_tags(text, dialect), dialect, labels).html())


def _text(text: str) -> str:
    lines = text.replace(HIDDEN_BRACKET, "[").split("\n")
    return "<br>".join(escape(one_line(line)) for line in lines)


class _Preview:
    def __init__(self, text: str, dialect: Dialect, labels: tuple[str, ...]) -> None:
        self._source = text
        self._dialect = dialect
        self._syntax = syntax_of(dialect, labels)
        self._html: list[str] = []
        self._open: list[tuple[str, str]] = []
        """Each open tag's name, with the HTML that closes it."""
        self._never_closed: set[str] = set()

    def html(self) -> str:
        position = 0
        for line_start in (label.start() for label in self._syntax.label.finditer(self._source)):
            position = self._write_up_to(position, line_start + 1)
            if position == line_start + 1 and not self._is_hidden():
                self._push("\n", '<span class="command">', "</span>")
                line_end = self._source.find("\n", position)
                position = self._write_up_to(position, line_end if line_end >= 0 else None)
                self._close("\n")
        self._write_up_to(position, None)
        self._html += [closing for _, closing in reversed(self._open)]
        return "".join(self._html).removeprefix("<br>")

    def _write_up_to(self, position: int, end: int | None) -> int:
        """Returns where it stopped, which is past `end` if code runs on."""
        end = len(self._source) if end is None else end
        while position < end and (tag := _TAG.search(self._source, position, end)):
            self._html.append(_text(self._source[position : tag.start()]))
            position = self._write_verbatim(tag) or self._write_tag(tag)
        self._html.append(_text(self._source[position:end]))
        return max(position, end)

    def _write_verbatim(self, tag: re.Match[str]) -> int | None:
        name = tag["name"].lower()
        if tag["slash"] or name not in self._syntax.verbatim or name in self._never_closed:
            return None
        if not (end := verbatim_end(self._source, name, tag.end())):
            self._never_closed.add(name)
            return None
        body = self._source[tag.end() : end.start()]
        if name in (MARKDOWN_QUOTE, MARKDOWN_UNSURE):
            self._html.append(f"<blockquote>{_text(_QUOTE_MARKS.sub('', body))}</blockquote>")
        elif name in self._syntax.block_code:
            self._html.append(f"<pre>{_text(body.strip())}</pre>")
        elif name in ("icode", MARKDOWN_INLINE_CODE):
            self._html.append(f"<code>{_text(body)}</code>")
        else:
            self._html.append(_text(body))
        return end.end()

    def _write_tag(self, tag: re.Match[str]) -> int:
        name = tag["name"].lower()
        if name in COMMAND_TAGS:
            if not (tag["slash"] or self._is_hidden()):
                self._push(name, '<span class="command">', "</span>")
            self._html.append(_text(tag[0]))
            if tag["slash"]:
                self._close(name)
        elif name in _BREAKS:
            self._html.append("" if tag["slash"] else _BREAKS[name])
        elif not (element := self._element(name, unquote(tag["argument"].lstrip(" =")))):
            self._html.append(_text(tag[0]))
        elif tag["slash"]:
            self._close(name)
        else:
            self._push(name, *element)
        return tag.end()

    def _element(self, name: str, argument: str) -> tuple[str, str] | None:
        """The HTML that opens and closes a tag, or None if the tag is shown as typed."""
        if name in _ELEMENTS:
            return f"<{_ELEMENTS[name]}>", f"</{_ELEMENTS[name]}>"
        if name in QUOTE_TAGS:
            speaker = _SPEAKER.match(argument)
            cite = f"<cite>{_text(unquote(speaker[1]))}</cite>" if speaker and argument else ""
            return f"<blockquote>{cite}", "</blockquote>"
        if name in OOC_TAGS or name in self._dialect.spoiler_tags:
            title = argument or ("OOC" if name in OOC_TAGS else "Spoiler")
            return f"<details open><summary>{_text(title)}</summary>", "</details>"
        if name == "url" and _ADDRESS.fullmatch(argument):
            return f'<a href="{escape(argument)}" rel="nofollow noreferrer">', "</a>"
        if name == "color":
            for tone in ("good", "bad", "muted"):
                if argument.lower() == getattr(self._dialect, tone).lower():
                    return f'<span class="{tone}">', "</span>"
        if name in LAYOUT_TAGS:
            return "", " "
        return ("", "") if name in self._dialect.format_tags else None

    def _is_hidden(self) -> bool:
        return any(name in QUOTE_TAGS or name in STRIKE_TAGS for name, _ in self._open)

    def _push(self, name: str, opening: str, closing: str) -> None:
        if len(self._open) < _MAX_DEPTH:
            self._html.append(opening)
            self._open.append((name, closing))

    def _close(self, name: str) -> None:
        """Closes a tag, and any that were left open inside it."""
        if any(name == open_name for open_name, _ in self._open):
            closed = None
            while closed != name:
                closed, closing = self._open.pop()
                self._html.append(closing)
