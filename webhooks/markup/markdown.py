"""Translates a Markdown post into tags, so that one reader serves every forum."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby

# Slow to import, and most forums never need it.
lazy from markdown_it import MarkdownIt

from webhooks.markup.dialects import Dialect
from webhooks.markup.syntax import (
    HIDDEN_BRACKET,
    MARKDOWN_CODE,
    MARKDOWN_INLINE_CODE,
    MARKDOWN_QUOTE,
    MARKDOWN_TOO_LONG,
    MARKDOWN_UNSURE,
)

MOST_LINES = 5000
"""In a post that needs the block parser, which is slow. Each list marker counts as one more."""

_MAX_NESTING = 40
_MARKERS = r"(?:[ \t]|[-+*][ \t]|\d{1,9}[.)][ \t])*+"
_MAY_HIDE = re.compile(rf"\n(?: {{0,3}}\t|{_MARKERS}(?:>|```|~~~|(?<= {{4}})))|\n {{4}}")
_LINE_START = re.compile(rf"\n{_MARKERS}")
_QUOTED_LINE = re.compile(rf"{_MARKERS}>")
_BLOCK_TAG_LINE = re.compile(r" {0,3}\[/?(?:quote|details|spoiler)\b", re.IGNORECASE)
_PARAGRAPH_END = re.compile(r"(\n[ \t]*+(?=\n|[-+*] |\d{1,9}[.)] |#|\[/?quote\b))", re.IGNORECASE)
_TICKS = re.compile(r"(\\*+)(`*+)(?<=[\\`])")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~\n])")
_LINK = re.compile(r"(!?)\[([^\[\]\n]*+)\]\(((?:https?://|upload://|/)[^\s()\[\]]*+)\)")
_HTML = re.compile(
    r"<(/?)(blockquote|code|pre|s|strike|del|b|strong|i|em|u|small|big|sub|sup|mark|span|br|hr|p"
    r"|div|ul|ol|li|details|summary)(?:[ /][^<>\n]*+)?>",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"<!--(?:[^-]++|-(?!->))*+(-->)?")
_STRUCK = re.compile(r"~~(?=\S)((?:[^~]++|~(?!~))++)~~")
_EMPHASIS = [
    (re.compile(rf"{run}(?<![\w)*\\\[]{run})(?=\S)([^{mark}\n]++)(?<![\s\\]){run}(?![\w(])"), tag)
    for mark, run, tag in (
        ("*", r"\*\*", "b"),
        ("_", "__", "b"),
        ("*", r"\*", "i"),
        ("_", "_", "i"),
    )
]


def as_tags(text: str, dialect: Dialect) -> str:
    """A post in any dialect as BBCode, with plain line ends and one before its first line."""
    if "\r" in text:
        # A lone CR among real line ends is no line end: it could step out of a ">" quote.
        text = text.replace("\r\n", "\n").replace("\r", " " if "\n" in text else "\n")
    if HIDDEN_BRACKET in text:
        text = text.replace(HIDDEN_BRACKET, "")
    text = "\n" + text
    if not dialect.markdown:
        return text
    if not _MAY_HIDE.search(text):
        return _inline(text)
    if _has_too_many_lines(text):
        # All of it, as code or a quote could start anywhere and end in a part that was not read.
        return "\n" + _hide(MARKDOWN_TOO_LONG, _inline(text))
    lines = text.split("\n")
    runs = groupby(zip(_hiding_tags(lines), lines, strict=True), key=lambda pair: pair[0])
    blocks = ((tag, "\n".join(line for _, line in run)) for tag, run in runs)
    return "\n".join(_hide(tag, block) if tag else _inline(block) for tag, block in blocks)


def _has_too_many_lines(text: str) -> bool:
    counts = (1 + len(start[0].split()) for start in _LINE_START.finditer(text))
    return any(total > MOST_LINES for total in accumulate(counts))


def _hide(tag: str, text: str) -> str:
    return f"[{tag}]{text.replace('[', HIDDEN_BRACKET)}[/{tag}]"


@cache
def _block_parser() -> MarkdownIt:
    # Quotes, references and underlined headings can take quadratic time, and inline rules are slow.
    parser = MarkdownIt("zero", {"maxNesting": _MAX_NESTING})
    return parser.enable(["code", "fence", "list", "heading", "hr"]).disable("inline")


def _hiding_tags(lines: list[str]) -> list[str | None]:
    """For each line, the tag that hides it, if any."""
    tags: list[str | None] = [None] * len(lines)
    for token in _block_parser().parse("\n".join(lines)):
        start, end = token.map or (0, 0)
        if token.type in ("fence", "code_block"):
            tags[start:end] = [MARKDOWN_CODE] * (end - start)
        elif token.type == "paragraph_open":
            tags[start:end] = _quoted_lines(lines[start:end])
        elif token.type == "list_item_open" and token.level >= _MAX_NESTING - 1:
            # The parser reads no further.
            tags[start:] = [MARKDOWN_UNSURE] * (len(lines) - start)
            break
    return tags


def _quoted_lines(paragraph: list[str]) -> Iterator[str | None]:
    """Markdown takes an unmarked line below a quote into it, which its author rarely means."""
    below_quote = False
    for line in paragraph:
        if _QUOTED_LINE.match(line):
            below_quote = True
            yield MARKDOWN_QUOTE
        else:
            below_quote = below_quote and not _BLOCK_TAG_LINE.match(line)
            yield MARKDOWN_UNSURE if below_quote else None


def _inline(text: str) -> str:
    if "`" in text or "~~" in text:
        paragraphs = _PARAGRAPH_END.split(text)
        text = "".join(_STRUCK.sub(r"[s]\1[/s]", _code_spans(part)) for part in paragraphs)
    text = _HTML.sub(r"[\1\2]", _COMMENT.sub(_comment, text))
    if "](" in text:
        text = _LINK.sub(_link, text)
    return _ESCAPE.sub(r"\1", emphasis_as_tags(text)).replace("&nbsp;", " ")


def emphasis_as_tags(text: str) -> str:
    """Only marks at the edges of words count, so `2*3*4` is left alone."""
    if "*" in text or "_" in text:
        for pattern, tag in _EMPHASIS:
            text = pattern.sub(rf"[{tag}]\1[/{tag}]", text)
    return text


def _comment(comment: re.Match[str]) -> str:
    return _hide(MARKDOWN_INLINE_CODE, comment[0]) if comment[1] else comment[0]


def _link(link: re.Match[str]) -> str:
    image, text, address = link.groups()
    return f"[img]{address}[/img]" if image else f"[url={address}]{text}[/url]"


def _code_spans(paragraph: str) -> str:
    """A run of backticks opens code if a run of the same length follows."""
    if "`" not in paragraph:
        return paragraph
    runs = [run for run in _TICKS.finditer(paragraph) if run[2]]
    starts: defaultdict[int, deque[int]] = defaultdict(deque)
    for run in runs:
        starts[len(run[2])].append(run.start(2))
    parts, done = [], 0
    for run in runs:
        escaped = len(run[1]) % 2
        start, width = run.start(2) + escaped, len(run[2]) - escaped
        closers = starts[width]
        while closers and closers[0] < run.end():
            closers.popleft()
        if start >= done and closers:
            code = paragraph[run.end() : closers[0]]
            parts += [paragraph[done:start], _hide(MARKDOWN_INLINE_CODE, code)]
            done = closers[0] + width
    return "".join(parts) + paragraph[done:]
