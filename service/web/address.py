"""The operator's page for the address that players' links start with."""

import os
from http import HTTPStatus

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.links import PUBLIC_ADDRESS, VARIABLE, clean_address, set_public_address
from service.web.access import operator_only
from service.web.context import current_service

blueprint = Blueprint("address", __name__)


@blueprint.app_template_global()
def site_address() -> str:
    """For an address that is handed on. A proxy may have hidden the one that the browser used."""
    with current_service().database.read() as connection:
        return connection.scalar(PUBLIC_ADDRESS) or request.url_root.rstrip("/")


@blueprint.route("/address", methods=["GET", "POST"])
@operator_only
def edit() -> ResponseReturnValue:
    database = current_service().database
    if request.method == "GET":
        with database.read() as connection:
            address = connection.scalar(PUBLIC_ADDRESS)
        # Only an address that came through an HTTPS proxy is likely to be one that players reach.
        return _page(address or (site_address() if request.is_secure else None), is_off=not address)
    typed = request.form.get("address", "").strip()
    try:
        address = clean_address(typed) if typed else None
    except ValueError as error:
        return _page(typed, str(error)), HTTPStatus.UNPROCESSABLE_ENTITY
    with database.write() as connection:
        set_public_address(connection, address)
    flash(f"New replies will carry {'a' if address else 'no'} link.", "good")
    return redirect(url_for("address.edit"), HTTPStatus.SEE_OTHER)


def _page(address: str | None, error: str | None = None, *, is_off: bool = False) -> str:
    preset = VARIABLE if os.environ.get(VARIABLE) else None
    return render_template(
        "players/address.html", address=address, error=error, preset=preset, is_off=is_off
    )
