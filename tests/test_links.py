"""Every relative link in the manual leads to a file, and to a heading that the file has."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each that is relative."""
    for span in (span for block in tokens(page) for span in block.children or ()):
        if address := span.attrGet("href") or span.attrGet("src"):
            url = urlsplit(address)
            if not url.scheme:
                target = page.parent / unquote(url.path) if url.path else page
                yield target.resolve(), url.fragment


def anchors(page):
    """As GitHub makes them."""
    blocks = tokens(page)
    titles = (blocks[n + 1].content for n, each in enumerate(blocks) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    broken = [
        (target, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert set(ROOT.glob("docs/**/*.md")) <= linked
