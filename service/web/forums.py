"""The operator's forums: connecting one, and checking it."""

from http import HTTPStatus
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Row, delete, select
from sqlalchemy.exc import IntegrityError

from rules.files import InvalidError, Problem
from service.checkup import check_forum
from service.forums import CREDENTIALS, DESK, has_secret, save_forum
from service.health import forum_health
from service.retrying import hasten
from service.store.models.forums import Forum
from service.web.access import operator_only
from service.web.context import current_service
from service.web.forms import by_field, form_page, typed
from service.web.forum_form import ForumForm, new_secret, software_name
from webhooks.kinds import KINDS
from webhooks.markup import DIALECT_NAMES

blueprint = Blueprint("forums", __name__, url_prefix="/forums")
blueprint.add_app_template_filter(software_name)

_PRACTICE = "practice"


@blueprint.get("")
@operator_only
def index() -> str:
    with current_service().database.read() as connection:
        forums = forum_health(connection)
    return render_template("forums/index.html", forums=forums, kinds=KINDS)


@blueprint.route("/new/<kind>", methods=["GET", "POST"])
@operator_only
def new(kind: str) -> ResponseReturnValue:
    if kind not in (*KINDS, DESK, _PRACTICE):
        abort(HTTPStatus.NOT_FOUND)
    form = ForumForm(DESK, {_PRACTICE: True}) if kind == _PRACTICE else ForumForm(kind)
    if request.method == "POST" and (forum_id := _save(form, typed("name"), is_new=True)):
        if form.kind == DESK:
            flash(f"{typed('name')} is ready. Now start a game on it.", "good")
            return redirect(url_for("games.new", forum=forum_id))
        flash("Saved. Now run the checks, to see that the bot can get in.", "good")
        return redirect(url_for(".show", forum_id=forum_id))
    return form_page("forums/new.html", **_form_context(form))


@blueprint.route("/<int:forum_id>", methods=["GET", "POST"])
@operator_only
def show(forum_id: int) -> ResponseReturnValue:
    forum = _forum(forum_id)
    form = ForumForm(forum.kind, forum.settings)
    if request.method == "POST" and _save(form, forum.name, is_new=False):
        flash("The connection is saved.", "good")
        return redirect(url_for(".show", forum_id=forum_id))
    return form_page("forums/show.html", **_page_context(forum, form))


@blueprint.post("/<int:forum_id>/checks")
@operator_only
def check(forum_id: int) -> str:
    forum, thread = _forum(forum_id), typed("thread") or None
    test_reply = "test_reply" in request.form
    checks = list(check_forum(current_service().database, forum, thread, test_reply))
    context = _page_context(forum, ForumForm(forum.kind, forum.settings))
    return render_template("forums/show.html", checks=checks, **context)


@blueprint.post("/<int:forum_id>/remove")
@operator_only
def remove(forum_id: int) -> ResponseReturnValue:
    try:
        with current_service().database.write() as connection:
            connection.execute(delete(Forum).where(Forum.id == forum_id))
    except IntegrityError:
        flash("A forum that has games can't be removed.", "bad")
    else:
        flash("The forum is removed.", "good")
    return redirect(url_for(".index"))


def _forum(forum_id: int) -> Row[Any]:
    with current_service().database.read() as connection:
        forum = connection.execute(select(Forum).where(Forum.id == forum_id)).first()
    return forum or abort(HTTPStatus.NOT_FOUND)


def _save(form: ForumForm, name: str, *, is_new: bool) -> int | None:
    service, taken = current_service(), f"There is already a forum called {name}."
    try:
        setup, credentials = form.read(name, request.form)
        with service.database.write() as connection:
            if is_new and connection.scalar(select(Forum.id).where(Forum.name == name)):
                raise InvalidError([Problem(("name",), taken)])
            forum_id = save_forum(connection, setup, credentials)
            hasten(connection, service.clock(), forum_id)
    except InvalidError as error:
        fields = ("name", *form.values, *CREDENTIALS)
        form.errors, others = by_field(error.problems, fields)
        form.errors |= {"": " ".join(others)} if others else {}
        return None
    except IntegrityError:
        form.errors = {"name": taken}
        return None
    return forum_id


def _form_context(form: ForumForm) -> dict[str, Any]:
    return {"form": form, "dialects": DIALECT_NAMES, "suggested_secret": new_secret()}


def _page_context(forum: Row[Any], form: ForumForm) -> dict[str, Any]:
    """The row itself stays out of the template's reach, since it holds the credentials."""
    with current_service().database.read() as connection:
        [health] = (each for each in forum_health(connection) if each.id == forum.id)
    return {"forum": health, "takes_webhooks": has_secret(forum.settings), **_form_context(form)}
