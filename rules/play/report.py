"""What a ruling has to say, gathered as it happens and laid out at the end."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal

from rules.names import listed
from rules.rulings import Line, Span, Tone

_EXCLAMATION = re.compile(r"[^\W\d][!?]{1,3}$")


@dataclass(slots=True)
class Outcome:
    """One target's part of a headline: `hit`, then `for 12`."""

    word: Span | None = None
    about: str = ""
    amount: int | None = None
    unit: str = ""
    target: str = ""
    secret: bool = False

    def spans(self) -> Iterator[Span]:
        if self.about:
            verb = "" if self.word else "takes " if self.unit == "damage" else "has "
            yield Span(f"{self.about} {verb}")
        if self.word:
            yield self.word
        if self.amount is not None:
            full = f" for {self.amount}" if self.word else f"{self.amount} {self.unit}"
            public = "" if self.word else f"? {self.unit}"
            yield masked(public if self.secret else full, full)


@dataclass(slots=True)
class Block:
    """A command's, trigger's or timer's part of the reply."""

    title: str = ""
    kind: Literal["note", "heading", "command"] = "note"
    """A heading names who the next commands are by. A note with nothing to say is left out."""
    key: Hashable = None
    """A later block with the same key replaces this one."""
    group: Hashable = None
    """Notes of one group say the same, and so share a line that lists their titles."""
    outcomes: list[Outcome] = field(default_factory=list)
    reason: Span | None = None
    details: list[Span] = field(default_factory=list)
    sequels: int = 0
    """How many of the details came after the last outcome."""
    is_worded: bool = False
    """Whether the ruleset's own words are among the details, and not only figures."""
    about: str = ""
    """The target that the last of the details is about, where there are several."""
    checks: list[bool] = field(default_factory=list)
    extra: list[Line] = field(default_factory=list)
    paid: dict[str, int] = field(default_factory=dict)
    """By budget or pool, leaving out any price that came from a hidden value."""

    def conclude(self, word: str, tone: Tone, reason: Span | None = None) -> None:
        self.outcomes, self.reason = [Outcome(Span(word, tone=tone))], reason
        self.details, self.checks, self.extra = [], [], []

    def lines(self, number: int) -> Iterator[Line]:
        outcomes = _joined([list(each.spans()) for each in self.outcomes], ", ")
        if self.kind == "heading":
            usage = [Span(f" {self.reason.text}")] if self.reason and self.reason.text else []
            yield (Span(self.title, bold=True), *usage)
        elif self.kind == "command":
            headline = [Span(f"{number}. {self.title}{': ' if outcomes else ''}"), *outcomes]
            yield (*bold(headline), *((Span(". "), self.reason) if self.reason else ()))
            if self.details:
                yield tuple(_sentences(self.details))
        elif outcomes or self.details:
            heading = [Span(f"{self.title}: ", bold=True)] if self.title else []
            causes = len(self.details) - self.sequels
            result = _joined([_sentences(self.details[:causes]), bold(outcomes)], ": ")
            told = _joined([result, _sentences(self.details[causes:])], ". ")
            yield (*heading, *told, *([] if _exclaims(told) else [Span(".")]))
        yield from self.extra


class Report:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.whispers: list[Line] = []

    def add(self, block: Block) -> Block:
        self.blocks.append(block)
        return block

    def note(self, text: str | Span, key: Hashable = None) -> None:
        self.add(Block(key=key, extra=[(Span(text) if isinstance(text, str) else text,)]))

    def whisper(self, lines: Iterable[Line]) -> None:
        """To the GMs, with nothing masked."""
        self.whispers += [
            tuple(Span(span.secret or span.text, span.bold, span.tone) for span in line)
            for line in lines
        ]

    def lines(self) -> list[Line]:
        latest = {block.key: block for block in self.blocks}
        blocks = [each for each in self.blocks if each.key is None or latest[each.key] is each]
        titles: defaultdict[Hashable, list[str]] = defaultdict(list)
        for block in blocks:
            titles[block.group].append(block.title)
        lines: list[Line] = []
        number = 0
        for block, following in zip_longest(blocks, blocks[1:]):
            if block.group is not None:
                if names := titles.pop(block.group, None):
                    lines += replace(block, title=listed(names)).lines(number)
            elif block.kind != "heading":
                number += block.kind == "command"
                lines += block.lines(number)
            elif following and following.kind == "command":
                number = 0
                lines += block.lines(number)
        return lines


def bold(spans: Iterable[Span]) -> list[Span]:
    return [Span(span.text, True, span.tone, span.secret) for span in spans]


def masked(public: str, full: str) -> Span:
    return Span(public, secret=None if public == full else full)


def _joined(groups: Iterable[list[Span]], separator: str) -> list[Span]:
    spans: list[Span] = []
    for group in filter(None, groups):
        spans += [Span(" " if _exclaims(spans) else separator), *group] if spans else group
    return spans


def _sentences(details: Iterable[Span]) -> list[Span]:
    return _joined([[_capitalised(each)] for each in details], ". ")


def _exclaims(spans: list[Span]) -> bool:
    """Such a sentence needs no more punctuation. A hidden number's `?` is not the end of one."""
    return bool(_EXCLAMATION.search(spans[-1].text))


def _capitalised(span: Span) -> Span:
    """Dice keep their small d, and sentences lose a full stop that the layout would repeat."""
    text = span.text.rstrip(".")
    if text[1:2].isalpha():
        text = text[0].upper() + text[1:]
    return span if text == span.text else replace(span, text=text)
