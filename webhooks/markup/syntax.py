"""The patterns that reading and writing share, compiled once for each dialect.

Every repeat is possessive and stops where the next match could start, so a search is linear.
An optional group is written `(?:...|)`, which is quicker than `(?:...)?`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from webhooks.markup.dialects import Dialect

JOINER = "\u2060"
"""Invisible, and breaks up whatever it is put inside. No pattern here reads through it."""
CODE_MARK = "\ufffc"
"""Stands where code was taken out of a post's text."""
SPACE = r"[ \t\xa0\u2000-\u200f\u202f\u3000\ufeff]"

# Markdown is translated into tags. Those whose text must stay hidden have names of their own, so
# that they never close a tag that the author typed.
MARKDOWN_CODE = "md-code"
MARKDOWN_INLINE_CODE = "md-icode"
MARKDOWN_QUOTE = "md-quote"
MARKDOWN_UNSURE = "md-unsure"
MARKDOWN_TOO_LONG = "md-too-long"
HIDDEN_BRACKET = "\x01"
"""Stands for "[" inside those tags."""

QUOTE_TAGS = ("quote", "blockquote")
STRIKE_TAGS = ("s", "strike", "del")
COMMAND_TAGS = ("action", "roll", "dice", "sheet", "gm")
OOC_TAGS = ("ooc", "ot", "offtopic")
LAYOUT_TAGS = (
    *("br", "hr", "p", "div", "center", "centre", "left", "right", "justify", "align", "indent"),
    *("list", "ul", "ol", "li", "*", "table", "tr", "td", "th", "row", "cell"),
    *("h1", "h2", "h3", "h4", "heading", "summary"),
)

_UNQUOTED = r"(?:[^\[\]\n]++|\[[^\[\]\n]*+\])*+"
VALUE = rf"""(?:"[^"\n]*+"(?=\])|{_UNQUOTED})"""
"""A tag's argument. Quotation marks matter only around the whole, so O'Neil is just a name."""
ARGUMENT = rf"(?:={VALUE}| ={VALUE}| [\w-]++={_UNQUOTED}|/| /|)"

_ACTION_KINDS = (
    *("standard", "move", "movement", "swift", "free", "bonus", "minor", "major", "main", "basic"),
    *("immediate", "combat", "first", "second", "third", "1st", "2nd", "3rd"),
)
# Any symbol may be a bullet, except those that open speech, a quote or code.
_BULLET = rf"""[^\w\n\["'“”‘„«>`~{JOINER}{CODE_MARK}]"""


def any_of(names: Iterable[str]) -> str:
    """A pattern for any of these lower-case names, in any case."""
    # The engine skips a branch quickly only if it starts with a plain character.
    branches = []
    for initial, alike in groupby(sorted(names, reverse=True), key=lambda name: name[0]):
        rests = "|".join(re.escape(name[1:]) for name in alike)
        cases = dict.fromkeys((initial, initial.upper()))
        branches += [f"{re.escape(case)}(?ai:{rests})" for case in cases]
    return f"(?:{'|'.join(branches) or '(?!)'})"


def tag_pattern(names: Iterable[str]) -> str:
    """A pattern for an opening or closing tag with any of these names."""
    return rf"\[/?+{any_of(names)}{ARGUMENT}\]"


def unquote(argument: str) -> str:
    argument = argument.strip()
    quoted = len(argument) > 1 and argument[0] in "\"'“”‘’„" and argument[-1] in "\"'“”‘’"
    return argument[1:-1].strip() if quoted else argument


class Syntax:
    """One dialect's patterns, with one game's labels."""

    def __init__(self, dialect: Dialect, labels: tuple[str, ...]) -> None:
        self.spoiler_tags = dialect.spoiler_tags
        self.block_code = {*dialect.code_tags, MARKDOWN_CODE}
        self.verbatim = {
            *self.block_code,
            *dialect.no_parse_tags,
            *(MARKDOWN_INLINE_CODE, MARKDOWN_QUOTE, MARKDOWN_TOO_LONG, MARKDOWN_UNSURE),
        }
        hiding = any_of({*QUOTE_TAGS, *STRIKE_TAGS, *self.verbatim})
        # The argument is left unread, so that no name can spoil a tag or swallow the next one.
        self.hiding_tag = re.compile(rf"\[(/?+)({hiding})(?:\]|(?= ?=| [\w-]++=))")
        self.line_break = re.compile(tag_pattern({*LAYOUT_TAGS, *OOC_TAGS, *self.spoiler_tags}))
        blocks = any_of({*OOC_TAGS, *self.spoiler_tags})
        self.block_tag = re.compile(rf"\[(/?)({blocks})({ARGUMENT})\]")
        formatting = tag_pattern(dialect.format_tags)
        self.formatting = re.compile(formatting)
        self.label_name = re.compile(_label_name(labels, formatting))
        self.label = re.compile(_label(self.label_name.pattern, formatting))


def _label_name(labels: tuple[str, ...], formatting: str) -> str:
    gap = rf"(?:{SPACE}|[-_*]|{formatting})*+"
    spelt = [re.findall(r"[^\W_]+", label) for label in (*labels, "full round")]
    types = [gap.join(words) for words in spelt if words]
    kinds = "|".join([*types, f"(?-i:{any_of(_ACTION_KINDS)})"])
    initials = "".join(sorted({name[0] for name in ("action", *types, *_ACTION_KINDS)}))
    return (
        rf"(?i:(?=[{initials}])"
        rf"(?:(?:(?:{kinds}){gap}|)(?P<action>actions?)|{'|'.join(types)}))"
    )


def _label(name: str, formatting: str) -> str:
    """From a line break to the colon of `- [b]Standard action 2[/b]:`."""
    lead = rf"(?:{formatting}|_|{_BULLET}++|[0-9]{{1,3}}[.)]|[oO](?i:oc)\b)*+"
    gap = rf"(?:{SPACE}|[_*]|{formatting})*+"
    detail = rf"(?:#?\d{{1,2}}{gap}|)(?:\((?P<note>[^()\[\n{JOINER}]{{1,40}})\){gap}|)"
    return rf"\n(?=[^\n])(?P<lead>{lead}\[?+)(?P<name>{name}){gap}{detail}[:：]"


@lru_cache(maxsize=256)
def syntax_of(dialect: Dialect, labels: tuple[str, ...]) -> Syntax:
    return Syntax(dialect, labels)
