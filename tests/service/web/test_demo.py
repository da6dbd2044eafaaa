import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from service.demo import GAME, script, set_the_scene
from service.web import create_app
from tests.service.web.browsing import copy_reply, go
from tests.service.web.console import Visitor, html, words
from tests.service.web.desk import DESK, press


def test_each_example_does_what_its_button_says(console):
    set_the_scene(console.database, console.clock)
    app = create_app(console.database, clock=console.clock, demo=True)
    app.test_client_class = Visitor
    visitor = app.test_client()
    page = visitor.get("/", follow_redirects=True)
    assert page.request.path == f"/games/{GAME}/desk"
    expected = ["d100 =", "Pip wakes on", "refused", "Attack Isolde", "held"]
    expected += ["is approved", "unclear", "Undone"]
    for example, reply in zip(script().examples, expected, strict=True):
        page = press(visitor, page, example.label)
        assert reply in html(page).css(".desk-rendered")[-1].text()
    console.wait(seconds=20)
    assert "Pip wakes with 1 HP" in words(visitor.get(page.request.path))


def test_the_command_serves_a_fight_and_leaves_nothing_behind(open_page, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.delenv("PORT", raising=False)
    command = [sys.executable, "-m", "service", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://\S+", demo.stdout.readline())[0]
            page = open_page(address)
            page.goto("/")
            assert page.url == address
            go(page, "Attack the troll")
            go(page, "receipt and sheets", "link")
            go(page, "Composer", "link")
            go(page, "Add")
            expect(page.get_by_text("Chance to hit: 87%")).to_be_visible()
            page.close()
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0
    assert not list(tmp_path.glob("turnkeeper-*"))


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_gm_pastes_copies_and_sees_a_timer_fall_due(console, open_page, live_url, gm, screen):
    page = open_page(live_url, gm, screen)
    page.goto(DESK)
    page.get_by_label("Post", exact=True).fill("Bram lies down. [action]rest[/action]")
    page.get_by_label("Author").select_option("bo")
    go(page, "Find the commands")
    go(page, "Rule on it")
    assert "[b]1. Rest[/b]" in copy_reply(page)
    console.wait(hours=25)
    expect(page.get_by_role("button", name="let it fire")).to_be_visible()
