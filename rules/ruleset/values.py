"""The kinds of value that a ruleset's keys take."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    GetJsonSchemaHandler,
    PlainValidator,
    WithJsonSchema,
)
from pydantic_core import CoreSchema

from rules.files import key
from rules.formulas import Formula, FormulaError, parse

Item = TypeVar("Item")
Scalar = str | float | bool

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_MID_NAME = re.compile(r"[^\W\d] [^\W\d]{2}")
_CALLED_ON = re.compile(r"\b([^\W\d]\w*)\.(\w+)\(")
_PLAIN_WORDS = re.compile(r"[^\W\d]+(?: [^\W\d]+)+")


def formula(text: str, if_text: str = "") -> Formula:
    """`if_text` is the advice for what turns out to be plain words."""
    try:
        return parse(text)
    except FormulaError as error:
        if _PLAIN_WORDS.fullmatch(text):
            advice = f"{if_text or how_to_quote(text)} If it is one name, write {key(text)}."
            raise ValueError(f"{text} is not a formula. {advice}") from error
        if called := _CALLED_ON.search(text):
            owner, name = called.groups()
            advice = f"Name the character inside the brackets, like {name}({owner}, ...)."
            raise ValueError(f"{called[0]}...) can't be worked out. {advice}") from error
        split = error.position and _MID_NAME.match(text[max(0, error.position - 2) :])
        advice = " A name that has a space takes an underscore here." if split else ""
        raise ValueError(f"{error}{advice}") from error


def how_to_quote(text: str) -> str:
    """YAML takes off one pair of quotes, so a text that is a whole formula needs two."""
    return f"If it is just text, write \"'{text}'\", with both kinds of quotes."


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


def from_text(read: Callable[[str], object]) -> PlainValidator:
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


def one_or_more(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _words(value: object) -> list[Any]:
    """`fire, water` is a list even without its square brackets."""
    if isinstance(value, str) and "(" not in value:
        return [word.strip() for word in value.split(",") if word.strip()]
    return one_or_more(value)


class _OrJustOne:
    """Tells an editor that one item will do for a list."""

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        several = handler(schema)
        return {"anyOf": [several, several["items"]]}


def _name(typed: str) -> str:
    """As a `key`, but for what is in brackets, which may be a formula: `slots(level - 1)`."""
    if "(" not in typed:
        return key(typed)
    before, _, rest = typed.partition("(")
    inside, closing, after = rest.rpartition(")")
    return f"{key(before)}({inside.strip()}{closing}{key(after)}"


def _by_key(entries: object) -> object:
    if isinstance(entries, list) and entries and isinstance(entries[0], str):
        raise ValueError(f"These take no dashes or [ ]. Write each as a line, like {entries[0]}: …")
    if not isinstance(entries, dict):
        return entries
    named: dict[str, object] = {}
    for name, entry in entries.items():
        if _name(name) in named:
            raise ValueError(f"{name} is given twice.")
        named[_name(name)] = entry
    return named


def short_for(field: str, long_form: Any) -> BeforeValidator:
    """Lets a lone value stand for a set of keys that holds only `field`."""
    return BeforeValidator(
        lambda value: value if value is None or isinstance(value, dict) else {field: value},
        json_schema_input_type=long_form | Scalar | None,
    )


# Not `type` statements, each of which pydantic would give a definition of its own in the schema.
Expression = Annotated[Formula, from_text(formula)]
Sentence = Annotated[Template, from_text(Template.parse)]
Looping = Annotated[Loop, from_text(Loop.parse)]
Name = Annotated[str, AfterValidator(_name)]
Flag = Annotated[bool, WithJsonSchema({"enum": [True, False, "yes", "no"]})]
Several = Annotated[tuple[Item, ...], BeforeValidator(one_or_more), _OrJustOne()]
Words = Annotated[tuple[Item, ...], BeforeValidator(_words), _OrJustOne()]
ByName = Annotated[dict[str, Item], BeforeValidator(_by_key)]
