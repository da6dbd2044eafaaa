"""The approval queue, which is the home page."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection, Row

from rules import RefusalError
from rules.names import spoken
from service.accounts.grants import forums_of
from service.approvals.deciding import decide_many, decide_one
from service.approvals.items import Case, open_cases
from service.desk.silence import games_asking
from service.games.listing import games_of
from service.referee.overrides import AlreadyAppliedError, Override
from service.referee.sitting import Sitting
from service.referee.wording import Approve, Later, Reject
from service.web.access import current_user
from service.web.context import current_service
from service.web.display import counted, game_summary
from service.web.forms import form_page, typed
from service.web.overriding import applying

blueprint = Blueprint("queue", __name__)

PAGE = 10
_LATER: dict[str, Later] = {"undo": "undo", "keep": "keep"}
_SUPPLIED = "supply."


@dataclass(frozen=True, slots=True)
class _Section:
    game: Row[Any]
    cases: list[Case]
    prices: list[str]


@blueprint.get("/")
def home() -> str:
    user = current_user()
    with current_service().database.read() as connection:
        every_game = games_of(connection, user)
        games = [game for game in every_game if not game.archived]
        shown = [game for game in games if game.waiting][:PAGE]
        return render_template(
            "queue/home.html",
            games=games,
            is_new=not every_game,
            sections=[_section(connection, game, 0, PAGE // len(shown)) for game in shown],
            others=[game for game in games if game not in shown and (game.waiting or game.to_copy)],
            asking=games_asking(connection, user, current_service().clock()),
            forums=forums_of(connection, user),
        )


@blueprint.get("/games/<game>/queue")
@blueprint.get("/games/<game>/queue/from/<int:first>")
def of_game(first: int = 0) -> str:
    return render_template("queue/game.html", section=_own_section(first, PAGE))


@blueprint.post("/games/<game>/queue/<int:number>")
def decide(number: int) -> ResponseReturnValue:
    supplied = {
        name.removeprefix(_SUPPLIED): typed(name)
        for name in request.form
        if name.startswith(_SUPPLIED)
    }
    try:
        with applying() as override:
            decide_one(override, number, request.form["stamp"], _decision(), supplied)
    except RefusalError as error:
        section = _own_section(number, 1)
        if section.cases and section.cases[0].item.number == number:
            return form_page("queue/game.html", section=section, problem=str(error))
        flash(str(error), "warn")
    except AlreadyAppliedError:
        flash(f"Queue item {number} has already been decided.", "warn")
    else:
        _report(f"Queue item {number} is", override)
    return _back()


@blueprint.post("/games/<game>/queue")
def decide_ticked() -> ResponseReturnValue:
    ticked = (each.partition(":") for each in request.form.getlist("item"))
    stamps = {int(n): stamp for n, _, stamp in ticked if n.isdecimal() and len(n) < 16}
    try:
        with suppress(AlreadyAppliedError):
            with applying() as override:
                refused = decide_many(override, stamps, _decision())
            _report(counted(len(stamps) - len(refused), "item is", "items are"), override)
            if refused:
                flash("\n".join(f"Item {n} is left: {why}" for n, why in refused.items()), "warn")
    except RefusalError as error:
        return form_page("queue/game.html", section=_own_section(0, PAGE), bulk_problem=str(error))
    return _back()


def _section(connection: Connection, game: Row[Any], first: int, most: int) -> _Section:
    sitting = Sitting(connection, game.id, current_service().clock())
    prices = list(map(spoken, sitting.setup.rules.ruleset.action_types))
    return _Section(game, open_cases(sitting, first, most), prices)


def _own_section(first: int, most: int) -> _Section:
    game = game_summary()
    with current_service().database.read() as connection:
        return _section(connection, game, first, most)


def _decision() -> Approve | Reject:
    if request.form["verdict"] == "reject":
        return Reject(reason=typed("reason"))
    # A browser sends every line break as CRLF.
    amended = "\n".join(request.form.get("amended", "").strip().splitlines())
    return Approve(
        as_type=typed("price") or None,
        later=_LATER.get(typed("later"), "ask"),
        amended=amended if amended.split() != request.form.get("posted", "").split() else None,
    )


def _report(subject: str, override: Override) -> None:
    verdict = "rejected" if request.form["verdict"] == "reject" else "approved"
    answer = "waits at the desk" if override.sitting.is_pasted else "is on its way to the thread"
    flash(f"{subject} {verdict}. The answer {answer}.", "good")


def _back() -> ResponseReturnValue:
    return redirect(url_for(".home" if request.args.get("back") == "home" else ".of_game"))
