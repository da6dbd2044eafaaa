"""Who may see a page.

Every view needs a signed-in user unless it is `@public`. One whose address holds `<game>` also
needs the operator or one of that game's GMs. It takes no `game` argument, but calls
`current_game()`, and `url_for` fills the name in for it. An archived game takes no form unless
the view is `@even_if_archived`.
"""

from collections.abc import Callable
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any
from urllib.parse import unquote, urlsplit

from flask import Flask, abort, current_app, g, redirect, render_template, request, session, url_for
from sqlalchemy import Row, select
from werkzeug import Response

from service.accounts.grants import run_by
from service.accounts.sessions import user_of_session
from service.accounts.users import User
from service.store.models.games import GameRow
from service.web.context import current_service
from service.web.kept_forms import KeptForm, own_address

DEMO_USER = User(id=0, name="GM", operator=True)
_LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


def public[View: Callable[..., Any]](view: View) -> View:
    """Goes below the route's decorator."""
    vars(view)["audience"] = "public"
    return view


def operator_only[View: Callable[..., Any]](view: View) -> View:
    """Goes below the route's decorator."""
    vars(view)["audience"] = "operator"
    return view


def even_if_archived[View: Callable[..., Any]](view: View) -> View:
    """Goes below the route's decorator."""
    vars(view)["even_if_archived"] = True
    return view


def audience_of(app: Flask, endpoint: str) -> str:
    if endpoint == "static":
        return "public"
    return str(getattr(app.view_functions[endpoint], "audience", "gm"))


def signed_in_user() -> User | None:
    if "user" not in g:
        g.user = DEMO_USER if current_app.config["DEMO"] else _user_of_cookie()
    user: User | None = g.user
    return user


def current_user() -> User:
    return signed_in_user() or abort(HTTPStatus.NOT_FOUND)


def current_game() -> Row[Any]:
    """The game's row in `games`, as it stood when the request began."""
    game: Row[Any] = g.get("game") or abort(HTTPStatus.NOT_FOUND)
    return game


def guard(app: Flask) -> None:
    app.before_request(_admit)
    app.url_defaults(_name_the_game)


def _admit() -> Response | None:
    if current_app.config["DEMO"] and not _is_local():
        abort(HTTPStatus.FORBIDDEN, "The demo answers only on the computer that runs it.")
    if request.endpoint is None or request.view_args is None:
        return None  # No route matched, and Flask is about to say so.
    audience = audience_of(current_app, request.endpoint)
    if audience == "public":
        return None
    user = signed_in_user()
    if user is None:
        return _ask_to_sign_in()
    if audience == "operator" and not user.operator:
        abort(HTTPStatus.NOT_FOUND)
    if "game" in request.view_args:
        _open_game(unquote(request.view_args.pop("game")), user, request.endpoint)
    return None


def _ask_to_sign_in() -> Response:
    if kept := KeptForm.just_sent():
        page = render_template("accounts/sign_in.html", kept=kept, wanted=own_address())
        return Response(page, HTTPStatus.FORBIDDEN, mimetype="text/html")
    wanted = own_address() if request.method == "GET" else "/"
    return redirect(url_for("accounts.sign_in", next=None if wanted == "/" else wanted))


def _open_game(name: str, user: User, endpoint: str) -> None:
    with current_service().database.read() as connection:
        game = connection.execute(select(GameRow).filter_by(name=name).where(run_by(user))).first()
    g.game = game or abort(HTTPStatus.NOT_FOUND)
    is_allowed = hasattr(current_app.view_functions[endpoint], "even_if_archived")
    if g.game.archived and request.method == "POST" and not is_allowed:
        abort(HTTPStatus.CONFLICT)


def _name_the_game(endpoint: str, values: dict[str, Any]) -> None:
    if "game" not in values and "game" in g:
        takes_game = endpoint in current_app.view_functions and (
            current_app.url_map.is_endpoint_expecting(endpoint, "game")
        )
        values.update({"game": g.game.name} if takes_game else {})
    if "game" in values:
        # Servers decode an address once before routing it, so a slash is encoded twice.
        values["game"] = values["game"].replace("%", "%25").replace("/", "%2F")


def _user_of_cookie() -> User | None:
    if "token" not in session:
        return None
    service = current_service()
    with service.database.read() as connection:
        return user_of_session(connection, session["token"], service.clock())


def _is_local() -> bool:
    """The Host matters too, since any web page can point a name of its own at loopback."""
    host = urlsplit(f"//{request.host}").hostname
    return host in _LOOPBACK_HOSTS and ip_address(request.remote_addr or "0.0.0.0").is_loopback
