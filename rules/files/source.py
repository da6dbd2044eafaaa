"""A YAML file's data, and the line that each part of it came from."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Self

import yaml

from rules.files.names import key
from rules.files.problems import FileError, InvalidError, KeyPath, Problem
from rules.files.syntax import CURLY_QUOTES, MAX_SIZE, QUOTE_IT, LineError, compose, line_of

type Data = dict[str, Data] | list[Data] | str | None

_EMPTY = frozenset({"", "~", "null", "Null", "NULL"})
_CURLY_QUOTED = re.compile("“([^“]*)”|‘([^‘]*)’|„([^„]*)[“”]")
_CURLY_QUOTE_LEFT_OPEN = re.compile("“[^”]*|‘[^’]*|„[^“”]*")


@dataclass(frozen=True, slots=True)
class _Place:
    line: int
    parts: dict[str | int, _Place] = field(default_factory=dict)

    def part(self, step: str | int) -> _Place | None:
        if step in self.parts:
            return self.parts[step]
        wanted = key(str(step))
        return next((part for name, part in self.parts.items() if key(str(name)) == wanted), None)


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    data: Any
    """Always `Data`: a scalar stays the text that was typed, so `no` and `010` survive."""
    _root: _Place

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        try:
            with Path(path).open(encoding="utf-8") as file:
                text = file.read(MAX_SIZE + 1)
        except OSError as error:
            raise FileError(f"{path}: The file can't be read: {error.strerror}.") from error
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise FileError(f"{path}:{line}: This isn't UTF-8. Save the file as UTF-8.") from error
        return cls.from_text(text, str(path))

    @classmethod
    def from_text(cls, text: str, name: str) -> Self:
        if len(text) > MAX_SIZE:
            raise FileError(f"{name}: The file is longer than {MAX_SIZE:,} characters.")
        try:
            node = compose(text)
            if node is None:
                return cls(name, None, _Place(1))
            root = _Place(line_of(node))
            return cls(name, _build(node, root), root)
        except LineError as error:
            raise FileError(f"{name}:{error.line}: {error}") from error

    def line(self, path: KeyPath) -> int:
        """The line of the value at `path`, or of its nearest ancestor that the file holds."""
        place = self._root
        for step in path:
            if (part := place.part(step)) is None:
                break
            place = part
        return place.line

    def explain(self, problems: Iterable[Problem]) -> FileError:
        found = dict.fromkeys((self.line(problem.path), problem.message) for problem in problems)
        in_order = sorted(found, key=lambda entry: entry[0])
        return FileError("\n".join(f"{self.name}:{line}: {message}" for line, message in in_order))

    @contextmanager
    def blame(self, *prefix: str | int) -> Iterator[None]:
        """Report an InvalidError about the data at `prefix` as a FileError."""
        try:
            yield
        except InvalidError as error:
            raise self.explain(
                Problem((*prefix, *problem.path), problem.message) for problem in error.problems
            ) from error


def _build(node: yaml.Node, place: _Place, *, inline: bool = False) -> Data:
    """The node's data. The lines of its parts are noted in `place`."""
    if isinstance(node, yaml.ScalarNode):
        return None if not node.style and node.value in _EMPTY else _text(node, inline=inline)
    if isinstance(node, yaml.MappingNode):
        return _mapping(node, place)
    items = []
    for index, item in enumerate(node.value):
        part = place.parts[index] = _Place(line_of(item))
        items.append(_build(item, part, inline=_is_inline(node)))
    return items


def _mapping(node: yaml.MappingNode, place: _Place) -> Data:
    data = {}
    for name, (label, value) in _entries(node).items():
        part = place.parts[name] = _Place(line_of(label))
        data[name] = _build(value, part, inline=_is_inline(node))
    return data


def _is_inline(node: yaml.Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _entries(node: yaml.Node) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    """A mapping's key and value nodes by name, with those that `<<` merges in."""
    if not isinstance(node, yaml.MappingNode):
        raise LineError(line_of(node), "<< can only merge in a set of keys, or a list of them.")
    merged: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    own: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    for label, value in node.value:
        if not isinstance(label, yaml.ScalarNode):
            raise LineError(line_of(label), f"Brackets here are read as a key. {QUOTE_IT}")
        name = _text(label, inline=False)
        if name == "<<" and not label.style:
            for base in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                for base_name, entry in _entries(base).items():
                    merged.setdefault(base_name, entry)
        elif name in own:
            first = line_of(own[name][0])
            raise LineError(line_of(label), f"{name} is given twice, here and on line {first}.")
        else:
            own[name] = label, value
    if merged:
        overridden = {key(name) for name in own}
        merged = {name: entry for name, entry in merged.items() if key(name) not in overridden}
    return merged | own


def _text(node: yaml.ScalarNode, *, inline: bool) -> str:
    text: str = node.value
    if node.style:
        return text
    if quoted := _CURLY_QUOTED.fullmatch(text):
        return "".join(quoted.groups(""))
    if _CURLY_QUOTE_LEFT_OPEN.fullmatch(text):
        raise LineError(line_of(node), CURLY_QUOTES)
    if inline and text.count("(") > text.count(")"):
        raise LineError(
            line_of(node), f"Inside [ ] or {{ }} a comma ends a value, even in ( ). {QUOTE_IT}"
        )
    return text
