"""Importing and exporting characters and catalog entries as CSV."""

from http import HTTPStatus
from io import BytesIO

from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from service.referee.sitting import MAIN_SCENE, Sitting
from service.table.exporting import export_catalog, export_characters
from service.table.importing import Plan, carry_out, plan_catalog, plan_characters
from service.table.spreadsheets import Spreadsheet, SpreadsheetError, decode, read_spreadsheet
from service.table.threads import played_threads
from service.web.access import current_game
from service.web.overriding import attempt, chosen_thread, reading


def add_spreadsheet_pages(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/export.csv", view_func=download)
    blueprint.add_url_rule("/import", view_func=upload, methods=["GET", "POST"])


def download() -> Response:
    with reading() as sitting:
        data = export_characters(sitting) if _is_of_sheets() else export_catalog(sitting)
    name = secure_filename(f"{current_game().name}-{request.blueprint}.csv")
    return send_file(BytesIO(data), "text/csv", as_attachment=True, download_name=name)


def upload() -> ResponseReturnValue:
    """A file or pasted rows get a preview, whose form carries the text back to be imported."""
    text, plan, problems = request.form.get("text", ""), None, []
    if request.method == "POST":
        try:
            text = decode(chosen.read()) if (chosen := request.files.get("file")) else text
            file = read_spreadsheet(text)
            if "previewed" in request.form and not (problems := _import(file)):
                return redirect(url_for(".index"))
            with reading() as sitting:
                plan = _plan(sitting, file)
            problems += plan.problems
        except SpreadsheetError as error:
            problems = [str(error)]
    with reading() as sitting:
        threads = played_threads(sitting)
    page = render_template(
        "table/import.html", text=text, plan=plan, problems=problems, threads=threads
    )
    return page, HTTPStatus.UNPROCESSABLE_ENTITY if problems else HTTPStatus.OK


def _is_of_sheets() -> bool:
    return request.blueprint == "sheets"


def _plan(sitting: Sitting, file: Spreadsheet) -> Plan:
    if not _is_of_sheets():
        return plan_catalog(sitting, file)
    here = chosen_thread(played_threads(sitting))
    return plan_characters(sitting, file, here.scene if here else MAIN_SCENE)


def _import(file: Spreadsheet) -> list[str]:
    previewed = request.form["previewed"]
    problems = attempt(lambda given: carry_out(given, _plan(given.sitting, file), previewed))
    return [problem.message for problem in problems]
