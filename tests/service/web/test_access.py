"""Every route, present and future: who gets nothing from it."""

import pytest
from flask import url_for

from service.web import create_app
from service.web.access import audience_of
from tests.service.web.console import words
from tests.service.web.routes import everything_stored, requests_to, send

PUBLIC = {"static", "healthz.healthz", "accounts.sign_in", "accounts.welcome"}
FOR_ANY_GM = {
    "accounts.account",
    "accounts.sign_out",
    "games.index",
    "games.new",
    "games.upload",
    "queue.home",
}
PRIVATE = ("abbey", "lantern", "Mira", "Ogre", "chandelier", "Gwen")


@pytest.fixture
def played(console, gm, operator):
    console.post("ana", "[action]attack Ogre[/action]")
    console.post("bo", "[action]swing from the chandelier[/action]")


@pytest.fixture
def rival(console):
    game = console.load(name="tower", forum={"name": "beacon", "kind": "desk"}, characters={})
    return console.sign_in("Rhys", games=[game.id], forums=[game.forum_id])


def test_only_the_known_routes_are_public_or_open_to_any_gm(console):
    for rule in console.app.url_map.iter_rules():
        audience = audience_of(console.app, rule.endpoint)
        if audience == "public":
            assert rule.endpoint in PUBLIC or rule.endpoint.startswith("players.")
        elif audience == "gm":
            assert "game" in rule.arguments or rule.endpoint in FOR_ANY_GM


@pytest.mark.usefixtures("played")
def test_a_stranger_gets_nothing_from_any_route(console):
    before = everything_stored(console)
    for rule, method, path in requests_to(console.app):
        response = send(console.stranger(), method, path)
        if rule.endpoint.startswith("players."):
            assert response.status_code == 404, path
        elif rule.endpoint not in PUBLIC:
            assert response.location.startswith("/sign-in"), path
        assert not [word for word in PRIVATE if word in response.text and word not in path], path
    assert everything_stored(console) | {"attempts": []} == before


@pytest.mark.usefixtures("played")
def test_another_games_gm_gets_nothing_from_any_route(console, gm, rival):
    before, own = everything_stored(console), set()
    for rule, method, path in requests_to(console.app):
        if rule.endpoint == "accounts.sign_out":
            continue
        response = send(rival, method, path)
        if rule.endpoint not in PUBLIC | FOR_ANY_GM:
            assert response.status_code == 404, path
        assert not [word for word in PRIVATE if word in response.text], path
        if method == "GET" and send(gm, method, path).status_code == 200:
            own.add(rule.endpoint)
    assert everything_stored(console) | {"attempts": []} == before
    assert {"queue.of_game", "setup.download", "desk.write", "ledger.index"} <= own


@pytest.mark.usefixtures("played")
def test_no_form_is_taken_without_its_csrf_token(console, operator):
    before = everything_stored(console)
    for _, method, path in requests_to(console.app):
        if method != "GET":
            response = operator.open(path, method=method, data={"verdict": "approve"})
            assert (response.status_code, "form has expired" in response.text) == (400, True), path
    assert everything_stored(console) == before


def test_pages_allow_no_inline_script_and_are_not_cached(gm):
    headers = gm.get("/").headers
    assert "default-src 'none'; script-src 'self'" in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("name", ["Ash/Ember", "100% <b>real</b>?", "Café %2F #1"])
def test_a_game_of_any_name_has_pages(console, operator, name):
    console.load(name=name)
    with console.app.test_request_context():
        page = operator.get(url_for("setup.threads", game=name))
    assert page.status_code == 200
    assert "<b>real" not in page.text


@pytest.mark.parametrize("path", ["/games/a%00b/queue", "/?x=%00", f"/forums/{10**30}"])
def test_what_no_database_could_hold_is_refused(operator, path):
    assert operator.get(path).status_code in (400, 404)


@pytest.mark.parametrize(
    ("host", "address", "status"),
    [
        ("localhost:8000", "127.0.0.1", 200),
        ("[::1]:8000", "::1", 200),
        ("rebound.example", "127.0.0.1", 403),
        ("localhost", "192.0.2.7", 403),
    ],
)
def test_the_demo_signs_in_only_its_own_computer(console, game, host, address, status):
    client = create_app(console.database, demo=True).test_client()
    headers = {"Host": host, "X-Forwarded-For": "127.0.0.1", "X-Forwarded-Host": "localhost"}
    response = client.get("/games", headers=headers, environ_base={"REMOTE_ADDR": address})
    assert (response.status_code, "abbey" in words(response)) == (status, status == 200)
