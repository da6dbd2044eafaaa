"""A game's main page: each thread's table, and the GM's controls for it."""

from datetime import datetime
from http import HTTPStatus

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from rules import ACTIVITY, BESTIARY
from rules.files import Problem
from service.referee.sitting import Sitting
from service.table.cells import as_text
from service.table.controls import use_control
from service.table.fights import recent_fights
from service.table.ledger import read_ledger
from service.table.threads import PlayedThread, played_threads, roster
from service.web.context import current_service
from service.web.forms import form_page
from service.web.overriding import attempt, chosen_thread, new_form_id, reading

blueprint = Blueprint("table", __name__, url_prefix="/games/<game>")
blueprint.add_app_template_global(new_form_id)
blueprint.add_app_template_global(as_text)

_LATEST_SHOWN = 3


@blueprint.route("/", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    problems: list[Problem] = []
    if request.method == "POST" and not (problems := _use_control()):
        return redirect(url_for(".show", thread=request.args.get("thread")))
    with reading() as sitting:
        threads = played_threads(sitting)
        here = chosen_thread(threads)
        return form_page(
            "table/table.html",
            threads=threads,
            here=here,
            problems=[problem.message for problem in problems],
            **(_contents(sitting, here) if here else {}),
        )


def _use_control() -> list[Problem]:
    with reading() as sitting:
        here = chosen_thread(played_threads(sitting)) or abort(HTTPStatus.NOT_FOUND)
    form = request.form
    seen = form.get("seen", type=datetime.fromisoformat)
    as_of = seen if seen and seen.tzinfo else current_service().clock()
    return attempt(
        lambda override: use_control(
            override, here.scene, form.get("do", ""), form.getlist("who"), form.to_dict(), as_of
        )
    )


def _contents(sitting: Sitting, here: PlayedThread) -> dict[str, object]:
    rules = sitting.setup.rules
    entries = sorted((entry.name, entry.kind) for entry in rules.catalog.values())
    return {
        "now": sitting.now,
        "roster": roster(sitting, here.scene, request.args.get("q", "")),
        "latest": read_ledger(sitting, scene=here.scene, size=_LATEST_SHOWN).records,
        "fights": recent_fights(sitting, here.scene),
        "pools": [(name, rules.fields[name].label) for name in rules.rules.pools],
        "verbs": list(dict.fromkeys(forms[0].lead[0] for forms in rules.ruleset.forms.values())),
        "bestiary": [name for name, kind in entries if kind == BESTIARY],
        "activities": [name for name, kind in entries if kind == ACTIVITY],
    }
