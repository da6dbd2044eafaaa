import re

import pytest
from playwright.sync_api import expect

from tests.service.web.browsing import go
from tests.service.web.table.filling import TABLE


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_from_an_import_to_a_fight_its_chart_and_an_undo(console, gm, open_page, live_url, screen):
    console.post("gm", "[gm]clock 1 hour[/gm]")
    page = open_page(live_url, gm, screen)
    page.goto(f"{TABLE}sheets/import")
    file = {"name": "npcs.csv", "mimeType": "text/csv", "buffer": b"name;level\r\nZo\xeb;2\r\n"}
    page.get_by_label("A CSV file").set_input_files(file)
    go(page, "Preview")
    go(page, "Import 1 row")
    go(page, "Zoë", "link")
    page.get_by_label("Strength").fill("14")
    go(page, "Save and announce")
    assert console.value("Zoë", "str") == 14

    go(page, "Table", "link")
    go(page, "Start a fight with everyone")
    expect(page.locator(".seat time").first).to_have_text(re.compile(r"in \d+[hm] \d+[ms]"))
    page.get_by_label("Choose Zoë").check()
    page.get_by_label("Amount").fill("50")
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    expect(page.locator(".seat", has_text="Zoë")).to_contain_text("150/200")

    go(page, "Chart of the fight", "link")
    expect(page.locator("polyline")).to_be_visible()
    go(page, "Ledger", "link")
    go(page, "Ruling 5", "link")
    go(page, "Undo ruling 5")
    assert console.value("Zoë", "hp") == 200
