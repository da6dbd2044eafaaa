"""What protects every page: cookies, CSRF tokens, headers and error pages."""

from http import HTTPStatus

from flask import Flask, Response, abort, render_template, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter

from service.accounts.sessions import SESSION_LIFE
from service.web import access
from service.web.kept_forms import KeptForm, own_address

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Some addresses are secrets.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_EXPLANATIONS: dict[int | None, tuple[str, str]] = {
    HTTPStatus.NOT_FOUND: (
        "There is no such page",
        "The address may be mistyped, or the page may belong to somebody else's game.",
    ),
    HTTPStatus.CONFLICT: (
        "The game is archived",
        "Nothing was changed. Reopen the game, then come back to this page and reload it.",
    ),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: (
        "That is too large",
        "A form or a file can hold up to 1 MB. Nothing was changed.",
    ),
    HTTPStatus.INTERNAL_SERVER_ERROR: (
        "Something went wrong",
        "The fault is Turnkeeper's, and the server's log has the details.",
    ),
}


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


class _StorableInteger(IntegerConverter):
    regex = "[0-9]{1,15}"


def protect(app: Flask) -> None:
    app.url_map.converters["int"] = _StorableInteger
    app.config.update(
        SESSION_COOKIE_NAME="turnkeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SESSION_LIFE,
        WTF_CSRF_TIME_LIMIT=None,  # A GM may leave a page open for days.
        WTF_CSRF_SSL_STRICT=False,  # It compares hosts, which a proxy may have rewritten.
    )
    app.session_interface = _Cookies()
    app.before_request(_refuse_nul)
    access.guard(app)
    CSRFProtect(app)
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, _error_page)


def _refuse_nul() -> None:
    """Nobody can type one, and PostgreSQL can't store it."""
    typed = (text for texts in request.values.listvalues() for text in texts)
    if "\0" in request.path or any("\0" in text for text in typed):
        abort(HTTPStatus.BAD_REQUEST, "The text holds a NUL character, which can't be stored.")


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _error_page(error: HTTPException) -> Response:
    heading, advice = _EXPLANATIONS.get(error.code, (error.name, error.description))
    if isinstance(error, CSRFError):
        if kept := KeptForm.just_sent():
            return Response(kept.page(own_address()), error.code)
        heading = "That form has expired"
        advice = "Nothing was changed. Go back, reload the page and send it again."
    page = render_template("error.html", heading=heading, advice=advice)
    return Response(page, error.code, error.get_headers())
