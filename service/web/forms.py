"""What the console's forms share."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from rules.files import FileError, Problem, Source, key


def form_page(template: str, **context: Any) -> ResponseReturnValue:
    """A form that is taken redirects, so one that is shown after a POST has a mistake in it."""
    status = HTTPStatus.UNPROCESSABLE_ENTITY if request.method == "POST" else HTTPStatus.OK
    return render_template(template, **context), status


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def typed(name: str) -> str:
    return one_line(request.form.get(name))


def by_field(
    problems: Iterable[Problem], fields: Iterable[str]
) -> tuple[dict[str, str], list[str]]:
    """The message for each field that a problem's path names, and the other messages."""
    errors: dict[str, str] = {}
    others = []
    known = {key(field): field for field in fields}
    for problem in problems:
        named = (known[step] for step in map(key, map(str, problem.path)) if step in known)
        if field := next(named, None):
            errors.setdefault(field, problem.message)
        else:
            others.append(str(problem))
    return errors, others


def uploaded_text(field: str) -> tuple[str, str] | None:
    """The text and the name of the chosen file, if there is one. Raises FileError."""
    file = request.files.get(field)
    if not (file and file.filename):
        return None
    try:
        return file.read().decode("utf-8-sig"), file.filename
    except UnicodeDecodeError as error:
        raise FileError(f"{file.filename}: This isn't UTF-8. Save the file as UTF-8.") from error


def uploaded_source(field: str) -> Source:
    """Raises FileError."""
    if upload := uploaded_text(field):
        return Source.from_text(*upload)
    raise FileError("Choose a file first.")
