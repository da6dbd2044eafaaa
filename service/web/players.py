"""The players' pages, which need no account: a reply's link is the key to them."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from rules import Member, Wording, open_sheet, wordings
from service import links
from service.players.composing import draft, fault_in
from service.players.receipts import Visit, receipt_of, visit
from service.referee.queue import name_of
from service.web.access import public
from service.web.context import current_service

blueprint = Blueprint("players", __name__, url_prefix=f"{links.PATH}/<key>")


@blueprint.after_request
def keep_the_key_private(response: Response) -> Response:
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


@blueprint.app_template_filter()
def percent(chance: Fraction, exact: bool) -> str:
    if not exact:
        return f"about {min(max(5 * round(20 * chance), 1), 99)}%"
    if 0 < chance < 1:
        return f"{min(max(round(float(100 * chance), 1), 0.1), 99.9):g}%"
    return f"{100 * chance}%"


@blueprint.get("")
@public
def receipt(key: str) -> str:
    with _visit(key) as seen:
        shown = receipt_of(seen)
        author = name_of(seen.sitting, shown.post.author) if shown.post else None
        return _render("receipt", key, seen, receipt=shown, author=author)


@blueprint.get("/sheet")
@public
def sheet(key: str) -> str:
    with _visit(key) as seen:
        character = _character(seen)
        table = seen.sitting.table(seen.entry.scene, seen.sitting.now)
        shown = open_sheet(table, character.id) if character else None
        return _render("sheet", key, seen, character=character, sheet=shown)


@blueprint.get("/compose")
@public
def compose(key: str) -> ResponseReturnValue:
    """The whole draft is in the address, so nothing is stored."""
    with _visit(key) as seen:
        character = _character(seen)
        table = seen.sitting.table(seen.entry.scene, seen.sitting.now)
        if not character or table.sheet(character.id).hidden:
            return _render("compose", key, seen, character=character)
        actions = [" ".join(action.split()) for action in request.args.getlist("do")]
        if fault := fault_in(actions):
            abort(HTTPStatus.BAD_REQUEST, fault)
        menu = wordings(table, character.id)
        chosen = next((each for each in menu if str(each) == request.args.get("form")), menu[0])
        if "add" in request.args:
            longer, fault = _with_added(actions, chosen)
            if not fault:
                query = {"of": character.name, "form": str(chosen), "do": longer}
                return redirect(f"{request.path}?{urlencode(query, doseq=True)}#block")
        return _render(
            "compose",
            key,
            seen,
            character=character,
            menu=menu,
            chosen=chosen,
            actions=actions,
            draft=draft(seen, character, actions),
            fault=fault,
            double_post_hours=table.game.settings.double_post_hours,
        )


def _with_added(actions: list[str], wording: Wording) -> tuple[list[str], str | None]:
    values = [" ".join(value.split()) for value in request.args.getlist("with")]
    if len(values) != len(wording.gaps) or not all(values):
        return actions, "Fill in every blank."
    longer = [*actions, wording.filled(values)]
    return longer, fault_in(longer)


@contextmanager
def _visit(key: str) -> Iterator[Visit]:
    service = current_service()
    with service.database.read() as connection:
        yield visit(connection, key, service.clock()) or abort(HTTPStatus.NOT_FOUND)


def _character(seen: Visit) -> Member | None:
    characters = seen.characters
    if "of" not in request.args:
        return next(iter(characters), None)
    named = (member for member in characters if member.name == request.args["of"])
    return next(named, None) or abort(HTTPStatus.NOT_FOUND)


def _render(name: str, key: str, seen: Visit, **context: Any) -> str:
    table = seen.sitting.table(seen.entry.scene, seen.sitting.now)
    return render_template(
        f"players/{name}.html",
        key=key,
        game_name=seen.sitting.game.name,
        characters=seen.characters,
        when=table.when,
        **context,
    )
