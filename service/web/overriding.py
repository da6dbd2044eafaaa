"""What the pages that read and change a game's table share."""

import json
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from http import HTTPStatus

from flask import abort, flash, request

from rules import Blank, RefusalError
from rules.files import InvalidError, Problem
from service.referee.overrides import AlreadyAppliedError, Override, overriding
from service.referee.sitting import Sitting
from service.table.cells import Cells, changed
from service.table.threads import PlayedThread
from service.web.access import current_game, current_user
from service.web.context import current_service
from service.web.kept_forms import form_without_token


@contextmanager
def reading() -> Iterator[Sitting]:
    service = current_service()
    with service.database.read() as connection:
        yield Sitting(connection, current_game().id, service.clock())


@contextmanager
def applying() -> Iterator[Override]:
    """Raises AlreadyAppliedError if the submitted form came before."""
    service, game, by = current_service(), current_game(), current_user().name
    form = sha256(json.dumps([request.full_path, form_without_token()]).encode()).hexdigest()
    try:
        with overriding(service.database, service.clock, game.id, by, form) as override:
            yield override
    finally:
        service.wake([game.id])


def attempt(work: Callable[[Override], None]) -> list[Problem]:
    """Applies the submitted form once, and says so in a flash; or else gives what is wrong."""
    try:
        with applying() as override:
            last_ruling = override.sitting.game.last_ruling
            work(override)
    except AlreadyAppliedError:
        flash("That was already done, so it was not done again.", "warn")
    except RefusalError as error:
        return [Problem((), error.reason.secret or str(error))]
    except InvalidError as error:
        return list(error.problems)
    else:
        number = override.sitting.game.last_ruling
        if number == last_ruling:
            flash("Done, and kept from the thread.", "good")
        elif override.sitting.is_pasted:
            flash(f"Done. Ruling {number} waits at the desk, for you to copy.", "good")
        else:
            flash(f"Done, and announced as ruling {number}.", "good")
    return []


def new_form_id() -> str:
    """A hidden value, by which the same thing done on purpose a second time is no repeat."""
    return secrets.token_urlsafe(12)


def chosen_thread(threads: list[PlayedThread]) -> PlayedThread | None:
    """The one that the request names, or else the first."""
    if wanted := request.values.get("thread"):
        return next((t for t in threads if t.thread == wanted), None) or abort(HTTPStatus.NOT_FOUND)
    return next(iter(threads), None)


def submitted_cells(blanks: Iterable[Blank]) -> tuple[Cells, Cells]:
    """What an editor showed when it was opened, and what it holds now."""
    form = request.form
    names = [blank.name for blank in blanks if f"value.{blank.name}" in form]
    return (
        {name: form.get(f"shown.{name}", "") for name in names},
        {name: form[f"value.{name}"] for name in names},
    )


def editor(blanks: list[Blank], present: Cells, problems: Iterable[Problem]) -> dict[str, object]:
    """For a template: the values as they now stand, under whatever the GM has typed."""
    errors: dict[object, str] = {}
    others = []
    for problem in problems:
        if problem.path and problem.path[0] in present:
            errors.setdefault(problem.path[0], problem.message)
        else:
            others.append(problem.message)
    cells = present | changed(*submitted_cells(blanks))
    return {"blanks": blanks, "shown": present, "cells": cells, "errors": errors, "others": others}
