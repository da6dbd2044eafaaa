"""The operator's page for the address that players' links start with."""

import os
from http import HTTPStatus

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.links import PUBLIC_ADDRESS, VARIABLE, clean_address, set_public_address
from service.web.access import operator_only
from service.web.context import current_service

blueprint = Blueprint("address", __name__)


@blueprint.route("/address", methods=["GET", "POST"])
@operator_only
def edit() -> ResponseReturnValue:
    database = current_service().database
    if request.method == "GET":
        with database.read() as connection:
            return _page(connection.scalar(PUBLIC_ADDRESS))
    typed = request.form.get("address", "").strip()
    try:
        address = clean_address(typed) if typed else None
    except ValueError as error:
        return _page(typed, str(error)), HTTPStatus.UNPROCESSABLE_ENTITY
    with database.write() as connection:
        set_public_address(connection, address)
    flash(f"New replies will carry {'a' if address else 'no'} link.", "good")
    return redirect(url_for("address.edit"), HTTPStatus.SEE_OTHER)


def _page(address: str | None, error: str | None = None) -> str:
    preset = VARIABLE if os.environ.get(VARIABLE) else None
    return render_template("players/address.html", address=address, error=error, preset=preset)
