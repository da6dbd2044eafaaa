"""A game's catalog, and the editor of its entries."""

from http import HTTPStatus

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules import fold
from rules.files import Problem
from service.table.catalog import Catalog, Entry, remove_entry, save_entry
from service.web.forms import form_page
from service.web.overriding import attempt, editor, reading, submitted_cells
from service.web.spreadsheets import add_spreadsheet_pages

blueprint = Blueprint("catalog", __name__, url_prefix="/games/<game>/catalog")
add_spreadsheet_pages(blueprint)

PAGE_SIZE = 60
_MOST_REASONS = 5


@blueprint.get("/")
def index() -> str:
    query, after = (fold(request.args.get(name, "")) for name in ("q", "after"))
    kind = request.args.get("kind", "")
    with reading() as sitting:
        catalog, compiled = Catalog(sitting), sitting.setup.rules.catalog
    names = [
        name
        for name in catalog.names()
        if name > after and query in name and kind in ("", compiled[name].kind)
    ]
    entries = list(filter(None, map(catalog.get, names[:PAGE_SIZE])))
    has_more = len(names) > PAGE_SIZE
    return render_template(
        "table/catalog.html", catalog=catalog, entries=entries, has_more=has_more
    )


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    """The entry with this `name`, or a new one of this `kind`."""
    name = request.args.get("name", "")
    problems: list[Problem] = []
    if request.method == "POST":
        with reading() as sitting:
            blanks = Catalog(sitting).blanks
        kind = request.form["kind"]
        shown, typed = submitted_cells(blanks.get(kind) or abort(HTTPStatus.NOT_FOUND))
        if not (problems := attempt(lambda given: save_entry(given, name, kind, shown, typed))):
            return redirect(url_for(".index"))
    with reading() as sitting:
        catalog = Catalog(sitting)
    entry = catalog.get(name) if name else Entry(request.args.get("kind", ""), {})
    if entry is None or entry.kind not in catalog.blanks:
        abort(HTTPStatus.NOT_FOUND)
    form = editor(catalog.blanks[entry.kind], catalog.cells(entry), problems)
    return form_page("table/entry.html", entry=entry, **form)


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    name = request.form["name"]
    if problems := attempt(lambda override: remove_entry(override, name)):
        reasons = "\n".join(problem.message for problem in problems[:_MOST_REASONS])
        flash(f"It was not removed, as the game would then be at fault:\n{reasons}", "bad")
    return redirect(url_for(".index"))
