"""Reads a post: its commands, what is unclear about them, and how much it says in character."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from rapidfuzz.distance import OSA

from webhooks.markup.breakouts import Breakouts, Owner
from webhooks.markup.commands import Find, Finder, FoundCommand, excerpt
from webhooks.markup.dialects import Dialect
from webhooks.markup.markdown import as_tags
from webhooks.markup.passages import TOO_LONG, Outline, outline
from webhooks.markup.prose import count_words
from webhooks.markup.syntax import Syntax, syntax_of

_MAX_PROBLEMS = 5
_MISSPELT = re.compile(
    r"\[(?P<name>[Aa](?!ction\b)[A-Za-z]{4,6})(?:=[^\[\]\n]*+)?\][^\[\]]++\[/(?P=name)\]"
)
_BETWEEN_QUOTES = (
    "it stands between quote tags, where it could be someone else's text. "
    "If it is yours, move it to the end of the post; if not, delete it"
)


@dataclass(frozen=True)
class PostReading:
    commands: tuple[FoundCommand, ...]
    problems: tuple[str, ...]
    """Sentences for the author, about commands that are ambiguous as typed."""
    _count_words: Callable[[], int] = field(repr=False, compare=False)

    @cached_property
    def words(self) -> int:
        """Words of in-character prose."""
        return self._count_words()


def read_post(
    text: str,
    dialect: Dialect,
    *,
    labels: tuple[str, ...] = (),
    roll_tags: bool = True,
    quotable: Callable[[], Iterable[str]] | None = None,
) -> PostReading:
    """Finds the author's own commands, in the order written.

    `quotable` gives the texts of other people's recent posts, and is called only if a command
    stands between two quotes. It exposes a planted command however well that is disguised.
    Without it, a GM command between two quotes is a problem and never acts.
    """
    syntax = syntax_of(dialect, labels)
    post = outline(as_tags(text, dialect), syntax)
    breakouts = None
    if len(post.quotes) > 1 or post.loose_end:
        planted = quotable and cache(lambda: _planted_in(quotable(), dialect, syntax))
        breakouts = Breakouts(post, planted)
    commands: list[FoundCommand] = []
    problems: list[str] = []
    for index, passage in enumerate(post.passages):
        finder = Finder(passage.text, syntax, roll_tags)
        if not passage.unsure:
            problems += _misspelt_tags(finder.text)
        for find in finder.finds():
            if passage.unsure:
                find = _doubt(find, passage.unsure)
            elif breakouts and post.is_exposed(index):
                find = _judge(find, breakouts, index)
            commands += find.commands
            if find.problem:
                problems.append(find.problem)
    return PostReading(
        tuple(commands),
        tuple(problems[:_MAX_PROBLEMS]),
        partial(_count_words, post, syntax, roll_tags),
    )


def _misspelt_tags(text: str) -> list[str]:
    return [
        f"{excerpt(pair[0])} has a misspelt tag. Its name is action."
        for pair in _MISSPELT.finditer(text)
        if OSA.distance(pair["name"].lower(), "action") == 1
    ]


def _doubt(find: Find, reason: str) -> Find:
    if not find.commands:
        return find
    problem = f"{excerpt(find.commands[0].text)} was not read, because {reason}."
    return Find(find.start, find.end, problem=problem)


def _judge(find: Find, breakouts: Breakouts, index: int) -> Find:
    owners = {breakouts.owner(command, index) for command in find.commands}
    if Owner.QUOTED in owners:
        return Find(find.start, find.end)
    return _doubt(find, _BETWEEN_QUOTES) if Owner.UNSURE in owners else find


def _planted_in(texts: Iterable[str], dialect: Dialect, syntax: Syntax) -> set[FoundCommand]:
    """The commands that would stand outside the quote if one of these posts were quoted."""
    return {
        command
        for text in texts
        for passage in outline(as_tags(f"[quote]\n{text}\n[/quote]", dialect), syntax).passages
        if passage.quotes_before or passage.unsure == TOO_LONG
        for find in Finder(passage.text, syntax, roll_tags=True).finds()
        for command in find.commands
    }


def _count_words(post: Outline, syntax: Syntax, roll_tags: bool) -> int:
    own_text = "".join(passage.text for passage in post.passages if not passage.unsure)
    return count_words(own_text, syntax, roll_tags)
