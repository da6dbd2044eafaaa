"""From the first start of a real server to a copied reply, in a browser and with no terminal."""

import re
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.service.transport.processes import Installation, until
from tests.service.web.browsing import copy_reply, go, open_tab

THREAD = "https://www.roleplayerguild.com/topics/5071-the-drowned-abbey/ic"


@pytest.fixture
def first_link(sqlite_database, tmp_path):
    no_board = SimpleNamespace(name="none", environment={})
    with closing(Installation(sqlite_database, no_board, tmp_path)) as site:
        site.serve()
        yield until(lambda: re.search(r"http\S+/welcome/\S+", site.log.read_text()))[0]


def paste_and_approve(page, post):
    open_tab(page, "Desk")
    page.get_by_label("Post", exact=True).fill(post)
    page.get_by_label("Or someone new").fill("tamsin")
    go(page, "Find the commands")
    go(page, "Rule on it")
    go(page, "Mark as posted")
    open_tab(page, "Queue")
    with page.expect_event("load"):
        page.get_by_role("button", name="Approve", exact=True).press("Enter")
    expect(page.get_by_role("status")).to_contain_text("is approved")


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_from_the_first_start_to_a_copied_reply(first_link, open_page, screen):
    page = open_page(first_link, screen=screen)
    page.goto(first_link)
    page.get_by_label("Your name").fill("Odile")
    page.get_by_label("Password").fill("a lantern in the fog")
    go(page, "Make my account")

    go(page, "Connect a forum", "link")
    go(page, "A hosted board", "link")
    page.get_by_label("A name for it").fill("The Guild")
    page.get_by_label("Write replies for").select_option(label="Roleplayer Guild")
    go(page, "Save the forum")

    page.get_by_label("Name", exact=True).fill("The Drowned Abbey")
    page.get_by_label("The story's thread").fill(THREAD)
    page.get_by_label("Ralfer").check()
    go(page, "Create the game")
    expect(page.get_by_text("The game is ready")).to_be_visible()

    paste_and_approve(page, "[sheet=Nyx]str 12, dex 14[/sheet]")
    open_tab(page, "Desk")
    go(page, "Mark as posted")
    paste_and_approve(page, "She leaps.\n[action]swing from the bell rope[/action]")
    open_tab(page, "Desk")
    reply = copy_reply(page)
    assert "[b]Nyx[/b] used 1 of" in reply
    assert re.search(r"Swing from the bell rope: \[color=\w+\]approved", reply)
