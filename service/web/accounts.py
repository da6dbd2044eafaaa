"""Signing in and out, one-time links, and one's own account."""

import re
from functools import partial
from http import HTTPStatus

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug.exceptions import TooManyRequests

from rules import fold
from service.accounts import admissions
from service.accounts.admissions import Purpose, SpentLinkError
from service.accounts.sessions import (
    ATTEMPT_WINDOW,
    TooManyAttemptsError,
    authenticate,
    close_session,
    open_session,
)
from service.accounts.tokens import new_token
from service.accounts.users import (
    NameTakenError,
    User,
    fault_in_name,
    fault_in_password,
    hash_password,
    set_password,
    user_by_id,
)
from service.web.access import current_user, public, signed_in_user
from service.web.context import current_service
from service.web.forms import form_page, typed
from service.web.kept_forms import KeptForm

blueprint = Blueprint("accounts", __name__)

_FAILURES_FOR_A_NAME = 8
_FAILURES_FOR_AN_ADDRESS = 40
_LOCAL_PATH = re.compile(r"/(?!/)[^\\\s]*")


@blueprint.route("/sign-in", methods=["GET", "POST"])
@public
def sign_in() -> ResponseReturnValue:
    name, kept, wanted = typed("name")[:1000], KeptForm.carried(), request.args.get("next")
    page = partial(render_template, "accounts/sign_in.html", name=name, kept=kept, wanted=wanted)
    if request.method == "GET":
        return redirect(_onwards()) if signed_in_user() else page()
    try:
        user = _authenticate(name, request.form["password"])
    except TooManyRequests as refusal:
        return page(error=refusal.description), HTTPStatus.TOO_MANY_REQUESTS, refusal.get_headers()
    if user is None:
        return page(error="That name and password don't match."), HTTPStatus.UNPROCESSABLE_ENTITY
    with current_service().database.write() as connection:
        _start_session(connection, user.id)
    return kept.page(_onwards()) if kept else redirect(_onwards())


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    with current_service().database.write() as connection:
        close_session(connection, session.pop("token", ""))
    return redirect(url_for(".sign_in"))


@blueprint.route(f"{admissions.PATH}/<token>", methods=["GET", "POST"])
@public
def welcome(token: str) -> ResponseReturnValue:
    service = current_service()
    with service.database.read() as connection:
        link = admissions.live_link(connection, token, service.clock())
        returning = link.purpose == Purpose.RESET and user_by_id(connection, link.detail["user"])
    name, errors = returning.name if returning else typed("name"), dict[str, str | None]()
    if request.method == "POST":
        password = request.form["password"]
        errors = {"name": fault_in_name(name), "password": fault_in_password(password)}
        if not any(errors.values()):
            password_hash = hash_password(password)
            try:
                with service.database.write() as connection:
                    user_id = admissions.redeem(connection, link, name, password_hash)
                    _start_session(connection, user_id)
                return redirect(url_for("queue.home"))
            except NameTakenError as error:
                errors["name"] = str(error)
    return form_page("accounts/welcome.html", name=name, errors=errors, purpose=link.purpose)


@blueprint.route("/account", methods=["GET", "POST"])
def account() -> ResponseReturnValue:
    if request.method == "GET":
        return form_page("accounts/account.html")
    user, password = current_user(), request.form["password"]
    if fault := fault_in_password(password):
        return form_page("accounts/account.html", weak=fault)
    if not _authenticate(user.name, request.form["current"]):
        return form_page("accounts/account.html", wrong="That is not your present password.")
    password_hash = hash_password(password)
    with current_service().database.write() as connection:
        set_password(connection, user.id, password_hash)
        _start_session(connection, user.id)
    flash("Your password is changed, and your other browsers are signed out.", "good")
    return redirect(url_for(".account"))


@blueprint.errorhandler(SpentLinkError)
def _spent_link(_: SpentLinkError) -> ResponseReturnValue:
    if request.method == "POST" and signed_in_user():
        return redirect(url_for("queue.home"))  # The same form, sent twice.
    advice = "It works once, and for a few days at most. Ask whoever gave it to you for another."
    page = render_template("error.html", heading="That link no longer works", advice=advice)
    return page, HTTPStatus.NOT_FOUND


def _authenticate(name: str, password: str) -> User | None:
    """A browser that has signed in under this name before has an allowance of its own, so that a
    stranger's guesses can't lock its owner out."""
    service, name = current_service(), fold(name)
    known_as, browser = session.get("known", (None, None))
    limits = {f"name {name}": _FAILURES_FOR_A_NAME}
    limits[f"address {request.remote_addr}"] = _FAILURES_FOR_AN_ADDRESS
    if known_as == name:
        limits = {f"browser {browser}": _FAILURES_FOR_A_NAME}
    try:
        return authenticate(service.database, name, password, limits, service.clock())
    except TooManyAttemptsError:
        wait = ATTEMPT_WINDOW.seconds
        advice = f"Too many wrong passwords have been tried. Try again in {wait // 60} minutes."
        abort(HTTPStatus.TOO_MANY_REQUESTS, advice, retry_after=wait)


def _start_session(connection: Connection, user_id: int) -> None:
    close_session(connection, session.get("token", ""))
    user = user_by_id(connection, user_id) or abort(HTTPStatus.NOT_FOUND)
    session.clear()
    session.permanent = True
    session["token"] = open_session(connection, user_id, current_service().clock())
    session["known"] = (fold(user.name), new_token())


def _onwards() -> str:
    wanted = request.args.get("next", "")
    return wanted if _LOCAL_PATH.fullmatch(wanted) else url_for("queue.home")
