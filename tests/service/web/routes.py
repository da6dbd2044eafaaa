"""Sending a request to every route, and seeing that it changed nothing."""

from flask import url_for
from sqlalchemy import select

from service.store.models import Model

# Each names something that the abbey has, so that a refusal can't be for want of it.
ARGUMENTS = {"game": "abbey", "kind": "mybb", "post": "9001", "filename": "console.css"}


def requests_to(app):
    with app.test_request_context():
        return [
            (
                rule,
                method,
                url_for(rule.endpoint, **{n: ARGUMENTS.get(n, 1) for n in rule.arguments}),
            )
            for rule in app.url_map.iter_rules()
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
        ]


def everything_stored(console):
    with console.database.read() as connection:
        return {
            name: connection.execute(select(t)).all() for name, t in Model.metadata.tables.items()
        }


def send(client, method, path):
    form = {"csrf_token": client.csrf_token(), "verdict": "approve", "name": "x", "password": "x"}
    with client.open(path, method=method, data=form if method != "GET" else None) as response:
        response.make_sequence()
        return response
