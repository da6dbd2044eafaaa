"""The three GM commands that act on the queue and the ledger, and how they are typed."""

import re
from dataclasses import dataclass
from typing import Literal

from rules import fold
from service.referee.commands import shorten

type Later = Literal["ask", "undo", "keep"]
"""What becomes of the later rulings that depend on one that is undone."""


@dataclass(frozen=True, slots=True)
class Approve:
    item: int | Literal["all"] | None = None
    as_type: str | None = None
    later: Later = "ask"
    amended: str | None = None
    """New words for a held command, which only the console can give."""


@dataclass(frozen=True, slots=True)
class Reject:
    item: int | Literal["all"] | None = None
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Undo:
    ruling: int | None = None
    later: Later = "ask"


type Decision = Approve | Reject | Undo


class WordingError(ValueError):
    """A decision that can't be read. The message shows how to write it."""


_VERB = re.compile(r"\s*(approve|reject|undo)(?:e?s)?(?![^\W\d])[\s:]*(.*)", re.I | re.S)
_NUMBER = r"(?:(?:queue )?item |ruling )?#? ?(?P<number>\d{1,15})\b"
_LATER = r"(?P<later>only|all|(?:with|and) later)"
_APPROVE = re.compile(
    rf"(?:{_NUMBER}|(?P<all>all))?,? ?(?:as (?:an? )?(?P<type>.+?))??,? ?{_LATER}?"
)
_REJECT = re.compile(rf"(?:{_NUMBER}|(?P<all>all)(?=\s*(?:$|[:,.!–—-])))?[\s:,.!–—-]*", re.I)
_UNDO = re.compile(rf"(?:{_NUMBER},? ?{_LATER}?|that|(?:last|latest)(?: ruling| action)?)?")
_FORMS = {
    "approve": '"approve", "approve 3", "approve all" or "approve 3 as TYPE"',
    "reject": '"reject 3" and a reason, one item at a time',
    "undo": '"undo", "undo 3", "undo 3 all" or "undo 3 only"',
}


def is_decision(text: str) -> bool:
    return _VERB.match(text) is not None


def read_decision(text: str) -> Decision:
    """For a text that `is_decision`."""
    typed, rest = _VERB.findall(text)[0]
    verb = typed.lower()
    if verb == "reject" and (match := _REJECT.match(rest := " ".join(rest.split()))):
        reason = rest[match.end() :]
        if not re.fullmatch(r"(?:and|[\s#,&\d])*\d", reason):
            return Reject(_item(match), reason)
    elif verb == "approve" and (match := _APPROVE.fullmatch(fold(shorten(rest)))):
        return Approve(_item(match), match["type"], _later(match))
    elif verb == "undo" and (match := _UNDO.fullmatch(fold(shorten(rest)))):
        return Undo(_number(match), _later(match))
    raise WordingError(f'"{shorten(text)}" can\'t be read. Write {_FORMS[verb]}.')


def _number(match: re.Match[str]) -> int | None:
    return int(match["number"]) if match["number"] else None


def _item(match: re.Match[str]) -> int | Literal["all"] | None:
    return "all" if match["all"] else _number(match)


def _later(match: re.Match[str]) -> Later:
    if match["later"] is None:
        return "ask"
    return "keep" if match["later"] == "only" else "undo"
