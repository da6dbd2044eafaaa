"""Makes text show as typed, by breaking up only what a forum would act on."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from webhooks.markup.dialects import Dialect
from webhooks.markup.syntax import JOINER, SPACE, syntax_of

# The joiner goes after the first character of each match.
_LIVE_EVERYWHERE = (
    rf"\[(?:{SPACE}*+[^\W\d]|{SPACE}*+[/\\]|[*@#+])",  # tags and list shortcuts
    r"@[\w\"'“]",  # mentions and email addresses
    r"<[A-Za-z/!?]",  # HTML
    r"&#?\w++;",
    r"//",  # links
    r"(?i:[wp](?<=www|ftp))\.",  # SMF spoils a joiner between two letters
    r":(?<!\d:)[\w+-]++:",  # smilies
    r":[a-z][\w+-]*+:",
    r":['^-]?[()DPpOoSsXx?!|@/\\*$\[\]<>]",
    r";-?[)DPp]",
    r"\((?i:c|r|tm)\)",  # symbols
    r"/(?i:me|slap)\s",
)
_LINE_BREAKS = re.compile("\r\n|[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_CONTROLS = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def one_line(text: str) -> str:
    """A text without line breaks, or controls that could reorder what follows."""
    return text if text.isprintable() else _CONTROLS.sub("", _LINE_BREAKS.sub(" ", text))


class Defuser:
    def __init__(self, dialect: Dialect, labels: tuple[str, ...]) -> None:
        live = (*_LIVE_EVERYWHERE, *dialect.defuse, *map(re.escape, dialect.smilies))
        self._live = re.compile("|".join(live))
        self._label = syntax_of(dialect, labels).label
        self._live_line = re.compile(dialect.defuse_line or "(?!)")
        self._escaped = re.compile(dialect.escape) if dialect.escape else None
        self._escape_as = dialect.escape_as

    def texts(self, texts: Sequence[str]) -> Iterator[str]:
        """Defuses the parts of one line together, since a smiley or a label may span two."""
        line = "".join(texts)
        cuts = sorted(set(self._cuts(line)), reverse=True)
        start = 0
        for text in texts:
            end, pieces = start + len(text), []
            while cuts and cuts[-1] <= end:
                pieces.append(line[start : cuts[-1]])
                start = cuts.pop()
            yield self._escape(JOINER.join([*pieces, line[start:end]]))
            start = end

    def line(self, rendered: str) -> str:
        """Keeps a finished line from starting a list, a quote or a heading."""
        return JOINER + rendered if self._live_line.match(rendered) else rendered

    def _cuts(self, line: str) -> Iterator[int]:
        if label := self._label.match("\n" + line):
            yield label.end() - len("\n:")
        position = 0
        while live := self._live.search(line, position):
            position = live.start() + 1
            yield position

    def _escape(self, text: str) -> str:
        if not self._escaped:
            return text
        return self._escaped.sub(lambda match: self._escape_as.format(text=match[0]), text)


@lru_cache(maxsize=256)
def defuser_of(dialect: Dialect, labels: tuple[str, ...]) -> Defuser:
    return Defuser(dialect, labels)
