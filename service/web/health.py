"""The operator's view of whether posts are coming in and replies going out."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from service import health
from service.games.listing import games_of
from service.retrying import resume_forum, retry_refused
from service.web.access import current_user, operator_only
from service.web.context import current_service

blueprint = Blueprint("health", __name__, url_prefix="/health")


@blueprint.get("")
@operator_only
def show() -> str:
    service = current_service()
    now = service.clock()
    with service.database.read() as connection:
        return render_template(
            "forums/health.html",
            beat=health.last_beat(connection),
            stalled=health.silence(connection, service.started_at, now) > health.STALLED_AFTER,
            lag=health.lag(connection, now),
            forums=health.forum_health(connection),
            games=games_of(connection, current_user()),
            troubled=health.troubled_replies(connection),
            threads=health.unread_threads(connection),
        )


@blueprint.post("/<int:forum_id>/retry")
@operator_only
def retry(forum_id: int) -> ResponseReturnValue:
    service = current_service()
    with service.database.write() as connection:
        retry_refused(connection, forum_id, service.clock())
        resume_forum(connection, forum_id, service.clock())
    flash("Trying again now. Reload in a moment to see how it went.", "good")
    return redirect(url_for(".show"))
