"""The ledger, one ruling with what can be done about it, and a fight's chart."""

from http import HTTPStatus
from itertools import islice

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules import sheet_changes
from rules.files import Problem
from service import links
from service.referee.ledger import changes_of
from service.referee.sitting import Sitting
from service.referee.undoing import numbered
from service.store.models.games import EntryRow
from service.table.fights import chart_of, fight_begun_by, recent_fights
from service.table.ledger import read_ledger, record_of
from service.table.second_thoughts import Answer, carry_out, review_of
from service.table.sheets import main_table
from service.table.threads import played_threads
from service.web.forms import form_page, one_line, typed
from service.web.overriding import attempt, reading

blueprint = Blueprint("ledger", __name__, url_prefix="/games/<game>/ledger")

_MOST_CHANGES = 60


@blueprint.get("/")
def index() -> str:
    query, thread = request.args.get("q", ""), request.args.get("thread")
    with reading() as sitting:
        threads = played_threads(sitting)
        scene = next((each.scene for each in threads if each.thread == thread), None)
        page = read_ledger(sitting, query, scene, request.args.get("before", type=int))
        fights = [(each.thread, recent_fights(sitting, each.scene)) for each in threads]
    return render_template("table/ledger.html", page=page, threads=threads, fights=fights)


@blueprint.route("/<int:number>", methods=["GET", "POST"])
def ruling(number: int) -> ResponseReturnValue:
    problems: list[Problem] = []
    if request.method == "POST":
        answer = _answer()
        if not (problems := attempt(lambda override: carry_out(override, number, answer))):
            return redirect(url_for(".index"))
    with reading() as sitting:
        entry = _entry(sitting, number)
        return form_page(
            "table/ruling.html",
            record=record_of(sitting, entry),
            changes=list(
                islice(sheet_changes(main_table(sitting), changes_of(entry)), _MOST_CHANGES)
            ),
            key=links.key_for(sitting.setup.secret, sitting.game.id, number),
            review=review_of(sitting, entry),
            fight=fight_begun_by(sitting, entry),
            problems=[problem.message for problem in problems],
        )


@blueprint.get("/<int:number>/fight")
def fight(number: int) -> str:
    with reading() as sitting:
        begun = fight_begun_by(sitting, _entry(sitting, number)) or abort(HTTPStatus.NOT_FOUND)
        chart, thread = chart_of(sitting, begun), sitting.thread_of(begun.scene)
    return render_template("table/fight.html", fight=begun, chart=chart, thread=thread)


def _entry(sitting: Sitting, number: int) -> EntryRow:
    return numbered(sitting, number) or abort(HTTPStatus.NOT_FOUND)


def _answer() -> Answer:
    return Answer(
        amend=typed("do") == "amend",
        later=typed("later"),
        seen=typed("seen"),
        commands=[one_line(text) for text in request.form.getlist("command")],
        entity=typed("who"),
        field=typed("field"),
        amount=typed("amount"),
    )
