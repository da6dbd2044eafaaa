"""Reading what a forum without an API answers: notices, forms, links and rendered posts."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

import requests
from selectolax.lexbor import LexborHTMLParser, LexborNode

from webhooks.window import Source

_LONGEST_NOTICE = 200


class WebPage:
    def __init__(self, response: requests.Response) -> None:
        self.response = response
        self.html = response.text
        self.tree = LexborHTMLParser(self.html)

    @property
    def destination(self) -> str:
        """Where the page sends the browser next, at once or after a thank-you."""
        refresh = self.attribute('meta[http-equiv="refresh" i]', "content")
        return self.response.headers.get("Location", refresh)

    @property
    def in_english(self) -> bool:
        return self.attribute("html", "lang").startswith("en")

    def has(self, selector: str) -> bool:
        return self.tree.css_first(selector) is not None

    def attribute(self, selector: str, name: str) -> str:
        return attribute(self.tree.css_first(selector), name)

    def text(self, selector: str) -> str:
        node = self.tree.css_first(selector)
        return node.text() if node else ""

    def notice(self, selectors: tuple[str, ...]) -> str:
        """The words in the first of these places to hold any, fit for one line of a report."""
        for selector in selectors:
            words = " ".join(node.text(separator=" ") for node in self.tree.css(selector)).split()
            if words:
                return " ".join(words).replace(" .", ".")[:_LONGEST_NOTICE]
        return ""

    def fields(self, form: str) -> dict[str, str]:
        """What the server filled in on a form. Empty if the form isn't there.

        Ticked boxes matter: a moderator's reply without them unpins and unlocks the thread.
        """
        filled = self.tree.css(f"{form} input[name]:is([type=hidden], [name=subject], [checked])")
        return {attribute(node, "name"): _value(node) for node in filled}

    def script_value(self, assignment: re.Pattern[str]) -> str | None:
        """Read from the head's scripts alone, where no member's words can imitate it."""
        found = assignment.search("\n".join(node.text() for node in self.tree.css("head script")))
        return found[1] if found else None

    def numbered(self, prefix: str) -> Iterator[tuple[int, LexborNode]]:
        """The elements whose id is the prefix and a number."""
        for node in self.tree.css(f'[id^="{prefix}"]'):
            number = attribute(node, "id").removeprefix(prefix)
            if number.isdecimal():
                yield int(number), node


def attribute(node: LexborNode | None, name: str) -> str:
    return (node.attributes.get(name) if node else None) or ""


def _value(field: LexborNode) -> str:
    return attribute(field, "value") or ("on" if "checked" in field.attributes else "")


def author(links: list[LexborNode], profile: re.Pattern[str]) -> tuple[str, str]:
    """The account and name in the first link to a profile. Guests have none, and share id 0."""
    for link in links:
        found = profile.search(attribute(link, "href"))
        if found and (name := link.text().strip()):
            return found[1], name
    return "0", "Guest"


def fingerprint(body: str | None) -> str:
    """A rendered post, less what changes by itself: the relative times in the headings of
    quotes, and attributes, which hold session ids."""
    tree = LexborHTMLParser(body or "")
    tree.strip_tags(["cite", "script"])
    for node in tree.css("*"):
        for name in node.attributes.keys() - {"class", "alt"}:
            del node.attrs[name]
    return tree.html or ""


def unquote(quotation: str, wrapper: re.Pattern[str]) -> Source | None:
    """A post's `text` and `time`, from the quotation that the forum offers to someone replying.

    The wrapper must span the whole quotation, so one typed inside the post is only text.
    """
    found = wrapper.fullmatch(quotation.rstrip())
    if found is None:
        return None
    return Source(found["text"].replace("\0", ""), datetime.fromtimestamp(int(found["time"]), UTC))
