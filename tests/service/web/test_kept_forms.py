"""A form that is sent after its sign-in or its token has expired."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import update
from werkzeug.security import generate_password_hash

from service.store.models.accounts import UserRow
from tests.service.web.browsing import go
from tests.service.web.console import html, words
from tests.service.web.desk import DESK, press
from tests.service.web.routes import everything_stored, requests_to

PASSWORD = "a lantern in the fog"
OWN_PAGE = {"Sec-Fetch-Site": "same-origin"}
TYPED = '\n“Wait,” she says. <b>&amp;</b> "🔥"\n\n  [roll=Luck]d6[/roll]'


@pytest.fixture
def gm(console, gm):
    with console.database.write() as connection:
        cheap = generate_password_hash(PASSWORD, "scrypt:256:8:1")
        connection.execute(update(UserRow).values(password_hash=cheap))
    return gm


def sign_in(page, password=PASSWORD):
    page.get_by_label("Name").fill("Gwen")
    page.get_by_label("Password").fill(password)
    go(page, "Sign in")


def test_a_paste_outlasts_the_cookie_and_a_wrong_password(console, page):
    page.goto(DESK)
    page.get_by_label("Post", exact=True).fill(TYPED)
    page.get_by_label("Author").select_option("bo")
    page.context.clear_cookies()
    go(page, "Find the commands")
    expect(page.get_by_text("What you typed is kept")).to_be_visible()
    sign_in(page, "a guess")
    expect(page.get_by_text("don't match")).to_be_visible()
    sign_in(page)
    go(page, "Send it now")
    go(page, "Rule on it")
    go(page, "Record an edit", "link")
    expect(page.get_by_role("heading", level=1)).to_contain_text("edit")
    expect(page.get_by_label("Post", exact=True)).to_have_value(TYPED.strip())
    assert len(console.replies()) == 1


def test_a_page_from_before_the_last_sign_in_asks_only_for_its_file(console, page):
    file = {"name": "npcs.csv", "mimeType": "text/csv", "buffer": b"name,level\r\nZoe,2\r\n"}
    page.goto("/games/abbey/sheets/import")
    page.get_by_label("A CSV file").set_input_files(file)
    console.wait(days=31)
    other_tab = page.context.new_page()
    other_tab.goto("/games")
    sign_in(other_tab)
    go(page, "Preview")
    page.get_by_label("The file").set_input_files(file)
    go(page, "Send it now")
    expect(page.get_by_role("button", name="Import 1 row")).to_be_visible()


@pytest.mark.parametrize("is_signed_in", [True, False])
@pytest.mark.parametrize(
    ("headers", "is_kept"),
    [
        (OWN_PAGE, True),
        ({"Origin": "http://localhost"}, True),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"}, False),
        ({"Origin": "http://elsewhere.example"}, False),
        ({}, False),
    ],
)
def test_every_form_is_kept_if_it_is_this_sites_own_and_none_is_applied(
    console, game, operator, is_signed_in, headers, is_kept
):
    client = operator if is_signed_in else console.stranger()
    form = {"csrf_token": "stale", "text": "a long story", "password": "hush", "api_key": "hush"}
    before = everything_stored(console)
    for _, method, path in requests_to(console.app):
        if method == "POST":
            page = client.post(path, data=form, headers=headers).text
            assert ("a long story" in page, "hush" in page) == (is_kept, False), path
    assert everything_stored(console) == before


def test_a_form_outlasts_a_lockout_and_applies_once_however_often_it_is_sent(console, gm):
    client, address = console.stranger(), "/games/abbey/?thread=412"
    form = {"form": "one", "do": "damage", "who": ["Ogre", "Mira"], "amount": "5", "pool": "hp"}
    page = client.post(address, data=form, headers=OWN_PAGE)
    for _ in range(9):
        page = press(client, page, "Sign in", name="Gwen", password="a guess")
    assert "Too many wrong passwords" in words(page)
    console.wait(minutes=15)
    kept = press(client, page, "Sign in", password=PASSWORD)
    assert console.value("Ogre", "hp") == 300
    assert html(kept).css_first("main form").attributes["action"] == address
    press(client, kept, "Send it now")
    with client.session_transaction() as session:
        del session["csrf_token"]
    again = press(client, kept, "Send it now", csrf_token=client.csrf_token())
    assert "already done" in words(again)
    assert (console.value("Ogre", "hp"), console.value("Mira", "hp")) == (295, 595)


def test_signing_in_leads_back_to_a_game_of_any_name(console, gm):
    address = "/games/100%2525%20real%3F/ledger/?q=a+b"
    with console.database.write() as connection:
        connection.execute(update(UserRow).values(operator=True))
    console.load(name="100% real?", threads=["7"])
    client = console.stranger()
    page = client.get(address, follow_redirects=True)
    assert "No ruling matches" in words(
        press(client, page, "Sign in", name="Gwen", password=PASSWORD)
    )
