"""YAML text to a tree of nodes, within limits, with its syntax errors put in plain words."""

import re
from dataclasses import dataclass

import yaml
from yaml.reader import Reader

MAX_DEPTH = 60
MAX_SIZE = 5_000_000
# What a value counts towards MAX_SIZE besides its text, so that aliases can't multiply tiny ones.
_VALUE_SIZE = 10

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_LINE_ENDS = re.compile("\r\n?|[\x85\u2028\u2029]")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")

QUOTE_IT = 'Put the whole value in straight quotes, "like this".'
CURLY_QUOTES = f"Curly quotes don't hold a value together. {QUOTE_IT}"
_TOO_DEEP = f"This is nested more than {MAX_DEPTH} levels deep."

_VALUE_START = r"^ *(?:- +)*(?:[^:\[{\"']+: +|- +)"
_CAUSES = [
    (re.compile(pattern), message)
    for pattern, message in [
        (r"^ *\t|^ *-\t", "This line is indented with a tab. Use spaces instead."),
        (r"^ *```", "Take out the ``` lines that came with the pasted text."),
        (r"(?:^|[:,\[{-]) {0,9}[“‘„]", CURLY_QUOTES),
        (
            _VALUE_START + r"(?:\[[^\[\]]*\]|\{[^{}]*\}) *[^\s#,]|: (?:\[\w+\]\w|\{\w+\} \w)",
            f"A value that starts with a bracket is read as a list or a set of keys. {QUOTE_IT}",
        ),
        (
            _VALUE_START + r"(?:'[^']*'|\"[^\"\\]*\") *[^\s#,']",
            "This value goes on after its closing quote. "
            "Put the whole of it in the other kind of straight quotes.",
        ),
        (
            _VALUE_START + r"(?:[@`%]|\*\S*\*|[>|][-+]? *[^\s#+-])",
            f"This value starts with a sign that has a meaning in YAML. {QUOTE_IT}",
        ),
        (
            r"^ *(?:- +)*[^:\[{\"'#]+: +[^\s\[{\"'#&][^#:]*:(?: |$)",
            f"A colon inside a value is read as the start of another key. {QUOTE_IT}",
        ),
        (r"^ *(?:- +)*\w[\w ]*:[^\s/:][^:]*$", "Put a space after the colon."),
    ]
]
_LONGEST_LINE_EXAMINED = 500
_CAUSES_BY_CONTEXT = {
    "quoted scalar": "A quote that opens here is never closed.",
    "flow sequence": "A list in [ ] that starts here lacks a comma, a quote or its closing ].",
    "flow mapping": "The keys in { } that start here lack a comma, a quote or their closing }.",
    "simple key": "This line needs a colon and a space after its key.",
}


class LineError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def line_of(part: yaml.Node | yaml.Event) -> int:
    return part.start_mark.line + 1 if part.start_mark else 1


def compose(text: str) -> yaml.Node | None:
    """The root of the text's one document, or None if it has none."""
    text = _ODD_SPACES.sub(" ", _LINE_ENDS.sub("\n", text.removeprefix("\ufeff")))
    if unprintable := Reader.NON_PRINTABLE.search(text):
        raise LineError(
            text.count("\n", 0, unprintable.start()) + 1,
            f"This line holds a control character (U+{ord(unprintable[0]):04X}). "
            "Remove it, and save the file as UTF-8.",
        )
    try:
        _check_limits(text)
        root: yaml.Node | None = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        raise _diagnose(error, text.split("\n")) from error
    return root


@dataclass(slots=True)
class _Extent:
    """How big a value is once its aliases are written out."""

    anchor: str | None = None
    size: int = _VALUE_SIZE
    depth: int = 0


def _check_limits(text: str) -> None:
    """Measure the stream of events, because the composer recurses without a limit."""
    unfinished = [_Extent()]
    anchored: dict[str | None, _Extent] = {}
    for event in yaml.parse(text, _LOADER):
        if getattr(event, "tag", None) not in (None, "tag:yaml.org,2002:str"):
            raise LineError(line_of(event), f"A value can't start with ! as it stands. {QUOTE_IT}")
        if isinstance(event, yaml.CollectionStartEvent):
            unfinished.append(_Extent(event.anchor))
        elif finished := _finished_by(event, unfinished, anchored):
            anchored[finished.anchor] = finished
            unfinished[-1].size += finished.size
            unfinished[-1].depth = max(unfinished[-1].depth, finished.depth + 1)
        if len(unfinished) + unfinished[-1].depth > MAX_DEPTH:
            raise LineError(line_of(event), _TOO_DEEP)
        if unfinished[-1].size > MAX_SIZE:
            raise LineError(
                line_of(event),
                "The file holds too many values, counting those that aliases repeat.",
            )


def _finished_by(
    event: yaml.Event, unfinished: list[_Extent], anchored: dict[str | None, _Extent]
) -> _Extent | None:
    if isinstance(event, yaml.ScalarEvent):
        return _Extent(event.anchor, _VALUE_SIZE + len(event.value))
    if isinstance(event, yaml.CollectionEndEvent):
        return unfinished.pop()
    if not isinstance(event, yaml.AliasEvent):
        return None
    if event.anchor in anchored:
        return anchored[event.anchor]
    if any(extent.anchor == event.anchor for extent in unfinished):
        raise LineError(line_of(event), f"The alias *{event.anchor} is inside what it repeats.")
    raise LineError(
        line_of(event),
        f"*{event.anchor} repeats a value marked &{event.anchor}, and there is none above. "
        "If it is text, put the whole value in straight quotes.",
    )


def _diagnose(error: yaml.MarkedYAMLError, lines: list[str]) -> LineError:
    """YAML says what it expected. A writer needs to know what they typed wrong."""
    context = error.context or ""
    noticed = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    began = min(error.context_mark.line if error.context_mark else noticed, noticed)
    if "nesting depth" in (error.problem or ""):
        return LineError(noticed + 1, _TOO_DEEP)
    if "single document" in context:
        return LineError(noticed + 1, "A second document starts here. A file holds only one.")
    if "duplicate anchor" in context:
        return LineError(noticed + 1, "This &name already marks a value above. Choose another.")
    unfinished = next((cause for part, cause in _CAUSES_BY_CONTEXT.items() if part in context), "")
    suspect = began if unfinished else noticed
    for pattern, cause in _CAUSES:
        if pattern.search(lines[suspect][:_LONGEST_LINE_EXAMINED]):
            return LineError(suspect + 1, cause)
    if "escape" in (error.problem or ""):
        return LineError(noticed + 1, "Inside double quotes, write a backslash twice.")
    return LineError(
        suspect + 1,
        unfinished
        or "This line doesn't fit with the one above. Check that it is indented like its "
        "neighbours, and that each key has a colon and a space after it.",
    )
