"""Matching what people type with the names of characters and things."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Letters that carry their accent inside them, and marks that differ from keyboard to keyboard.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "_": " "}
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("'\"`´‘’‚‛ʼ′“”„‟«»‹›")
)
_JOINING_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=\w)")
_SMALL_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_SMALL_NUMBERS.split(), 1)}
CLOSING_PUNCTUATION = " .,;:!?…。"


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Without case, accents, quotes, odd spaces, a leading "the" or closing punctuation."""
    text = text.casefold().translate(_PLAIN)
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
        text = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    words = _JOINING_HYPHEN.sub(" ", text).split()
    return " ".join(words).removeprefix("the ").rstrip(CLOSING_PUNCTUATION)


def fitting[Named](part: str, names: Iterable[tuple[str, Named]]) -> list[Named]:
    """Those whose folded name holds the part as whole words, or else as the start of a word."""
    start = f" {part}"
    begun = [(name, each) for name, each in names if part and start in f" {name}"]
    whole = [each for name, each in begun if f"{start} " in f" {name} "]
    return whole or [each for _, each in begun if len(part) >= 3]


def listed(names: Iterable[str], last: str = "and") -> str:
    *others, final = [*names] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'' if amount == 1 else 's'}"


def spoken(name: str) -> str:
    return name.replace("_", " ")
