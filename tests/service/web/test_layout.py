"""However long the names, no page is wider than a phone."""

import pytest

from service import links

LONG = "Unbroken_" * 6
GAME = f"/games/{LONG}"


@pytest.mark.parametrize(
    "paths",
    [
        ["/", "/games", "/health", "/people"],
        [f"{GAME}/{page}" for page in ("", "desk", "setup", "catalog/")],
        [f"{GAME}/{page}" for page in ("sheets/", "ledger/", "ledger/2", "ledger/1/fight")],
        ["{receipt}", "{receipt}/sheet", "{receipt}/compose?do=attack+Ogre"],
    ],
    ids=["site", "game", "records", "players"],
)
def test_no_page_is_wider_than_a_phone(console, open_page, live_url, paths):
    game = console.load(
        name=LONG,
        forum={"name": LONG, "kind": "desk"},
        threads=[LONG, "413"],
        gms=["gm", LONG],
        catalog={LONG: {"kind": "weapon", "min": 1, "max": 2}},
        characters={LONG: {"player": LONG, "has": [LONG]}, "Ogre": {}},
    )
    for post in ("[gm]start combat[/gm]", "[gm]damage all 1[/gm]", f"[action]{LONG} it[/action]"):
        console.post(LONG, post, thread=LONG, game=LONG)
    receipt = f"{links.PATH}/{links.key_for(bytes.fromhex(game.secret), game.id, 2)}"
    console.sign_in(LONG[:39], games=[game.id])
    page = open_page(live_url, console.sign_in(LONG[:40], operator=True), "phone")

    def width(path):
        assert page.goto(path.format(receipt=receipt)).ok
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        return page.evaluate("document.documentElement.scrollWidth")

    assert {path: width(path) for path in paths} == dict.fromkeys(paths, 375)
