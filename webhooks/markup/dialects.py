"""What each forum renders, as data that an operator can adjust."""

import html
import re
from collections.abc import Mapping
from difflib import get_close_matches
from importlib.resources import files
from typing import Annotated, Any, Literal

import yaml
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationError


def _holding(*fields: str) -> AfterValidator:
    def check(template: str) -> str:
        if sorted(re.findall(r"\{\w*\}|[{}]", template)) != sorted(fields):
            raise ValueError(f"it must hold {' and '.join(fields)} once, and no other braces")
        return template

    return AfterValidator(check)


def _check_pattern(pattern: str) -> str:
    try:
        compiled = re.compile(f"(?:{pattern})")
    except re.error as error:
        raise ValueError(f"it is not a regular expression ({error.msg})") from None
    if compiled.match(""):
        raise ValueError("it must match at least one character")
    return pattern


Pattern = Annotated[str, AfterValidator(_check_pattern)]
TagName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$", to_lower=True)]
Colour = Annotated[str, StringConstraints(pattern=r"^#?[A-Za-z0-9]+$")]


class Dialect(BaseModel, frozen=True, extra="forbid"):
    """How one kind of forum reads text. docs/forums/dialects.md explains each field."""

    markdown: bool
    bold: Annotated[str, _holding("{text}")] | None
    colour: Annotated[str, _holding("{colour}", "{text}")] | None
    link: Annotated[str, _holding("{url}", "{text}")]
    good: Colour
    bad: Colour
    muted: Colour
    max_length: Annotated[int, Field(ge=100)]
    min_length: Annotated[int, Field(ge=0)]
    length_unit: Literal["characters", "bytes", "utf-16", "html"]
    smilies: tuple[Annotated[str, StringConstraints(min_length=2)], ...]
    defuse: tuple[Pattern, ...]
    defuse_line: Pattern | None
    escape: Pattern | None
    escape_as: Annotated[str, _holding("{text}")]
    spoiler_tags: tuple[TagName, ...]
    code_tags: tuple[TagName, ...]
    no_parse_tags: tuple[TagName, ...]
    format_tags: tuple[TagName, ...]

    def length(self, text: str) -> int:
        """The length of a text as this forum counts it."""
        if self.length_unit == "bytes":
            return len(text.encode())
        if self.length_unit == "html":
            return len(html.escape(text).encode("ascii", "xmlcharrefreplace"))
        if self.length_unit == "utf-16":
            return len(text.encode("utf-16-le")) // 2
        return len(text)


_FILE = files(__package__).joinpath("dialects.yaml")
_BUILT_IN = {name: Dialect(**data) for name, data in yaml.safe_load(_FILE.read_bytes()).items()}
DIALECT_NAMES: tuple[str, ...] = tuple(_BUILT_IN)


def dialect(name: str, overrides: Mapping[str, Any] | None = None) -> Dialect:
    """A built-in dialect, with any of its fields replaced. Raises ValueError."""
    if name not in _BUILT_IN:
        raise ValueError(f"There is no dialect {name!r}. Choose from {', '.join(DIALECT_NAMES)}.")
    if not overrides:
        return _BUILT_IN[name]
    try:
        return Dialect.model_validate({**dict(_BUILT_IN[name]), **overrides})
    except ValidationError as error:
        mistakes = (_explain(str(each["loc"][0]), each["msg"]) for each in error.errors())
        raise ValueError(" ".join(mistakes)) from None


def _explain(key: str, message: str) -> str:
    if key in Dialect.model_fields:
        return f"The dialect's {key!r} is wrong: {message.removeprefix('Value error, ')}."
    near = get_close_matches(key, Dialect.model_fields, n=1)
    return f"A dialect has no {key!r}." + (f" Did you mean {near[0]!r}?" if near else "")
