"""Signing in."""

from flask import Blueprint, render_template

from service.web.access import public

blueprint = Blueprint("accounts", __name__)


@blueprint.get("/sign-in")
@public
def sign_in() -> str:
    return render_template("base.html")
