"""A game's set-up: its threads and GMs, its rules, its settings, its file and its end."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import Any
from zoneinfo import available_timezones

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from markdown_it import MarkdownIt
from markupsafe import Markup
from sqlalchemy import Row, select

from rules import Ruleset, fold, reference
from rules.files import FileError, InvalidError, Problem
from service.games import export_game, upload_game
from service.games.addresses import thread_of_address
from service.games.archiving import archive_game, delete_game, reopen_game
from service.games.editing import Draft, editing_setup
from service.games.rulesets import written_text
from service.games.scenes import threads_of
from service.games.starting import check_name
from service.referee.setups import stored_ruleset
from service.referee.sitting import Sitting
from service.store.models.forums import Forum, Thread
from service.store.models.games import AuthorRow
from service.web.access import current_game, current_user, even_if_archived
from service.web.context import current_service
from service.web.display import thread_name
from service.web.forms import by_field, form_page, one_line, typed, uploaded_source
from service.web.ruleset_form import OWN, RulesetForm
from service.web.setting_fields import (
    house_rule_controls,
    sample_sheet,
    setting_controls,
    typed_settings,
)

blueprint = Blueprint("setup", __name__, url_prefix="/games/<game>/setup")

_MARKDOWN = MarkdownIt("js-default").disable(["image", "link", "autolink"])
_HOUSE_RULE = "rule."
_CONTINUES = "continues:"


@blueprint.get("")
def threads() -> ResponseReturnValue:
    return _threads_page()


@blueprint.post("/threads")
def link() -> ResponseReturnValue:
    role = typed("role")
    continues = role.removeprefix(_CONTINUES) if role.startswith(_CONTINUES) else None
    try:
        thread = thread_of_address(_forum(), typed("thread"))
        with _editing() as draft:
            linked = {entry.id: entry for entry in draft.file["threads"]}
            if thread in linked:
                raise InvalidError(
                    [Problem(("thread",), f"{thread_name(thread)} is already linked.")]
                )
            ooc = linked[continues].ooc if continues in linked else role == "ooc"
            draft.file["threads"].append({"id": thread, "ooc": ooc, "continues": continues})
    except InvalidError as error:
        return _threads_page(thread=" ".join(problem.message for problem in error.problems))
    return _saved(f"{thread_name(thread)} is linked. Its posts count from now on.", ".threads")


@blueprint.post("/threads/unlink")
def unlink() -> ResponseReturnValue:
    thread = request.form["thread"]
    with _editing() as draft:
        draft.file["threads"] = [entry for entry in draft.file["threads"] if entry.id != thread]
    return _saved(f"{thread_name(thread)} is unlinked. Its rulings stand.", ".threads")


@blueprint.post("/gms")
def add_gm() -> ResponseReturnValue:
    if not (account := typed("account") or request.form.get("seen")):
        return _threads_page(account="Say which account.")
    try:
        with _editing() as draft:
            draft.file["gms"] = [*draft.file["gms"], account]
    except InvalidError:
        return _threads_page(account="Give one account, with no comma and no address.")
    return _saved("That account's GM commands count from now on.", ".threads")


@blueprint.post("/gms/remove")
def remove_gm() -> ResponseReturnValue:
    with _editing() as draft:
        draft.file["gms"] = [gm for gm in draft.file["gms"] if gm != request.form["account"]]
    return _saved("That account is no longer a GM.", ".threads")


@blueprint.route("/ruleset", methods=["GET", "POST"])
def ruleset() -> ResponseReturnValue:
    game, problems = current_game(), list[str]()
    with current_service().database.read() as connection:
        form = RulesetForm(game.built_in or OWN, written_text(connection, game) or "")
    if request.method == "POST" and (choice := form.read()):
        try:
            with _editing() as draft:
                draft.snapshot, draft.takes_upgrade = choice.snapshot, True
                choice.keep_text(draft.connection, game.id)
            return _saved(f"The game now plays by {choice.snapshot.ruleset.name}.", ".ruleset")
        except InvalidError as error:
            problems = list(map(str, error.problems))
    return form_page("setup/ruleset.html", rules=form, ruleset=_ruleset(), problems=problems)


@blueprint.get("/reference")
def rulebook() -> str:
    # A table's cell can break its lines only in HTML, which is otherwise shown as text.
    page = Markup(_MARKDOWN.render(reference(_ruleset())).replace("&lt;br&gt;", "<br>"))
    return render_template("setup/reference.html", reference=page)


@blueprint.route("/house-rules", methods=["GET", "POST"])
def house_rules() -> ResponseReturnValue:
    values, problems = current_game().house_rules, list[Problem]()
    if request.method == "POST":
        values = {
            name.removeprefix(_HOUSE_RULE): one_line(text)
            for name, text in request.form.items()
            if name.startswith(_HOUSE_RULE) and text.strip()
        }
        if not (problems := _replace("house_rules", values)):
            return _saved("The house rules are saved, and apply from now on.", ".house_rules")
    controls = list(house_rule_controls(_ruleset(), values))
    errors, others = by_field(problems, (control.name for control in controls))
    return form_page("setup/house_rules.html", controls=controls, errors=errors, others=others)


@blueprint.route("/settings", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    values, problems = current_game().settings, list[Problem]()
    if request.method == "POST":
        values = typed_settings(request.form)
        if not (problems := _replace("settings", values)):
            return _saved("The settings are saved.", ".settings")
    return _settings_page(values, problems)


def _settings_page(values: dict[str, Any], problems: Iterable[Problem]) -> ResponseReturnValue:
    controls = list(setting_controls(values))
    errors, others = by_field(problems, ("name", *(control.name for control in controls)))
    return form_page(
        "setup/settings.html", controls=controls, errors=errors, others=others, zones=_zones()
    )


@blueprint.post("/name")
def rename() -> ResponseReturnValue:
    name = typed("name")
    try:
        with _editing() as draft:
            if name != draft.file["name"]:
                check_name(draft.connection, name)
            draft.file["name"] = name
    except InvalidError as error:
        return _settings_page(current_game().settings, error.problems)
    flash(f"The game is now called {name}.", "good")
    return redirect(url_for(".settings", game=name))


@blueprint.route("/file", methods=["GET", "POST"])
def file() -> ResponseReturnValue:
    service, game, mistakes = current_service(), current_game(), list[str]()
    if request.method == "POST":
        try:
            source = uploaded_source("file")
            loaded = upload_game(
                service.database,
                source,
                game.forum_id,
                game.id,
                service.clock(),
                current_user().name,
            )
        except FileError as error:
            mistakes = str(error).splitlines()
        else:
            flash("The game's set-up now follows that file.", "good")
            return redirect(url_for(".file", game=loaded.name))
    return form_page("setup/file.html", mistakes=mistakes)


@blueprint.get("/game.yaml")
def download() -> ResponseReturnValue:
    service, name = current_service(), current_game().name
    text = export_game(service.database, name, service.clock(), with_forum=current_user().operator)
    response = send_file(
        BytesIO(text.encode()),
        "application/yaml",
        True,
        f"{one_line(name)}.yaml",
        conditional=False,
    )
    response.cache_control.no_store = True
    return response


@blueprint.route("/archive", methods=["GET", "POST"])
@even_if_archived
def archive() -> ResponseReturnValue:
    if request.method == "GET":
        return form_page("setup/archive.html")
    service, game = current_service(), current_game()
    with service.database.write() as connection:
        archive_game(connection, game.id, current_user().name, service.clock())
    return _saved(f"{game.name} is archived.", ".archive")


@blueprint.post("/reopen")
@even_if_archived
def reopen() -> ResponseReturnValue:
    service, game = current_service(), current_game()
    with service.database.write() as connection:
        reopen_game(connection, game.id, current_user().name, service.clock())
    return _saved(f"{game.name} is open again. Its posts count from now on.", "table.show")


@blueprint.post("/delete")
@even_if_archived
def delete() -> ResponseReturnValue:
    game = current_game()
    if fold(typed("name")) != fold(game.name):
        return form_page("setup/archive.html", error="That is not the game's name.")
    with current_service().database.write() as connection:
        is_deleted = delete_game(connection, game.id)
    if not is_deleted:
        flash("Only an archived game can be deleted, and this one is open.", "bad")
        return redirect(url_for(".archive"))
    return _saved(f"{game.name} is deleted.", "games.index")


@contextmanager
def _editing() -> Iterator[Draft]:
    service, game = current_service(), current_game()
    with (
        service.database.write() as connection,
        editing_setup(connection, game.id, current_user().name, service.clock()) as draft,
    ):
        yield draft
    service.wake([game.id])


def _replace(part: str, values: dict[str, Any]) -> list[Problem]:
    try:
        with _editing() as draft:
            draft.file[part] = values
    except InvalidError as error:
        return list(error.problems)
    return []


def _saved(news: str, endpoint: str) -> ResponseReturnValue:
    flash(news, "good")
    return redirect(url_for(endpoint))


def _forum() -> Row[Any]:
    with current_service().database.read() as connection:
        return connection.execute(select(Forum).where(Forum.id == current_game().forum_id)).one()


def _ruleset() -> Ruleset:
    with current_service().database.read() as connection:
        return stored_ruleset(connection, current_game().ruleset)


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())


def _threads_page(**errors: str) -> ResponseReturnValue:
    service, game = current_service(), current_game()
    seen = select(AuthorRow.account, AuthorRow.name).where(AuthorRow.game_id == game.id)
    failing = select(Thread.remote_id, Thread.problem).where(
        Thread.game_id == game.id, Thread.failures > 0
    )
    with service.database.read() as connection:
        sitting = Sitting(connection, game.id, service.clock())
        linked = threads_of(sitting)
        names = {account: name or account for account, name in connection.execute(seen)}
        problems = dict(connection.execute(failing).all())
    return form_page(
        "setup/threads.html",
        forum=_forum(),
        threads=linked,
        problems=problems,
        names=names,
        has_links=bool(sitting.public_address),
        sample_sheet=sample_sheet(_ruleset()),
        errors=errors,
    )
