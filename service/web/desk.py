"""The desk: a practice thread, or the place to paste a board's posts and copy the replies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus
from typing import Any

from flask import (
    Blueprint,
    abort,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug import Response

from service import demo
from service.desk import replies, thread
from service.desk.pasting import post_at_desk, record, record_deletion
from service.desk.silence import asking, confirm_silence, label_of
from service.forums import DESK
from service.referee import Referee
from service.referee.sitting import MAIN_SCENE, Sitting
from service.store.models.games import PostRow
from service.web.access import current_game
from service.web.context import current_service
from service.web.desk_forms import PasteForm
from service.web.desk_review import check
from webhooks.markup import to_html

blueprint = Blueprint("desk", __name__, url_prefix="/games/<game>/desk")

_COPIES_REMEMBERED = 20
_LARGEST_ID = 10**15


@blueprint.before_app_request
def lead_to_the_demo() -> Response | None:
    """From inside the console, `/` is still the queue."""
    if current_app.config["DEMO"] and request.path == "/" and not request.referrer:
        return redirect(url_for("desk.show", game=demo.GAME))
    return None


@blueprint.get("")
def show() -> str:
    with _sitting() as sitting:
        return _desk(sitting, PasteForm(sitting, _thread(sitting), author=request.args.get("as")))


@blueprint.get("/pulse")
def pulse() -> dict[str, str]:
    with _sitting() as sitting:
        return {"pulse": _pulse(sitting)}


@blueprint.post("/posts")
@blueprint.route("/posts/<post>", methods=["GET", "POST"])
def write(post: str | None = None) -> ResponseReturnValue:
    """A new post or an edit. One from a board is shown back before it is ruled on."""
    step = request.form.get("step")
    with _sitting(for_posts=True) as sitting:
        form = _edit_form(sitting, post) if post else PasteForm(sitting, _thread(sitting))
        form.is_prose = step == "prose"
        if not form.validate_on_submit() or step == "change":
            page = _render("edit", sitting, form=form) if post else _desk(sitting, form)
            return page, HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
        paste = form.paste()
        if sitting.is_pasted:
            checked = check(sitting, paste, request.form)
            if not (step in ("record", "prose") and checked.is_settled):
                return _render("review", sitting, form=form, checked=checked)
            paste = checked.paste
    record(current_service().database, current_service().clock, current_game().id, paste)
    if sitting.is_pasted:
        flash("The edit is recorded." if post else "The post is recorded.", "good")
        return _back(form.thread)
    return _back(form.thread, "latest", **{"as": paste.author})


@blueprint.post("/posts/<post>/delete")
def delete(post: str) -> Response:
    with _sitting(for_posts=True) as sitting:
        row = _post(sitting, post)
    record_deletion(current_service().database, current_service().clock, current_game().id, row)
    if sitting.is_pasted:
        flash("The deletion is recorded.", "good")
    return _back(row.thread, None if sitting.is_pasted else "latest")


@blueprint.post("/copied")
def copied() -> ResponseReturnValue:
    """So that "Mark as posted" never covers a reply that came after the GM copied."""
    session["copied"] = [*session.get("copied", ()), _message_id()][-_COPIES_REMEMBERED:]
    return "", HTTPStatus.NO_CONTENT


@blueprint.post("/posted")
def posted() -> Response:
    with current_service().database.write() as connection:
        replies.mark_posted(connection, current_game().id, request.form["source"], _message_id())
    return _back(request.args.get("thread"))


@blueprint.post("/silence")
def silence() -> Response:
    service, game_id = current_service(), current_game().id
    until = _moment(request.form["until"]) or abort(HTTPStatus.BAD_REQUEST)
    confirm_silence(service.database, game_id, min(until, service.clock()))
    Referee(service.database, service.clock).finish(game_id)
    return _back(request.args.get("thread"))


@contextmanager
def _sitting(*, for_posts: bool = False) -> Iterator[Sitting]:
    service = current_service()
    with service.database.read() as connection:
        sitting = Sitting(connection, current_game().id, service.clock())
        if for_posts and not (sitting.forum_kind == DESK and sitting.threads):
            abort(HTTPStatus.NOT_FOUND)
        yield sitting


def _scenes(sitting: Sitting) -> dict[str, str]:
    return {row.remote_id: row.scene for _, row in sorted(sitting.threads.items())}


def _thread(sitting: Sitting) -> str:
    scenes, wanted = _scenes(sitting), request.args.get("thread")
    if wanted and wanted not in scenes:
        abort(HTTPStatus.NOT_FOUND)
    return wanted or sitting.thread_of(MAIN_SCENE) or next(iter(scenes), "")


def _post(sitting: Sitting, remote_id: str) -> PostRow:
    post = post_at_desk(sitting, remote_id)
    return post if post and post.thread in _scenes(sitting) else abort(HTTPStatus.NOT_FOUND)


def _message_id() -> int:
    number = request.form.get("number", type=int) or 0
    return number if 0 < number < _LARGEST_ID else abort(HTTPStatus.BAD_REQUEST)


def _moment(typed: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(typed).astimezone(UTC)
    return None


def _back(in_thread: str | None, anchor: str | None = None, **query: Any) -> Response:
    address = url_for("desk.show", thread=in_thread, _anchor=anchor, **query)
    return redirect(address, HTTPStatus.SEE_OTHER)


def _pulse(sitting: Sitting) -> str:
    """Changes whenever the desk has something new to show."""
    waiting = replies.count_waiting(sitting.connection, sitting.game.id)
    return f"{sitting.game.last_entry} {waiting} {len(asking(sitting, sitting.now))}"


def _render(name: str, sitting: Sitting, **context: Any) -> str:
    return render_template(
        f"desk/{name}.html",
        sitting=sitting,
        as_html=partial(to_html, dialect=sitting.dialect, labels=sitting.setup.labels),
        label_of=partial(label_of, sitting),
        **context,
    )


def _desk(sitting: Sitting, form: PasteForm) -> str:
    scenes = _scenes(sitting)
    until = _moment(request.args.get("until", "")) or sitting.now
    context: dict[str, Any] = {"form": form, "threads": scenes, "pulse": _pulse(sitting)}
    if sitting.forum_kind == DESK and scenes:
        context["page"] = page = thread.page_of(sitting, form.thread, until)
        context["standing"] = thread.standing(sitting, scenes[form.thread])
        if not sitting.is_pasted:
            is_sample = current_app.config["DEMO"] and sitting.game.name == demo.GAME
            context["examples"] = demo.script().examples if is_sample else ()
            messages = thread.with_replies(sitting, form.thread, page, until)
            return _render("practice", sitting, messages=messages, **context)
    return _render(
        "board",
        sitting,
        waiting=replies.waiting(sitting, session.get("copied", ())),
        waiting_count=replies.count_waiting(sitting.connection, sitting.game.id),
        posted=replies.lately_posted(sitting),
        asking=asking(sitting, sitting.now),
        **context,
    )


def _edit_form(sitting: Sitting, remote_id: str) -> PasteForm:
    post = _post(sitting, remote_id)
    shown = thread.as_posting(sitting, post)
    return PasteForm(sitting, post.thread, post, text=shown.text, link=shown.link)
