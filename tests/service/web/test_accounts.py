from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from click.testing import CliRunner
from sqlalchemy import select
from werkzeug.security import generate_password_hash

from service.accounts import users
from service.accounts.admissions import first_start_path
from service.cli import main
from service.store.models import Model
from service.web import create_app
from tests.service.web.console import Console, html, words

PASSWORD = "lantern in the café"


@pytest.fixture
def console(database, tmp_path, monkeypatch):
    def cheap(password, _method):
        return generate_password_hash(password, "scrypt:256:8:1")

    monkeypatch.setattr(users, "generate_password_hash", cheap)
    return Console(database, tmp_path)


def first_link(console):
    with console.database.write() as connection:
        return first_start_path(connection, console.clock())


@pytest.fixture
def odile(console):
    client = console.stranger()
    client.submit(first_link(console), name="Odile", password=PASSWORD)
    return client


def is_signed_in(client):
    return client.get("/").status_code == 200


def sign_in(client, name="Odile", password=PASSWORD, path="/sign-in"):
    return client.submit(path, name=name, password=password)


def invite(operator, **grants):
    token = html(operator.get("/people")).css_first("[name=token]").attributes["value"]
    page = operator.submit("/people/invitations", token=token, note="Gwen", **grants)
    return html(page).css_first("#link").attributes["value"]


def test_one_operator_comes_of_many_first_links_used_at_once(console):
    links = [first_link(console) for _ in range(3)] * 2

    def use(number):
        client = console.stranger()
        client.submit(links[number], name=f"Operator {number}", password=PASSWORD)
        return is_signed_in(client)

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(use, range(6))) == 1
    assert first_link(console) is None
    assert "no longer works" in words(console.stranger().get(links[0]))


def test_a_mistake_keeps_the_name_and_the_link(console):
    client, link = console.stranger(), first_link(console)
    page = client.submit(link, name="Odile", password="short")
    assert "10 characters or more" in html(page).css_first(".error").text()
    assert html(page).css_first("#name").attributes["value"] == "Odile"
    assert "Connect a forum" in words(client.submit(link, name="Odile", password=PASSWORD))


def test_no_password_link_or_session_is_stored_as_it_is(console, odile):
    token = invite(odile).rpartition("/")[2]
    with odile.session_transaction() as session, console.database.read() as connection:
        stored = repr([connection.execute(select(t)).all() for t in Model.metadata.sorted_tables])
        assert not [each for each in (PASSWORD, token, session["token"]) if each in stored]


@pytest.mark.usefixtures("odile")
def test_signing_in_forgives_how_a_keyboard_spells(console):
    client = console.stranger()
    assert "don't match" in words(sign_in(client, password="lantern"))
    assert "don't match" in words(sign_in(client, name="Nobody"))
    assert not is_signed_in(client)
    sign_in(client, " odile ", "lantern in the cafe\N{COMBINING ACUTE ACCENT}")
    assert is_signed_in(client)


@pytest.mark.usefixtures("odile")
def test_signing_in_leads_on_only_within_the_site(console):
    for wanted, reached in [("/people", "/people"), ("//a.example", "/"), ("/\\a.example", "/")]:
        client = console.stranger()
        form = {"csrf_token": client.csrf_token(), "name": "Odile", "password": PASSWORD}
        assert client.post("/sign-in", query_string={"next": wanted}, data=form).location == reached


def test_guesses_are_limited_across_processes_but_lock_no_known_browser_out(
    console, odile, tmp_path
):
    processes = [console, Console(console.database, tmp_path)]

    def guess(number):
        return sign_in(processes[number % 2].stranger(), password=f"guess {number}").status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(guess, range(12))) == [422] * 8 + [429] * 4
    assert sign_in(console.stranger()).status_code == 429
    odile.submit("/sign-out")
    assert sign_in(odile).status_code == 200
    console.wait(minutes=15)
    assert sign_in(console.stranger()).status_code == 200


def test_a_session_holds_in_every_process_until_it_is_signed_out(console, odile):
    copy = create_app(console.database).test_client()
    copy.set_cookie("turnkeeper", odile.get_cookie("turnkeeper").value)
    assert is_signed_in(copy)
    odile.submit("/sign-out")
    assert not is_signed_in(copy)


def test_the_cookie_is_secure_behind_an_https_proxy(console):
    def cookie(**headers):
        return console.stranger().get("/sign-in", headers=headers).headers["Set-Cookie"]

    assert "Secure; HttpOnly; Path=/; SameSite=Lax" in cookie(**{"X-Forwarded-Proto": "https"})
    assert "Secure" not in cookie()


def test_links_that_are_handed_on_start_with_the_public_address(odile):
    proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "localhost"}
    offered = html(odile.get("/address", headers=proxied)).css_first("#address")
    assert offered.attributes["value"] == "https://localhost"
    odile.submit("/address", address="https://referee.example")
    assert invite(odile).startswith("https://referee.example/welcome/")


def test_an_invitation_gives_what_was_ticked_once(console, odile):
    abbey, _ = console.load(), console.load(name="tower", threads=[7])
    link, gwen = invite(odile, games=abbey.id), console.stranger()
    assert "already called odile" in words(gwen.submit(link, name="odile", password=PASSWORD))
    home = words(gwen.submit(link, name="Gwen", password=PASSWORD))
    assert ("abbey" in home, "tower" in home) == (True, False)
    assert console.stranger().submit(link, name="Twin", password=PASSWORD).status_code == 404
    access = html(odile.get("/people")).css_first("details form").attributes["action"]
    odile.submit(access, forums=abbey.forum_id)
    assert gwen.get("/games/abbey/queue").status_code == 404
    odile.submit(access.replace("access", "remove"))
    assert not is_signed_in(gwen)


def test_an_invitation_can_be_withdrawn_and_expires(console, odile):
    withdrawn = invite(odile)
    digest = html(odile.get("/people")).css_first("[name=digest]").attributes["value"]
    odile.submit("/people/invitations/withdraw", digest=digest)
    old = invite(odile)
    assert [console.stranger().get(link).status_code for link in (withdrawn, old)] == [404, 200]
    console.wait(days=7)
    assert console.stranger().get(old).status_code == 404


def test_a_reset_from_the_command_line_signs_out_every_other_browser(console, odile):
    run = partial(CliRunner().invoke, main, env={"DATABASE_URL": console.database.url})
    assert "Did you mean Odile?" in run(["reset-password", "Odil"]).output
    link, client = run(["reset-password"]).output.split()[-1], console.stranger()
    client.submit(link[link.index("/welcome") :], password="another long one")
    assert (is_signed_in(client), is_signed_in(odile)) == (True, False)
    assert sign_in(console.stranger()).status_code == 422


def test_changing_a_password_takes_the_present_one(console, odile):
    assert odile.submit("/account", current="wrong", password="another long one").status_code == 422
    assert "is changed" in words(
        odile.submit("/account", current=PASSWORD, password="a new one too")
    )
    assert sign_in(console.stranger(), password="a new one too").status_code == 200
