"""How long something lasts, and how often it may be used."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from rules.files import key
from rules.formulas import Formula, parse
from rules.names import listed
from rules.ruleset.values import formula, from_text

type Unit = Literal[
    "post", "round", "second", "fight", "thread", "next post", "midnight", "weekday"
]

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPANS: dict[str, Unit] = {
    **dict.fromkeys(("fight", "battle", "combat", "encounter"), "fight"),
    **dict.fromkeys(("thread", "scene", "topic"), "thread"),
}
# Lengths that have no number, each with its unit and amount.
_MOMENTS: dict[str, tuple[Unit, int]] = {
    **{
        phrase.format(word): (unit, 0)
        for word, unit in _SPANS.items()
        for phrase in ("{}", "end of {}", "rest of {}", "{} ends")
    },
    **dict.fromkeys(("next post", "next turn", "start of next turn"), ("next post", 0)),
    "end of next post": ("post", 1),
    "end of next turn": ("round", 1),
    "midnight": ("midnight", 0),
    **{day: ("weekday", number) for number, day in enumerate(_WEEKDAYS)},
}
_FILLER = re.compile(r"\b(?:until|the|this|my|its|their|your) ")
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_BY_INITIAL = {unit[0]: seconds for unit, seconds in _SECONDS.items()}
_TIME_TERM = re.compile(
    rf"(\d{{1,15}}(?:\.\d+)?) ?((?:{'|'.join(_SECONDS)}|min|hr)s?|[smhdw])(?![a-z]|(?<=d)\d)"
)
_SPELT_OUT = {**_SECONDS, "month": 30 * _SECONDS["day"]}
_COUNTED = re.compile(rf"(.+) (post|round|turn|{'|'.join(_SPELT_OUT)})s?")

COOLDOWNS = "cooldowns"
PERIODS = ("post", "turn", "round", "fight", "thread", "day", "week", "month")
_PER_PERIOD = re.compile(r"(.+?)(?: times?| uses?)?(?: (?:per|an?|each) | ?/ ?)([^\W\d][\w -]*)")
HOW_OFTEN = f"It may be per {listed(PERIODS, 'or')}, or per anything that a `reset` step names."
_TIMES = {"once": "1", "twice": "2"}
_LONGEST_TEXT = 2100


@dataclass(frozen=True, slots=True)
class Duration:
    """`amount` is a count of posts, rounds or seconds, or for `weekday`, 0 for Monday."""

    unit: Unit
    amount: Formula
    text: str

    @classmethod
    def parse(cls, typed: str) -> Self:
        text = _plain(typed)
        if moment := _MOMENTS.get(_FILLER.sub("", text)):
            unit, number = moment
            return cls(unit, parse(str(number)), f"the {unit}" if unit in _SPANS else text)
        if text and not _TIME_TERM.sub("", text).strip():
            terms = (f"{n} * {_BY_INITIAL[word[0]]}" for n, word in _TIME_TERM.findall(text))
            return cls("second", formula(" + ".join(terms)), text)
        if text.startswith("until ") or not (counted := _COUNTED.fullmatch(text)):
            raise ValueError(
                f"{typed} is not a length of time. Write it like 2 posts, 3 rounds, 8 hours,"
                " 1h 30m, fight, thread, until next post, until midnight or until Monday."
                " A formula needs its unit after it too: level * 2 days."
            )
        amount, word = formula(counted[1]), counted[2]
        if word in _SPELT_OUT:
            return cls("second", formula(f"({amount.text}) * {_SPELT_OUT[word]}"), text)
        return cls("post" if word == "post" else "round", amount, text)

    @property
    def in_real_time(self) -> bool:
        return self.unit in ("second", "midnight", "weekday")

    @property
    def formulas(self) -> list[Formula]:
        return [self.amount]


@dataclass(frozen=True, slots=True)
class Quota:
    times: Formula
    period: str
    """One of `PERIODS`, or the ruleset's own, which lasts until a `reset` step names it."""

    @classmethod
    def parse(cls, typed: str) -> Self:
        if not (quota := _PER_PERIOD.fullmatch(_plain(typed))):
            raise ValueError(f"Write a limit like 3 per fight. {HOW_OFTEN}")
        return cls(formula(_TIMES.get(quota[1], quota[1])), period_named(quota[2]))

    @property
    def formulas(self) -> list[Formula]:
        return [self.times]


def period_named(typed: str) -> str:
    return _SPANS.get(key(typed), key(typed))


def _plain(typed: str) -> str:
    if len(typed) > _LONGEST_TEXT:
        raise ValueError(f"This is longer than {_LONGEST_TEXT:,} characters.")
    return " ".join(typed.lower().split())


Lasting = Annotated[Duration, from_text(Duration.parse)]
Limit = Annotated[Quota, from_text(Quota.parse)]
