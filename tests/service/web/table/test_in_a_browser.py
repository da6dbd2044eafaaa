import re

import pytest
from playwright.sync_api import expect

from tests.service.web.table.filling import TABLE


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_from_an_import_to_a_fight_its_chart_and_an_undo(console, gm, open_page, live_url, screen):
    console.post("gm", "[gm]clock 1 hour[/gm]")
    page = open_page(live_url, gm, screen)

    def click(role, name):
        page.get_by_role(role, name=name).click()
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(f"{TABLE}sheets/import")
    file = {"name": "npcs.csv", "mimeType": "text/csv", "buffer": b"name;level\r\nZo\xeb;2\r\n"}
    page.get_by_label("A CSV file").set_input_files(file)
    click("button", "Preview")
    click("button", "Import 1 row")
    click("link", "Zoë")
    page.get_by_label("Strength").fill("14")
    click("button", "Save and announce")
    assert console.value("Zoë", "str") == 14

    click("link", "Table")
    click("button", "Start a fight with everyone")
    expect(page.locator(".seat time").first).to_have_text(re.compile(r"in 59m \d+s"))
    page.get_by_label("Choose Zoë").check()
    page.get_by_label("Amount").fill("50")
    page.keyboard.press("Enter")
    expect(page.locator(".seat", has_text="Zoë")).to_contain_text("150/200")

    click("link", "Chart of the fight")
    expect(page.locator("polyline")).to_be_visible()
    click("link", "Ledger")
    click("link", "Ruling 5")
    click("button", "Undo ruling 5")
    assert console.value("Zoë", "hp") == 200
