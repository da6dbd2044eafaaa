"""The approval queue, which is the home page."""

from flask import Blueprint, render_template

blueprint = Blueprint("queue", __name__)


@blueprint.get("/")
def home() -> str:
    return render_template("base.html")
