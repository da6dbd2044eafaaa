"""Checks on what a forum sends: who signed it, and that each field is fit to store.

A model names only the fields that play needs, so emails, addresses and tokens are never read.
"""

import hmac
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationError,
)

from webhooks.connector import BadBodyError, BadSignatureError

_EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
_LATEST = datetime(3000, 1, 1, tzinfo=UTC)
_LONGEST_NAME = 200
# A whole pair of escapes, an escaped backslash, or (captured) half a pair.
_SURROGATE_ESCAPE = re.compile(
    rb"\\(?:\\|ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(ud[89a-f][0-9a-f]{2}))", re.IGNORECASE
)


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _storable(text: str) -> str:
    # PostgreSQL refuses NUL in text.
    return text.replace("\0", "")


def _in_utc(moment: datetime) -> datetime:
    aware = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    if not _EARLIEST <= aware < _LATEST:
        raise ValueError("the date is out of range")
    return aware.astimezone(UTC)


Id = Annotated[
    str,
    StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$"),
    BeforeValidator(_as_text),
]
Number = Annotated[int, Field(gt=-(2**63), lt=2**63)]
Text = Annotated[str, AfterValidator(_storable)]
Name = Annotated[Text, BeforeValidator(_as_text), AfterValidator(lambda name: name[:_LONGEST_NAME])]
Time = Annotated[datetime, AfterValidator(_in_utc)]
"""ISO 8601, or seconds or milliseconds since 1970."""
TimeOrZero = Annotated[Time | None, BeforeValidator(lambda at: None if at in (0, "0") else at)]


def verify(given: str | None, secret: str | None, sign: Callable[[bytes], bytes]) -> None:
    """Raises unless `given` is what `sign` makes of the secret."""
    if not secret:
        raise BadSignatureError("This forum has no webhook secret: set secret_env.")
    if not hmac.compare_digest((given or "").encode(errors="replace"), sign(secret.encode())):
        raise BadSignatureError("The request is not signed with this forum's secret.")


def parse[Model: BaseModel](model: type[Model], body: bytes) -> Model:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        # JavaScript writes half a surrogate pair when it cuts text short in mid-emoji.
        mended = _SURROGATE_ESCAPE.sub(lambda found: rb"\ufffd" if found[1] else found[0], body)
        if mended != body:
            return parse(model, mended)
        problem = error.errors(include_input=False)[0]
        field = ".".join(map(str, problem["loc"])) or "body"
        raise BadBodyError(f"{field}: {problem['msg']}") from None
