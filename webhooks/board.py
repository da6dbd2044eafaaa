"""Finding the way round a forum's threads by their addresses and page links."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from webhooks.connector import Connection, ForumError
from webhooks.member import Member
from webhooks.webpage import WebPage, attribute
from webhooks.window import Entry, Page


class Board(Member):
    """Relies on addresses rather than markup where it can, as themes leave those alone."""

    thread_address: ClassVar[re.Pattern[str]]
    post_address: ClassVar[re.Pattern[str]]
    later_page: ClassVar[re.Pattern[str]]
    """Finds the position in the address of any page but the first."""
    post_path: ClassVar[str]
    """Leads to a `{post}` without naming its thread."""
    members_link: ClassVar[str]
    """The class that the forum gives to every link that a member typed."""

    @abstractmethod
    def turn_to(self, thread: str, number: int) -> WebPage: ...

    @abstractmethod
    def entries(self, page: WebPage) -> Iterable[Entry]: ...

    def thread_shown(self, page: WebPage) -> str | None:
        found = self.thread_address.search(page.attribute("link[rel=canonical]", "href"))
        return found[1] if found else None

    def thread_id(self, address: str) -> str | None:
        """Asks the forum if the address names only a post."""
        path = self.client.path_of(address) or ""
        if found := self.thread_address.match(path):
            return found[1]
        if found := self.post_address.match(path):
            return self.thread_shown(self.open(self.post_path.format(post=found[1])))
        return None

    def page(self, thread: str, number: int) -> Page:
        page = self.turn_to(thread, number)
        entries = self.posts_on(page, thread)
        # A page links to its neighbours and to both ends, but never to itself.
        linked = self.page_links(page, thread)
        last = max(linked, default=1)
        if 1 in linked and last < number:
            last += 1
        return Page(entries if number <= last else [], last)

    def posts_on(self, page: WebPage, thread: str) -> list[Entry]:
        entries = list(self.entries(page))
        if not entries:
            raise ForumError(self.explain(f"The forum shows no posts in thread {thread}.", page))
        if self.thread_shown(page) not in (thread, None):
            raise ForumError(f"Thread {thread} now leads to another. Link that one instead.")
        return entries

    def page_links(self, page: WebPage, thread: str) -> dict[int, int]:
        """The thread's pages that this one links to, each with the position in its address."""
        positions = {}
        for link in page.tree.css(f'a[href]:not([href*="#"]):not([class*={self.members_link}])'):
            label, address = link.text().strip(), attribute(link, "href")
            found = label.isdecimal() and self.thread_address.search(address)
            later = self.later_page.search(address)
            # A title such as 1984 links to the thread too, but to its first page.
            if found and found[1] == thread and (later or label == "1"):
                positions[int(label)] = int(later[1]) if later else 0
        return positions


class OffsetBoard(Board):
    """A forum whose addresses count posts, not pages."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._page_size = 1  # The first link to a later page corrects this.

    @abstractmethod
    def skip_to(self, thread: str, offset: int) -> WebPage: ...

    def turn_to(self, thread: str, number: int) -> WebPage:
        offset = (number - 1) * self._page_size
        page = self.skip_to(thread, offset)
        for label, skipped in self.page_links(page, thread).items():
            if label > 1:
                self._page_size = skipped // (label - 1)
        corrected = (number - 1) * self._page_size
        return page if corrected == offset else self.skip_to(thread, corrected)


def pick(entries: Iterable[Entry], post: str) -> Entry | None:
    return next((entry for entry in entries if str(entry.id) == post), None)
