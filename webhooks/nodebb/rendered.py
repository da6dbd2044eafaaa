"""Undoing the mentions plugin's rendering of a post.

When a post names a member, as every quote does, the plugin turns it into HTML before its webhook
leaves. The next read brings the text as typed, which then holds the same commands.
"""

import re

from selectolax.lexbor import LexborHTMLParser

_RENDERED = re.compile(r"<(?:p|blockquote|h\d|[ou]l|pre|table|div|hr)\b.*>\s*", re.S)
_MARKS = {
    "blockquote, pre": "\n\n> …\n\n",
    "code": "`…`",
    "s, del": "~~…~~",
    "img": "{alt}",
    "em": "*{text}*",
    "li": "- {text}",
    "p": "{text}\n",
}


def as_markdown(content: str) -> str:
    """The author's own words, with a mark in place of whatever never acts."""
    if not _RENDERED.fullmatch(content):
        return content
    tree = LexborHTMLParser(content)
    for selector, mark in _MARKS.items():
        for node in reversed(tree.css(selector)):
            text = node.text().strip("\n")
            node.replace_with(mark.format(text=text, alt=node.attributes.get("alt") or ""))
    return tree.text().strip()
