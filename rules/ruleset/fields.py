"""The fields of a sheet, a scene or a catalog entry, and what may be written in them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.files import key, suggest
from rules.files.problems import KeyPath
from rules.formulas import Formula
from rules.names import fold, listed
from rules.ruleset.values import formula

FieldType = Literal[
    "number", "dice", "text", "list", "yes/no", "character", "entry", "entries", "sheet", "steps"
]
type Role = Literal["stat", "formula", "house rule", "pool"]

AS_TEXT = "To hold words, a field needs `type: text`."
FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_WHOLE_NUMBER = re.compile(r"[+-]?(\d{1,3}(,\d{3}){1,4}|\d{1,15})")
_FIGURE = re.compile(r"(.+?):? ([+-]?\d{1,16})")


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    type: FieldType = "number"
    role: Role = "stat"
    default: Any = None
    """As a record would hold it. A number that is not whole, or any formula, is text."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each word that is allowed, by every folded spelling of it."""
    required: bool = False
    minimum: int | Formula | None = None
    maximum: int | Formula | None = None
    """Nothing may be outside a number. A formula moves, so it binds only steps and sheet posts."""
    parameters: tuple[str, ...] = ()
    about: str = ""
    shown: bool = False
    """Whether a reply tells of each change that a step makes to it."""
    path: KeyPath = ()
    """Where the default was written."""
    each: Field | None = None
    """For a stat with a figure for each name, one figure. A record lists them as `Mira 2`."""

    @property
    def is_called(self) -> bool:
        """Whether formulas use it with brackets."""
        return bool(self.parameters or self.each)

    @property
    def moving_bounds(self) -> dict[str, Formula]:
        bounds = {"min": self.minimum, "max": self.maximum}
        return {word: each for word, each in bounds.items() if isinstance(each, Formula)}

    def accept(self, typed: object) -> Any:
        """The value as a record holds it. Raises ValueError with the reason if it doesn't fit."""
        if typed is None or self.type in ("sheet", "steps"):
            return typed
        if self.each and isinstance(typed, dict):
            typed = [f"{name} {number}" for name, number in typed.items()]
        if self.type in ("list", "entries"):
            items = typed if isinstance(typed, list | tuple) else str(typed).split(",")
            words = [self._word(item) for item in items if item and str(item).strip()]
            return self._one_for_each_name(words) if self.each else words
        if self.type == "yes/no":
            return self._flag(typed)
        if self.type in ("number", "dice"):
            return self._number(self._text(typed))
        return self._word(typed)

    def split_figure(self, text: str) -> tuple[str, int]:
        if not (parts := _FIGURE.fullmatch(text)):
            raise ValueError(f"{self.label} takes names, each with a whole number, like Mira 2.")
        return parts[1], int(parts[2])

    def renamed(self, figures: list[str], old: str, new: str) -> list[str]:
        """The old name's figure, if there is one, takes the place of any under the new name."""
        by_name = {fold(self.split_figure(each)[0]): each for each in figures}
        if moved := by_name.pop(fold(old), None):
            by_name[fold(new)] = f"{new} {self.split_figure(moved)[1]}"
        return list(by_name.values())

    def _one_for_each_name(self, figures: list[str]) -> list[str]:
        seen = set()
        for name, _ in map(self.split_figure, figures):
            if fold(name) in seen:
                raise ValueError(f"{self.label} has two figures for {name}. Give one.")
            seen.add(fold(name))
        return figures

    def _text(self, typed: object) -> str:
        if isinstance(typed, dict | list):
            raise ValueError(f"{self.label} takes one value, not several.")
        return " ".join(str(typed).split())

    def _flag(self, typed: object) -> bool:
        if (flag := FLAGS.get(fold(self._text(typed)))) is None:
            raise ValueError(f"{self.label} should be yes or no, not {typed}.")
        return flag

    def _number(self, text: str) -> int | str:
        if not _WHOLE_NUMBER.fullmatch(text):
            return formula(text, if_text=AS_TEXT).text
        number = int(text.replace(",", ""))
        if isinstance(self.minimum, int) and number < self.minimum:
            raise ValueError(f"{self.label} can't be under {self.minimum}.")
        if isinstance(self.maximum, int) and number > self.maximum:
            raise ValueError(f"{self.label} can't be over {self.maximum}.")
        return number

    def _word(self, typed: object) -> str:
        text = self._text(typed)
        if self.each:
            name, number = self.split_figure(text)
            return f"{name} {self.each.accept(number)}"
        if not self.choices:
            return text
        if fold(text) not in self.choices:
            words = dict.fromkeys(self.choices.values())
            hint = suggest(text, words) or f" It may be {listed(words, 'or')}."
            raise ValueError(f"{self.label} can't be {text}.{hint}")
        return self.choices[fold(text)]


def spellings(words: Iterable[str]) -> dict[str, str]:
    """`medium/middle` is one word with two spellings."""
    return {fold(spelling): word.split("/")[0] for word in words for spelling in word.split("/")}


def find_field(fields: Mapping[str, Field], typed: str) -> Field | None:
    """By its name, or by its label."""
    if found := fields.get(key(typed)):
        return found
    label = fold(typed)
    return next((each for each in fields.values() if fold(each.label) == label), None)
