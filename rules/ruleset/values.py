"""The kinds of value that a ruleset's keys take."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar, cast

from pydantic import AfterValidator, BeforeValidator, PlainValidator, WithJsonSchema

from rules.files import key
from rules.formulas import Formula, FormulaError, parse

Item = TypeVar("Item")
Scalar: TypeAlias = str | float | bool

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_SHORT_UNITS = {unit[0]: seconds for unit, seconds in _SECONDS.items()}
_SHORT_TIME = re.compile(r"(\d+(?:\.\d+)?) ?([smhdw])\b")
_COUNTED = re.compile(rf"(.+) (post|round|turn|{'|'.join(_SECONDS)})s?")
_PER_PERIOD = re.compile(r"(.+) (?:per|an?|each) (post|fight|thread|day|week)")
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def formula(text: str) -> Formula:
    try:
        return parse(text)
    except FormulaError as error:
        raise ValueError(str(error)) from error


@dataclass(frozen=True, slots=True)
class Template:
    """Text with formulas in curly brackets."""

    parts: tuple[str | Formula, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        pieces = _PLACEHOLDER.split(text)
        if any("{" in piece or "}" in piece for piece in pieces[::2]):
            raise ValueError("A curly bracket here has no partner.")
        return cls(tuple(formula(each) if n % 2 else each for n, each in enumerate(pieces)))

    @property
    def formulas(self) -> list[Formula]:
        return [part for part in self.parts if not isinstance(part, str)]


@dataclass(frozen=True, slots=True)
class Duration:
    """`amount` is a count of posts, rounds or seconds, or for `weekday`, 0 for Monday."""

    unit: Literal["post", "round", "second", "fight", "next post", "midnight", "weekday"]
    amount: Formula
    text: str

    @classmethod
    def parse(cls, typed: str) -> Self:
        text = " ".join(typed.lower().split())
        moment = text.removeprefix("until ")
        if text in ("fight", "the fight", "this fight"):
            return cls("fight", parse("0"), "the fight")
        if moment in ("next post", "midnight"):
            return cls(cast("Literal['next post', 'midnight']", moment), parse("0"), text)
        if moment in WEEKDAYS:
            return cls("weekday", parse(str(WEEKDAYS.index(moment))), text)
        if text and not _SHORT_TIME.sub("", text).strip():
            terms = (f"{count} * {_SHORT_UNITS[unit]}" for count, unit in _SHORT_TIME.findall(text))
            return cls("second", formula(" + ".join(terms)), text)
        if not (counted := _COUNTED.fullmatch(text)):
            raise ValueError(
                f"{typed} is not a length of time. Write it like 2 posts, 3 rounds, 8 hours,"
                " 1h 30m, fight, until next post, until midnight or until Monday."
            )
        amount, unit = counted.groups()
        if unit in _SECONDS:
            return cls("second", formula(f"({amount}) * {_SECONDS[unit]}"), text)
        return cls("post" if unit == "post" else "round", formula(amount), text)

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

    @classmethod
    def parse(cls, typed: str) -> Self:
        if not (quota := _PER_PERIOD.fullmatch(" ".join(typed.lower().split()))):
            raise ValueError("Write a limit like 3 per fight, per post, thread, day or week.")
        return cls(formula(quota[1].removesuffix(" times")), quota[2])

    @property
    def formulas(self) -> list[Formula]:
        return [self.times]


@dataclass(frozen=True, slots=True)
class Loop:
    variable: str
    items: Formula

    @classmethod
    def parse(cls, typed: str) -> Self:
        if not (loop := re.fullmatch(r"\s*(\w+)\s+in\s+(.+)", typed, re.IGNORECASE | re.DOTALL)):
            raise ValueError("Write a loop like `for each: target in targets`.")
        return cls(loop[1].lower(), formula(loop[2]))

    @property
    def formulas(self) -> list[Formula]:
        return [self.items]


def _from_text(read: Callable[[str], object]) -> PlainValidator:
    def validate(value: object) -> object:
        if value is None:
            raise ValueError("This is empty.")
        if isinstance(value, dict | list):
            raise ValueError(
                "This should be one line of text. If it starts with a bracket or holds a colon,"
                " put it in quotes."
            )
        return read(str(value))

    return PlainValidator(validate, json_schema_input_type=Scalar)


def _one_or_more(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _by_key(entries: object) -> object:
    if not isinstance(entries, dict):
        return entries
    named: dict[str, object] = {}
    for name, entry in entries.items():
        if key(name) in named:
            raise ValueError(f"{name} is given twice.")
        named[key(name)] = entry
    return named


def short_for(field: str, long_form: Any) -> BeforeValidator:
    """Lets a lone value stand for a set of keys that holds only `field`."""
    return BeforeValidator(
        lambda value: value if value is None or isinstance(value, dict) else {field: value},
        json_schema_input_type=long_form | Scalar | None,
    )


Expression: TypeAlias = Annotated[Formula, _from_text(formula)]
Sentence: TypeAlias = Annotated[Template, _from_text(Template.parse)]
Lasting: TypeAlias = Annotated[Duration, _from_text(Duration.parse)]
Limit: TypeAlias = Annotated[Quota, _from_text(Quota.parse)]
Looping: TypeAlias = Annotated[Loop, _from_text(Loop.parse)]
Name: TypeAlias = Annotated[str, AfterValidator(key)]
Flag: TypeAlias = Annotated[bool, WithJsonSchema({"enum": [True, False, "yes", "no"]})]
Several: TypeAlias = Annotated[
    tuple[Item, ...], BeforeValidator(_one_or_more, json_schema_input_type=list[str] | str)
]
ByName: TypeAlias = Annotated[dict[str, Item], BeforeValidator(_by_key)]
