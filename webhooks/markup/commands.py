"""Finds the commands in a passage of an author's own text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from webhooks.markup.markdown import emphasis_as_tags
from webhooks.markup.syntax import (
    CODE_MARK,
    COMMAND_TAGS,
    SPACE,
    VALUE,
    Syntax,
    any_of,
    unquote,
)

type Kind = Literal["action", "roll", "sheet", "gm"]

_KINDS: dict[str, Kind] = {
    "action": "action",
    "roll": "roll",
    "dice": "roll",
    "sheet": "sheet",
    "gm": "gm",
}
_BULLET = re.compile(r"(?:[•·▪◦‣►→]|[-–—*+] |\d{1,2}[.)] ) ?")
_INVISIBLE = re.compile("[\x00-\x08\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_MENTION = re.compile(r"\[(?:(?:user|mention|member)\b[^\[\]]*+\]@|@([^\[\]]++)\])", re.IGNORECASE)
_BROKEN_CLOSER = re.compile(r" ?(?:[\[{(][/\\] ?[a-z]*+[\]})]?|/[a-z]++\])$", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"\w{3}[.!?…]++[\"”]? \S")
_NOTHING = re.compile(r"[\W\d]*+|\W*+(?:none|nothing|n/?a|unused|not used)\W*+", re.IGNORECASE)
_TALK_OF_TAGS = re.compile(r" (?:tags?|commands?|blocks?)\b", re.IGNORECASE)
_ASIDE = re.compile(r" \(\([^()]*+\)\)$")
_SUM_RUNS_ON = re.compile(r"\n(?=[-+])|(?<=[-+])\n")
_PHRASE_RUNS_ON = re.compile(r"\n(?=(?:with|using|at|on|vs|versus|against|else)\b)")
_NEXT_LINE = re.compile(r"\s*+([^\n]++)")


# In `[Action: Mira]attack Ogre[/action]`, but not in the label line `[Action: attack Ogre]`.
_COLON_FOR_EQUALS = r":(?=[^\[\]\n]++\][^\[\]\n]++\[/(?i:action)\])"


def _tag_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(
        rf"\[{SPACE}*+(?P<slash>[/\\]?+){SPACE}*+(?P<name>{any_of(names)}){SPACE}*+"
        rf"(?:(?:=|{_COLON_FOR_EQUALS})(?P<argument>{VALUE}))?\]"
    )


_TAG = {True: _tag_pattern(COMMAND_TAGS), False: _tag_pattern(("action", "sheet", "gm"))}


@dataclass(frozen=True, slots=True)
class FoundCommand:
    kind: Kind
    text: str
    argument: str | None = None
    label: str | None = field(default=None, compare=False)
    """What its line starts with, such as `Move`, which may have to serve as its verb."""


@dataclass(slots=True)
class Find:
    """A stretch of text that holds commands, or that was meant to."""

    start: int
    end: int
    commands: tuple[FoundCommand, ...] = ()
    problem: str | None = None


def excerpt(text: str) -> str:
    """Enough of a text for its author to find it."""
    text = " ".join(text.replace(CODE_MARK, "…").split())
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def _line_break(tag: re.Match[str]) -> str:
    return "\n• " if tag[0].lower() in ("[*]", "[li]") else "\n"


def _has_colon(text: str) -> bool:
    return ":" in text or "：" in text


def _kind(tag: re.Match[str]) -> Kind:
    return _KINDS[tag["name"].lower()]


class Finder:
    """Reads one passage. `text` is that passage with each layout tag turned into a line break."""

    def __init__(self, passage: str, syntax: Syntax, roll_tags: bool) -> None:
        self.text = syntax.line_break.sub(_line_break, passage)
        self._syntax = syntax
        self._tags = list(_TAG[roll_tags].finditer(self.text))

    def finds(self) -> Iterator[Find]:
        """In the order of the text, and never overlapping."""
        position = 0
        for tagged in self._tagged():
            labelled = list(self._labelled(position, tagged))
            yield from labelled
            # `Action: attack Ogre[/action]` is a label line, and its stray tag does no harm.
            if not labelled or labelled[-1].end <= tagged.start:
                yield tagged
            position = tagged.end
        yield from self._labelled(position, Find(len(self.text), len(self.text)))

    def _tagged(self) -> Iterator[Find]:
        tags, index, done = self._tags, 0, 0
        while index < len(tags):
            tag = tags[index]
            index += 1
            following = tags[index] if index < len(tags) else None
            if tag["slash"]:
                find = self._stray_closer(tag, done)
            elif following and self._closes(tag, following, index):
                index += 1
                find = self._read(tag, self.text[tag.end() : following.start()], following.end())
            else:
                find = self._unclosed(tag, following.start() if following else len(self.text))
            done = find.end
            yield find

    def _closes(self, opener: re.Match[str], tag: re.Match[str], index: int) -> bool:
        """Whether the next tag ends a command, even if it has the wrong name or no slash."""
        if tag["slash"] and tag["name"] == opener["name"]:
            return True
        one_line = self.text.find("\n", opener.end(), tag.start()) < 0
        alike = _kind(opener) == _kind(tag)
        if tag["slash"]:
            return alike or one_line
        limit = self._tags[index + 1].start() if index + 1 < len(self._tags) else len(self.text)
        ends_line = not self._clean(self.text[tag.end() : limit].partition("\n")[0])
        has_closer = limit < len(self.text) and self._tags[index + 1]["slash"]
        return alike and one_line and ends_line and not (has_closer or tag["argument"])

    def _stray_closer(self, tag: re.Match[str], done: int) -> Find:
        text = self._clean(self.text[done : tag.start()].rstrip().rpartition("\n")[2])
        name = tag["name"].lower()
        problem = f"{excerpt(text)} has a closing {name} tag but no opening one. Add it or fix it."
        return Find(tag.start(), tag.end(), problem=problem if text else None)

    def _unclosed(self, tag: re.Match[str], limit: int) -> Find:
        rest = self.text[tag.end() : limit]
        if _TALK_OF_TAGS.match(rest):
            return Find(tag.start(), tag.end())
        line, _, below = rest.partition("\n")
        if not self._clean(line) and "\n" not in below.strip():
            line, below = rest, ""
        text = _BROKEN_CLOSER.sub("", self._clean(line))
        end = tag.end() + len(line)
        before = self.text[max(0, tag.start() - 2) : tag.start()]
        mid_sentence = before[0].isalpha() and before[-1] == " " and not rest[:1].isalnum()
        runs_on = _kind(tag) == "sheet" and below.strip()
        if text and not (mid_sentence or runs_on or _SENTENCE_BREAK.search(text)):
            return self._read(tag, text, end)
        problem = (
            f"The {tag['name'].lower()} tag in {excerpt(tag[0] + rest)} is never closed, "
            "so it isn't clear where the command ends. Add the closing tag."
        )
        return Find(tag.start(), end, problem=problem)

    def _read(self, tag: re.Match[str], body: str, end: int) -> Find:
        kind = _kind(tag)
        argument = tag["argument"] and unquote(self._clean(tag["argument"].replace(CODE_MARK, "…")))
        texts, labels = [], {}
        for line in self._lines(body):
            text, label = self._without_prefix(line, kind) if line else ("", None)
            if text:
                texts.append(text)
                labels[text] = label
        if kind == "roll":
            texts = _join_sums(texts)
        if kind == "sheet" and (texts or argument):
            texts = ["\n".join(texts)]
        elif argument and kind == "roll" and not texts:
            texts, argument = [argument], ""
        elif argument and not texts:
            problem = f"{excerpt(tag[0])} is empty. The command goes between the two tags."
            return Find(tag.start(), end, problem=problem)
        commands = [FoundCommand(kind, text, argument or None, labels.get(text)) for text in texts]
        return _find(tag.start(), end, commands)

    def _lines(self, body: str) -> list[str]:
        if "\n" not in body:
            return [self._clean(body)]
        cleaned = "\n".join(filter(None, map(self._clean, body.split("\n"))))
        return _PHRASE_RUNS_ON.sub(" ", cleaned).split("\n")

    def _without_prefix(self, line: str, kind: Kind) -> tuple[str, str | None]:
        """The line's text, and its label."""
        if (
            kind == "action"
            and _has_colon(line)
            and (label := self._syntax.label.match("\n" + line))
        ):
            return _label_text(label, self._clean(line[label.end() - 1 :])), self._type(label)
        bullet = _BULLET.match(line)
        if not bullet or (kind == "roll" and line[0] in "-+"):
            return line, None
        return line[bullet.end() :], None

    def _type(self, label: re.Match[str]) -> str | None:
        """`Move` for `Move:` and `Move action:`, and None for `Action:`."""
        end = label.start("action") if label["action"] else label.end("name")
        name = label.string[label.start("name") : end]
        return name if name.isalpha() else self._clean(name) or None

    def _labelled(self, position: int, tagged: Find) -> Iterator[Find]:
        """The label lines between a position and the next tag."""
        while label := self._syntax.label.search(self.text, position, tagged.start):
            end = self.text.find("\n", label.end(), tagged.start)
            if end < 0:
                end = tagged.start
                if any(command.kind != "roll" for command in tagged.commands):
                    yield Find(label.start(), end)
                    return
            rest = self._clean(self.text[label.end() : end])
            texts = [_label_text(label, rest)]
            if label["action"] and not rest:
                texts, end = self._listed_below(end, tagged.start)
            position = end
            if texts and end == tagged.start < tagged.end and self._is_closer(tagged):
                end = tagged.end
            actor = self._actor(label["note"]) if label["note"] else None
            action_type = self._type(label)
            commands = [FoundCommand("action", each, actor, action_type) for each in texts if each]
            yield _find(label.start(), end, commands)

    def _is_closer(self, tagged: Find) -> bool:
        return self.text.startswith("[/", tagged.start)

    def _actor(self, note: str) -> str | None:
        """`Action (Ogre):` names a character; `Action (2 AP):` and `Action (standard):` don't."""
        name = self._clean(note)
        is_type = self._syntax.label_name.fullmatch(f"{name} action")
        return name if name[:1].isalpha() and not is_type else None

    def _listed_below(self, position: int, limit: int) -> tuple[list[str], int]:
        """Under a bare `Action:`, the items of a list, or else one short line."""
        texts: list[str] = []
        while line := _NEXT_LINE.match(self.text, position, limit):
            text = self._clean(line[1])
            if _has_colon(text) or line.end() == limit < len(self.text):
                break
            if bullet := _BULLET.match(text):
                texts.append(text[bullet.end() :])
            elif text:
                is_prose = len(text) > 80 or _SENTENCE_BREAK.search(text)
                if not (texts or is_prose or _NOTHING.fullmatch(text)):
                    return [text], line.end()
                break
            position = line.end()
        return texts, position

    def _clean(self, text: str) -> str:
        """One line as it reads: without formatting, invisible characters or spare space."""
        text = emphasis_as_tags(text)
        if "@" in text:
            text = _MENTION.sub(r"\1", text)
        if "[" in text:
            text = self._syntax.formatting.sub("", text)
        if not text.isprintable():
            text = _INVISIBLE.sub("", text)
        text = " ".join(text.split())
        return text if text.startswith("* ") and text[-1] != "*" else text.strip("*_ ")


def _label_text(label: re.Match[str], text: str) -> str:
    """What follows a label, without brackets around the line. `Move: none` says nothing."""
    lead = label["lead"]
    if text.endswith("))"):
        text = _ASIDE.sub("", text)
    if "|" in lead:  # A table's row, or a spoiler.
        text = text.strip("| ")
    if lead.endswith("["):
        text = text.removesuffix("]").rstrip()
    if (opened := lead.count("(") - lead.count(")")) > 0:
        text = text.removesuffix(")" * opened).rstrip()
    return "" if CODE_MARK not in text and _NOTHING.fullmatch(text) else text


def _join_sums(lines: list[str]) -> list[str]:
    """A sum may run over lines, unless every line starts with a dash, as in a list."""
    if len(lines) > 1 and all(line.startswith("- ") for line in lines):
        return [line.removeprefix("- ") for line in lines]
    return _SUM_RUNS_ON.sub(" ", "\n".join(lines)).splitlines()


def _find(start: int, end: int, commands: list[FoundCommand]) -> Find:
    for command in commands:
        if CODE_MARK in command.text:
            problem = f"{excerpt(command.text)} is partly code or a quote. Write it as plain text."
            return Find(start, end, problem=problem)
    return Find(start, end, tuple(commands))
