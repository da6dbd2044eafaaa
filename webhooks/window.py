"""Catching up on a thread that can be read only a page at a time, oldest post first.

The cursor holds a window: a mark for each recent post, by which the next read tells what is new,
changed or gone. Everything up to the post called the floor has left the window. Of those posts it
keeps only the ids, by which it tells one that a moderator has let in late.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from functools import cache, cached_property, partial
from hashlib import blake2b
from typing import Literal

from webhooks.connector import (
    AwaitingApprovalError,
    Cursor,
    Delivery,
    ForumError,
    Message,
    Reading,
    RefusedError,
)

WINDOW_POSTS = 30
PAST_POSTS = 300
NEW_POSTS_PER_READ = 40
MARKER_SEARCH_PAGES = 50
CLOCK_DRIFT = timedelta(minutes=15)

# Marks other than the digest of a delivered post.
_UNDELIVERED, _NOT_PLAY, _DELETED = "?", "-", "x"


@dataclass(frozen=True, slots=True)
class Source:
    """A post as its author typed it."""

    text: str
    created_at: datetime
    revised_at: datetime | None = None


@dataclass(frozen=True)
class Entry:
    """A post as a page of its thread lists it."""

    id: int
    """Grows with each post made on the forum, though a MyBB draft keeps its own when posted."""
    author: str
    author_name: str
    fingerprint: str
    """The post's words in any form that changes when they do, such as the rendered body."""
    fetch: Callable[[], Source | None]
    """Called only when needed. Gives None if this one post can't be read just now."""
    created_at: datetime | None = None
    """None where the page gives no exact time: it is then taken from the source."""
    state: Literal["shown", "hidden", "deleted"] = "shown"

    @cached_property
    def source(self) -> Source | None:
        return self.fetch()

    @cached_property
    def digest(self) -> str:
        return blake2b(self.fingerprint.encode(), digest_size=8).hexdigest()

    def predates(self, moment: datetime) -> bool:
        """Whether the post is known to be older, at the precision of the forum's clock."""
        created_at = self.created_at or (self.source.created_at if self.source else None)
        if created_at is None:
            return False
        return created_at < (moment if created_at.microsecond else moment.replace(microsecond=0))

    def delivery(self, kind: Literal["created", "edited"], thread: str) -> Delivery:
        assert self.source is not None
        return Delivery(
            kind=kind,
            thread=thread,
            post=str(self.id),
            author=self.author,
            author_name=self.author_name,
            text=self.source.text,
            created_at=self.source.created_at,
            revised_at=self.source.revised_at,
        )


@dataclass(frozen=True, slots=True)
class Page:
    entries: Sequence[Entry]
    last: int
    """The number of the thread's last page."""


class PagedReader(ABC):
    """The catching up that a `Reader` owes, for a forum that supplies pages and single posts."""

    @abstractmethod
    def bot_account(self) -> str: ...

    @abstractmethod
    def page(self, thread: str, number: int) -> Page:
        """Pages count from 1. Past the end, only `last` matters. Raises if it can't be read."""

    @abstractmethod
    def find(self, thread: str, post: str) -> Entry | None:
        """One post, or None where the forum says that it is not in the thread. Raises in doubt."""

    def visit(self, thread: str) -> Callable[[int], Page]:
        """Reads pages in one sitting. Override it where they can share a request."""
        return partial(self.page, thread)

    def search(self, thread: str, post: int) -> Entry | None:
        """`find`, by way of the thread's pages."""
        pages = _Pages(self.visit(thread))
        number = pages.last_starting_with(lambda entry: entry.id <= post, pages.read(1).last)
        onward = range(number, pages.read(number).last + 1)
        found = next((e for n in onward for e in pages.read(n).entries if e.id >= post), None)
        return found if found and found.id == post else None

    def catch_up(self, thread: str, cursor: Cursor | None, since: datetime) -> Reading:
        pages = _Pages(self.visit(thread))
        cursor = cursor or _first_cursor(pages, since)
        window = _Window(thread, cursor, since, self.bot_account())
        number = pages.last_starting_with(lambda entry: entry.id <= window.floor, cursor["page"])
        window.look_back(pages, number)
        while True:
            page = pages.read(number)
            window.compare(number, page)
            complete = number >= page.last
            if complete or window.new_posts >= NEW_POSTS_PER_READ:
                break
            number += 1
        # A post can also drop out of sight because the pages shifted between two requests.
        for post in window.missing(complete):
            if entry := self.find(thread, str(post)):
                window.note_unlisted(entry)
            else:
                window.note_deletion(post)
        return Reading(window.deliveries(), window.cursor(), complete, window.replies)

    def reread(self, thread: str, post: str) -> Delivery:
        entry = self.find(thread, post)
        if entry is None:
            # Every post looks gone to a bot that has been shut out of the thread.
            self.page(thread, 1)
        if entry is None or entry.state == "deleted":
            return deletion(thread, post)
        if entry.state == "hidden" or entry.source is None:
            raise ForumError(f"Post {post} is hidden from the bot.")
        return entry.delivery("edited", thread)

    def was_sent(self, message: Message) -> bool:
        """Searches the thread. A forum's private messages are its connector's to search."""
        assert message.thread is not None
        bot = self.bot_account()
        pages = _Pages(self.visit(message.thread))
        # Newest first, so that a deletion meanwhile can repeat a post but never hide one.
        for searched, number in enumerate(range(pages.read(1).last, 0, -1)):
            if searched == MARKER_SEARCH_PAGES:
                raise RefusedError("The thread has moved on too far to tell if this was posted.")
            entries = pages.read(number).entries
            if any(_bears(entry, message) for entry in reversed(entries) if entry.author == bot):
                return True
            if entries and entries[0].predates(message.created_at - CLOCK_DRIFT):
                break
        return False


class _Pages:
    """One visit to a thread, in which no page is requested twice."""

    def __init__(self, read: Callable[[int], Page]) -> None:
        self.read = cache(read)

    def last_starting_with(self, is_early: Callable[[Entry], bool], at_most: int) -> int:
        """The last page whose first post is early, or else page 1. It is usually `at_most`."""

        def starts_late(number: int) -> bool:
            shown = (entry for entry in self.read(number).entries if entry.state == "shown")
            first = next(shown, None)
            return first is None or not is_early(first)

        at_most = min(at_most, self.read(at_most).last)
        if at_most == 1 or not starts_late(at_most):
            return at_most
        return 1 + bisect_left(range(2, at_most), True, key=starts_late)


@dataclass
class _Past:
    """The posts that have left the window, whose pages are gone over in turn, one at each read."""

    horizon: int
    """Nothing up to this post is looked for: it is from before the link, or too far back."""
    settled: list[int] = field(default_factory=list)
    """The later posts that were delivered, or are not play."""
    next_page: int | None = None

    def turn_page(self, pages: _Pages, window_page: int) -> Sequence[Entry]:
        def is_earliest(number: int) -> bool:
            return number == 1 or any(e.id <= self.horizon for e in pages.read(number).entries[:1])

        if is_earliest(window_page):
            return []
        number = min(self.next_page or window_page, window_page - 1)
        self.next_page = None if is_earliest(number) else number - 1
        return pages.read(number).entries

    def lacks(self, entry: Entry) -> bool:
        return entry.state == "shown" and entry.id > self.horizon and entry.id not in self.settled

    def joined_by(self, posts: Iterable[int]) -> _Past:
        settled = sorted({*self.settled, *posts})
        horizon = max([self.horizon, *settled[:-PAST_POSTS]])
        return _Past(horizon, [post for post in settled if post > horizon], self.next_page)


class _Window:
    """One read's comparison of the thread with the marks that the last read left."""

    def __init__(self, thread: str, cursor: Cursor, since: datetime, bot: str) -> None:
        self.floor: int = cursor["floor"]
        self.replies: list[str] = []
        self._thread, self._since, self._bot = thread, since, bot
        self._before: dict[int, str] = dict(cursor["marks"])
        self._marks = dict(self._before)
        self._past = _Past(**cursor["past"])
        self._page_of: dict[int, int] = {}
        self._strays: set[int] = set()
        """Posts that stand later than their ids say, which the floor can't account for."""
        self._found: dict[int, Delivery] = {}

    @property
    def new_posts(self) -> int:
        return len(self._marks) - len(self._before)

    def look_back(self, pages: _Pages, window_page: int) -> None:
        for entry in filter(self._past.lacks, self._past.turn_page(pages, window_page)):
            self._note_reply(entry)
            self.note(entry)

    def compare(self, number: int, page: Page) -> None:
        for entry in page.entries:
            if entry.id < max(self._page_of, default=0) and entry.id not in self._page_of:
                self._strays.add(entry.id)
            self._page_of[entry.id] = number
            self._note_reply(entry)
            if entry.id > self.floor or entry.id in self._strays or self._past.lacks(entry):
                self.note(entry)

    def _note_reply(self, entry: Entry) -> None:
        if entry.author == self._bot and entry.state == "shown":
            self.replies.append(entry.fingerprint)

    def note(self, entry: Entry) -> None:
        mark = self._marks.setdefault(entry.id, _UNDELIVERED)
        if mark == _NOT_PLAY or entry.state == "hidden":
            return
        if entry.author == self._bot:
            self._marks[entry.id] = _NOT_PLAY
        elif entry.state == "shown":
            self._note_shown(entry, mark)
        # Where the page dates a deleted post, a webhook may have brought it in meanwhile.
        elif _is_delivered(mark) or (entry.created_at and not entry.predates(self._since)):
            self.note_deletion(entry.id)

    def _note_shown(self, entry: Entry, mark: str) -> None:
        if entry.digest == mark:
            return
        if entry.predates(self._since):
            self._marks[entry.id] = _NOT_PLAY
        elif entry.source:
            self._marks[entry.id] = entry.digest
            is_edit = _is_delivered(self._before.get(entry.id, _UNDELIVERED))
            self._found[entry.id] = entry.delivery("edited" if is_edit else "created", self._thread)

    def note_unlisted(self, entry: Entry) -> None:
        self.note(entry)
        # It is too old for the forum to list, and would cost a request at every read.
        if entry.state == "shown" and entry.id < min(self._page_of, default=0):
            self._marks[entry.id] = _NOT_PLAY

    def note_deletion(self, post: int) -> None:
        if self._marks[post] != _DELETED:
            self._marks[post] = _DELETED
            self._found[post] = deletion(self._thread, str(post))

    def missing(self, complete: bool) -> Iterator[int]:
        """The delivered posts that should have been on the pages read, and were not."""
        reached = max(self._page_of, default=0)
        for post, mark in self._before.items():
            if _is_delivered(mark) and post not in self._page_of and (complete or post < reached):
                yield post

    def deliveries(self) -> list[Delivery]:
        return [self._found[post] for post in sorted(self._found)]

    def cursor(self) -> Cursor:
        marks = sorted(self._marks.items())
        # Only what two reads have covered may leave, so a post that one of them missed is found.
        covered = max(self._before, default=0)
        leaving = {post for post, _ in marks[:-WINDOW_POSTS] if post <= covered} - self._strays
        floor = max({self.floor, *leaving})
        in_place = self._page_of.keys() - self._strays
        page = max((self._page_of[post] for post in in_place if post <= floor), default=1)
        staying = [[post, mark] for post, mark in marks if post not in leaving]
        settled = (post for post in leaving if self._marks[post] not in (_UNDELIVERED, _DELETED))
        past = asdict(self._past.joined_by(settled))
        return {"floor": floor, "page": page, "marks": staying, "past": past}


def _first_cursor(pages: _Pages, since: datetime) -> Cursor:
    number = pages.last_starting_with(lambda entry: entry.predates(since), pages.read(1).last)
    older = (entry.id for entry in reversed(pages.read(number).entries) if entry.predates(since))
    floor = next(older, 0)
    return {"floor": floor, "page": number, "marks": [], "past": asdict(_Past(floor))}


def _is_delivered(mark: str) -> bool:
    return mark not in (_UNDELIVERED, _NOT_PLAY, _DELETED)


def _bears(entry: Entry, message: Message) -> bool:
    found = message.marker in entry.fingerprint
    if found and entry.state == "hidden":
        raise AwaitingApprovalError
    return found


def deletion(thread: str, post: str, at: datetime | None = None) -> Delivery:
    return Delivery("deleted", thread, post, "", "", "", created_at=None, revised_at=at)
