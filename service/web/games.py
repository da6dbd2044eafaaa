"""The list of games, and starting a new one."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Row, select

from rules.files import FileError, InvalidError, Problem
from service.accounts.grants import forums_of, grant
from service.games import upload_game
from service.games.addresses import thread_of_address
from service.games.listing import games_of
from service.games.starting import start_game
from service.store.models.forums import Forum
from service.web.access import current_user
from service.web.context import current_service
from service.web.forms import by_field, form_page, typed, uploaded_source
from service.web.ruleset_form import RulesetForm

blueprint = Blueprint("games", __name__)


@blueprint.get("/games")
def index() -> str:
    user = current_user()
    with current_service().database.read() as connection:
        games, forums = games_of(connection, user), forums_of(connection, user)
    return render_template("setup/games.html", games=games, forums=forums)


@blueprint.route("/new-game", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    service, rules = current_service(), RulesetForm()
    if request.method == "GET":
        return _new_page(rules)
    try:
        if choice := rules.read():
            forum = _chosen_forum()
            thread = thread_of_address(forum, typed("thread")) if typed("thread") else None
            with service.database.write() as connection:
                user, name = current_user(), typed("name")
                start_game(connection, user, name, forum, choice, thread, service.clock())
            return _started(name)
    except InvalidError as error:
        return _new_page(rules, error.problems)
    return _new_page(rules)


@blueprint.post("/new-game/file")
def upload() -> ResponseReturnValue:
    service, user = current_service(), current_user()
    try:
        source, forum = uploaded_source("file"), _chosen_forum()
        game = upload_game(service.database, source, forum.id, None, service.clock(), user.name)
    except (FileError, InvalidError) as error:
        return _new_page(RulesetForm(), file_mistakes=str(error).splitlines())
    if not user.operator:
        with service.database.write() as connection:
            grant(connection, user.id, games=[game.game_id])
    return _started(game.name)


def _chosen_forum() -> Row[Any]:
    with current_service().database.read() as connection:
        for forum in forums_of(connection, current_user()):
            if str(forum.id) == typed("forum"):
                return connection.execute(select(Forum).where(Forum.id == forum.id)).one()
    raise InvalidError([Problem(("forum",), "Choose one of the forums that you may use.")])


def _started(name: str) -> ResponseReturnValue:
    flash(f"{name} is created.", "good")
    return redirect(url_for("setup.threads", game=name))


def _new_page(
    rules: RulesetForm, problems: Sequence[Problem] = (), file_mistakes: Sequence[str] = ()
) -> ResponseReturnValue:
    with current_service().database.read() as connection:
        forums = forums_of(connection, current_user())
    errors, others = by_field(problems, ("name", "forum", "thread", "threads"))
    return form_page(
        "setup/new.html",
        forums=forums,
        forum_choices=[(forum.id, forum.name) for forum in forums],
        rules=rules,
        errors=errors,
        others=others,
        file_mistakes=file_mistakes,
    )
