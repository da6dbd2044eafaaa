"""Telling new posts from the old one that MyBB merged them into.

A GM who opens a thread, links it and posts again within the hour has that second post added to the
first. What stood there at the first read is never play, and what is added below it is.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from webhooks.window import Entry, Page, PagedReader, Source

_SEPARATOR = "\n[hr]\n"
# An hour by default, but boards can lengthen it.
_MERGES_FOR = timedelta(days=1)


class Seam(NamedTuple):
    """The thread's last post from before it was linked, as first read."""

    post: int
    parts: int
    digest: str


def find_seam(forum: PagedReader, thread: str, since: datetime) -> Seam | None:
    entries = forum.page(thread, forum.page(thread, 1).last).entries
    last = next((entry for entry in reversed(entries) if entry.state == "shown"), None)
    if last and last.source and last.predates(since) and not last.predates(since - _MERGES_FOR):
        return Seam(last.id, len(_parts(last.source)), last.digest)
    return None


@dataclass
class BelowSeam(PagedReader):
    """The forum, with only what was added to the old post standing in that post's place."""

    forum: PagedReader
    seam: Seam
    since: datetime

    def bot_account(self) -> str:
        return self.forum.bot_account()

    def page(self, thread: str, number: int) -> Page:
        page = self.forum.page(thread, number)
        return Page([self._trimmed(entry) for entry in page.entries], page.last)

    def find(self, thread: str, post: str) -> Entry | None:
        entry = self.forum.find(thread, post)
        return entry and self._trimmed(entry)

    def _trimmed(self, entry: Entry) -> Entry:
        if entry.id != self.seam.post:
            return entry
        return replace(entry, fetch=partial(self._additions, entry))

    def _additions(self, entry: Entry) -> Source | None:
        if entry.digest == self.seam.digest or entry.source is None:
            return None
        added = _parts(entry.source)[self.seam.parts :]
        return Source(_SEPARATOR.join(added), self.since) if added else None


def _parts(source: Source) -> list[str]:
    return source.text.replace("\r\n", "\n").split(_SEPARATOR)
