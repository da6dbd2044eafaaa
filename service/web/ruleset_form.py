"""The part of a form where a GM picks, pastes or uploads a ruleset."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from flask import request

from rules import BUILT_IN, Ruleset, load_ruleset
from rules.files import FileError
from service.games.rulesets import Choice
from service.web.forms import uploaded_text

OWN = "own"
_NAME = "ruleset"
_MISTAKE = re.compile(rf"{_NAME}:(?:(\d+):)? (.*)")


@dataclass(frozen=True, slots=True)
class Mistake:
    message: str
    line: int | None = None
    written: str = ""


@dataclass(slots=True)
class RulesetForm:
    picked: str | None = None
    text: str = ""
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def built_in(self) -> dict[str, Ruleset]:
        return {name: load_ruleset(name, None) for name in BUILT_IN}

    def read(self) -> Choice | None:
        """None if there are mistakes. An upload takes the text's place, to be mended there."""
        self.picked, self.text = request.form.get("ruleset"), request.form.get("ruleset_text", "")
        if self.picked in BUILT_IN:
            return Choice.built_in(self.picked)
        try:
            if upload := uploaded_text("ruleset_file"):
                self.text, _ = upload
            self.text = re.sub("\r\n?", "\n", self.text)
            if not self.text.strip():
                raise FileError("Pick a ruleset, or paste or upload your own.")
            return Choice.written(self.text, _NAME)
        except FileError as error:
            self.mistakes = list(self._located(error))
            return None

    def _located(self, error: FileError) -> Iterator[Mistake]:
        lines = dict(enumerate(self.text.split("\n"), 1))
        for report in str(error).splitlines():
            number, message = found.groups() if (found := _MISTAKE.match(report)) else (0, report)
            line = int(number) if number else None
            yield Mistake(message, line, lines.get(line or 0, "").strip())
