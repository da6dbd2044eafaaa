"""Gathering what the referee has to say into one message for each thread."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate

from rules import footer
from rules.rulings import Change, Line, Ruling, Span
from service import links
from service.outbox import Draft
from service.referee.sitting import Sitting
from service.store.models.games import EntryRow, PostRow
from webhooks.markup import Document

LONGEST_RULING = 40_000
"""In characters. One that filled post after post would hold up every reply behind it."""


@dataclass(frozen=True, slots=True)
class _Link(Span):
    url: str = ""


def plain(text: str) -> Line:
    return (Span(text),)


def bold(text: str) -> Line:
    return (Span(text, bold=True),)


def refusal(subject: str, reason: str) -> list[Line]:
    """A reason may run to several lines."""
    first, *rest = reason.split("\n")
    verdict = Span("refused", bold=True, tone="bad")
    return [(Span(f"{subject}: ", bold=True), verdict, Span(f". {first}")), *map(plain, rest)]


def post_to(sitting: Sitting, thread: str, lines: Iterable[Line], in_reply_to: str | None) -> None:
    _send(sitting, lines, thread=thread, in_reply_to=in_reply_to)


def tell(sitting: Sitting, gms: Iterable[str], lines: Sequence[Line]) -> None:
    """By private message."""
    for gm in gms:
        _send(sitting, lines, recipient=gm)


def _public(span: Span) -> dict[str, object]:
    link = span.url if isinstance(span, _Link) else None
    return {"text": span.text, "bold": span.bold, "tone": span.tone, "link": link}


def _heading(sitting: Sitting, number: int) -> Line:
    heading = Span(f"Ruling {number}", tone="muted")
    if not sitting.public_address:
        return (heading,)
    key = links.key_for(sitting.setup.secret, sitting.game.id, number)
    url = f"{sitting.public_address}{links.PATH}/{key}"
    return heading, Span(" · ", tone="muted"), _Link("receipt and sheets", url=url)


def _abridged(lines: Sequence[Line]) -> Sequence[Line]:
    lengths = accumulate(sum(len(span.text) for span in line) for line in lines)
    shown = sum(length <= LONGEST_RULING for length in lengths)
    if shown == len(lines):
        return lines
    return [*lines[:shown], plain("This ruling is too long to post whole. The ledger has it all.")]


def _earlier_receipt(sitting: Sitting, post: PostRow) -> list[Line]:
    """For a reply that has no ruling of its own, such as the answer to an edit."""
    positions = [position for noted in post.commands for position in noted["entries"]]
    if not (sitting.public_address and positions):
        return []
    entry = sitting.rows.one(EntryRow, positions[0])
    return [_heading(sitting, entry.number)] if entry.number and entry.scene == post.scene else []


def _send(sitting: Sitting, lines: Iterable[Line], **address: str | None) -> None:
    public = [list(map(_public, line)) for line in lines]
    document = Document.model_validate({"lines": public, "labels": sitting.setup.labels})
    sitting.drafts.append(Draft(document, **address))


@dataclass(slots=True)
class _Section:
    lines: list[Line] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    ruled_at: datetime | None = None


class Reply:
    """The answer to one post or, with none, a notice."""

    def __init__(self, sitting: Sitting, post: PostRow | None = None) -> None:
        self._sitting = sitting
        self._post = post
        self._sections: dict[str, _Section] = defaultdict(_Section)

    def say(self, scene: str, *lines: Line) -> None:
        """Continues the paragraph."""
        self._sections[scene].lines += lines

    def begin(self, scene: str, *lines: Line) -> None:
        """Starts a paragraph."""
        self.say(scene, *([()] if self._sections[scene].lines else []), *lines)

    def report(self, scene: str, number: int, ruling: Ruling, at: datetime) -> None:
        self.begin(scene, _heading(self._sitting, number), *_abridged(ruling.lines))
        section = self._sections[scene]
        section.changes += ruling.changes
        section.ruled_at = at
        if ruling.whispers:
            heading = bold(f"{self._sitting.game.name}, ruling {number}, for the GM alone:")
            tell(self._sitting, self._sitting.setup.gms, [heading, *ruling.whispers])

    def send(self) -> None:
        sitting, post = self._sitting, self._post
        messages = {scene: self._finish(scene) for scene in self._sections}
        self._sections.clear()
        if post and messages and post.scene not in messages:
            elsewhere = ", ".join(sorted({str(sitting.thread_of(scene)) for scene in messages}))
            messages[post.scene] = [plain(f"Done. The ruling is in thread {elsewhere}.")]
        for scene, lines in messages.items():
            if post and scene == post.scene:
                post_to(sitting, post.thread, lines, post.remote_id if post.digest else None)
            elif thread := sitting.thread_of(scene):
                post_to(sitting, thread, lines, None)

    def _finish(self, scene: str) -> list[Line]:
        section = self._sections[scene]
        if section.ruled_at is None:
            post = self._post
            if post and post.scene == scene:
                return [*section.lines, *_earlier_receipt(self._sitting, post)]
            return section.lines
        table = self._sitting.table(scene, section.ruled_at)
        return [*section.lines, *footer(table, section.changes)]
