"""Counts the words that a post says in character."""

import re
from itertools import filterfalse

from webhooks.markup.commands import Finder
from webhooks.markup.syntax import ARGUMENT, OOC_TAGS, Syntax

_AFTER_O = r"(?:\.?o\.?c\b\.?|ut[ -]of[ -]character\b)"
_OOC = f"o{_AFTER_O}"
_OOC_TITLE = re.compile(rf"(?<![a-z]){_OOC}", re.IGNORECASE)
_SUMMARY = re.compile(r"\s*+\[summary\]([^\[]*+)", re.IGNORECASE)
_MEDIA = re.compile(
    r"\[(img|media|video|youtube|attach|attachment|embed|roll|dice)\b[^\[\]]*+\][^\[]*+\[/\1\]",
    re.IGNORECASE,
)
_TAG = re.compile(rf"\[/?[a-z][a-z0-9]*+{ARGUMENT}\]", re.IGNORECASE)
# For lower-case text. Each choice starts with a plain character, so the search can skip ahead.
_ASIDE = re.compile(
    rf"""
      \(\( (?:[^()]++ | \((?!\()[^()]*+\) | \)(?!\)))*+ \)\)
    | \(\([^\n]*+
    | \(\ ?{_OOC} (?:[^()]++ | \([^()]*+\))*+ \)
    | \[\ ?{_OOC} [^\[\]]*+ \]
    | o(?<![a-z]o){_AFTER_O} [*_\ \xa0]*+ [:：] [^\n]*+
    | \n [^\w\n]*+ {_OOC} [*_\ \xa0]*+ (?:[-–—,][^\n]*+ | (?=\n|\Z))
    | https?://\S++
    | :(?<!\S:)[a-z_]++:(?!\S)
    """,
    re.VERBOSE,
)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def count_words(own_text: str, syntax: Syntax, roll_tags: bool) -> int:
    finder = Finder(_without_ooc_blocks(own_text, syntax), syntax, roll_tags)
    pieces, position = [], 0
    for find in finder.finds():
        pieces.append(finder.text[position : find.start])
        position = find.end
    text = " ".join([*pieces, finder.text[position:]])
    text = _TAG.sub("", _MEDIA.sub(" ", text))
    words = _ASIDE.sub(" ", text.lower()).split()
    # Most words are letters alone, and need no search.
    mere_marks = filterfalse(_LETTER_OR_DIGIT.search, filterfalse(str.isalnum, words))
    return len(words) - len(list(mere_marks))


def _without_ooc_blocks(text: str, syntax: Syntax) -> str:
    pieces, position = [], 0
    block, depth = "", 0
    for tag in syntax.block_tag.finditer(text):
        closing, name, title = tag[1], tag[2].lower(), tag[3]
        if depth:
            depth += (name == block) * (-1 if closing else 1)
            position = tag.end()
            continue
        if summary := _SUMMARY.match(text, tag.end()):
            title = summary[1]
        if not closing and (name in OOC_TAGS or _OOC_TITLE.search(title)):
            pieces.append(text[position : tag.start()])
            block, depth, position = name, 1, tag.end()
    # A block that is never closed may be a marker for its line, as in "[OOC] back on Monday".
    rest = text[position:].partition("\n")[2] if depth else text[position:]
    return "\n".join([*pieces, rest])
