"""The list of a game's characters, and the sheet editor."""

from http import HTTPStatus

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules import character_blanks, fold, overview, worked_out
from rules.files import Problem
from service.referee.sitting import MAIN_SCENE
from service.table.players import Accounts
from service.table.sheets import (
    find_members,
    main_table,
    remove_sheet,
    save_sheet,
    sheet_cells,
)
from service.table.threads import played_threads
from service.web.forms import form_page
from service.web.overriding import attempt, chosen_thread, editor, reading, submitted_cells
from service.web.spreadsheets import add_spreadsheet_pages

blueprint = Blueprint("sheets", __name__, url_prefix="/games/<game>/sheets")
add_spreadsheet_pages(blueprint)

PAGE_SIZE = 50


@blueprint.get("/")
def index() -> str:
    after = fold(request.args.get("after", ""))
    with reading() as sitting:
        found = find_members(sitting, request.args.get("q", ""))
        remaining = [member for member in found if fold(member.name) > after]
        table, accounts = main_table(sitting), Accounts(sitting)
        rows = [
            (member, overview(table, member.id), member.player and accounts.in_words(member.player))
            for member in remaining[:PAGE_SIZE]
        ]
    has_more = len(remaining) > PAGE_SIZE
    return render_template("table/sheets.html", rows=rows, found=len(found), has_more=has_more)


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    """With no `id`, a new character."""
    entity = request.args.get("id")
    problems: list[Problem] = []
    if request.method == "POST" and not (problems := _save(entity)):
        return redirect(url_for(".edit", id=entity) if entity else url_for(".index"))
    with reading() as sitting:
        if entity and entity not in sitting.cast().members:
            abort(HTTPStatus.NOT_FOUND)
        table, rules, accounts = main_table(sitting), sitting.setup.rules, Accounts(sitting)
        return form_page(
            "table/sheet.html",
            entity=entity,
            overview=entity and overview(table, entity),
            numbers=worked_out(table, entity) if entity else {},
            threads=played_threads(sitting),
            players=sorted(map(accounts.as_typed, accounts.names), key=fold),
            **editor(character_blanks(rules), sheet_cells(sitting, entity, accounts), problems),
        )


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    for problem in attempt(lambda override: remove_sheet(override, request.form["id"])):
        flash(problem.message, "bad")
    return redirect(url_for(".index"))


def _save(entity: str | None) -> list[Problem]:
    with reading() as sitting:
        here = chosen_thread(played_threads(sitting))
        shown, typed = submitted_cells(character_blanks(sitting.setup.rules))
    scene = here.scene if here else MAIN_SCENE
    return attempt(lambda override: save_sheet(override, entity, scene, shown, typed))
