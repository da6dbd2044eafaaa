"""The operator's list of GMs: inviting them, and what each may reach."""

from http import HTTPStatus
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection, select

from service.accounts import admissions
from service.accounts.grants import grant, granted_to, revoke_all
from service.accounts.tokens import new_token
from service.accounts.users import User, all_users, remove_gm, user_by_id
from service.store.models.forums import Forum
from service.store.models.games import GameRow
from service.web.access import operator_only
from service.web.address import site_address
from service.web.context import current_service
from service.web.forms import typed

blueprint = Blueprint("people", __name__, url_prefix="/people")

_LONGEST_NOTE = 80


@blueprint.get("")
@operator_only
def index() -> str:
    service = current_service()
    with service.database.read() as connection:
        return render_template(
            "accounts/people.html",
            people=[(user, granted_to(connection, user.id)) for user in all_users(connection)],
            invitations=admissions.open_invitations(connection, service.clock()),
            names=_names(connection),
            token=new_token(),
            link=session.pop("link", None),
        )


@blueprint.post("/invitations")
@operator_only
def invite() -> ResponseReturnValue:
    service, token = current_service(), request.form["token"]
    if len(token) != len(new_token()):
        abort(HTTPStatus.BAD_REQUEST)
    note = typed("note")[:_LONGEST_NOTE] or "a new GM"
    with service.database.write() as connection:
        grants = _ticked(connection)
        path = admissions.invitation_path(connection, token, note, grants, service.clock())
    return _show_link(f"Send this link to {note}. It works once, within a week.", path)


@blueprint.post("/invitations/withdraw")
@operator_only
def withdraw() -> ResponseReturnValue:
    with current_service().database.write() as connection:
        admissions.withdraw(connection, request.form["digest"])
    flash("The invitation is withdrawn.", "good")
    return redirect(url_for(".index"))


@blueprint.post("/<int:user_id>/access")
@operator_only
def set_access(user_id: int) -> ResponseReturnValue:
    with current_service().database.write() as connection:
        gm = _gm(connection, user_id)
        revoke_all(connection, gm.id)
        grant(connection, gm.id, **_ticked(connection))
    flash(f"Saved what {gm.name} may reach.", "good")
    return redirect(url_for(".index"))


@blueprint.post("/<int:user_id>/reset")
@operator_only
def reset(user_id: int) -> ResponseReturnValue:
    service = current_service()
    with service.database.write() as connection:
        gm = _gm(connection, user_id)
        path = admissions.reset_path(connection, gm, service.clock())
    return _show_link(f"{gm.name} can choose a new password here, once, within a day.", path)


@blueprint.post("/<int:user_id>/remove")
@operator_only
def remove(user_id: int) -> ResponseReturnValue:
    with current_service().database.write() as connection:
        remove_gm(connection, user_id)
    flash("The account is removed. Its games are untouched.", "good")
    return redirect(url_for(".index"))


def _gm(connection: Connection, user_id: int) -> User:
    user = user_by_id(connection, user_id)
    return user if user and not user.operator else abort(HTTPStatus.NOT_FOUND)


def _names(connection: Connection) -> dict[str, dict[int, Any]]:
    return {
        kind: dict(connection.execute(select(model.id, model.name).order_by(model.name)).all())
        for kind, model in (("games", GameRow), ("forums", Forum))
    }


def _ticked(connection: Connection) -> dict[str, list[int]]:
    return {
        kind: [each for each in names if str(each) in request.form.getlist(kind)]
        for kind, names in _names(connection).items()
    }


def _show_link(advice: str, path: str) -> ResponseReturnValue:
    session["link"] = (advice, site_address() + path)
    return redirect(url_for(".index"))
