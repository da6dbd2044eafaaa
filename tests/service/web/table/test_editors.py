import pytest

from rules import BUILT_IN
from tests.service.web.console import ABBEY, html, words
from tests.service.web.table.filling import TABLE, form_at, form_in, import_file, press, preview

SHEETS, CATALOG = f"{TABLE}sheets/", f"{TABLE}catalog/"


def link(client, path, text):
    return next(a.attributes["href"] for a in html(client.get(path)).css("a") if a.text() == text)


def editor(client, path, text):
    return form_at(client, link(client, path, text), "Save")


def test_a_character_is_created_changed_removed_and_brought_back(console, gm):
    editor(gm, SHEETS, "New character").save(name="Nyx", player="cy", level="2", has="broad sword")
    assert console.value("Nyx", "hp") == 200
    console.post("cy", "[action]attack Ogre[/action]")
    assert "Attack Ogre with Broad Sword" in console.replies()[-1]

    editor(gm, SHEETS, "Nyx").save(name="Nyx / Noct", str="14", has="", winded="yes")
    assert "Strength 10 → 14" in console.replies()[-1]
    assert [console.value("Nyx / Noct", name) for name in ("has", "winded")] == [(), True]

    press(gm, "Remove", link(gm, SHEETS, "Nyx / Noct"))
    assert "Nyx" not in words(gm.get(SHEETS))
    press(gm, "Undo", f"{TABLE}ledger/4")
    assert console.value("Nyx / Noct", "str") == 14


def test_a_save_keeps_what_play_changed_while_the_form_was_open(console, gm):
    form = editor(gm, SHEETS, "Mira")
    console.post("gm", "[gm]damage Mira 50[/gm]")
    form.save(dex="18")
    assert (console.value("Mira", "hp"), console.value("Mira", "dex")) == (550, 18)


def test_a_value_that_both_changed_is_replaced_only_on_a_second_save(console, gm):
    form = editor(gm, SHEETS, "Mira")
    console.post("gm", "[gm]damage Mira 50[/gm] [gm]set Mira wis 3[/gm]")
    response = form.save(hp="400", dex="18")
    assert "This became 550 while the form was open." in words(response)
    assert (console.value("Mira", "hp"), console.value("Mira", "dex")) == (550, 10)
    form_in(gm, response, "Save").send()
    assert [console.value("Mira", name) for name in ("hp", "dex", "wis")] == [400, 18, 3]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("name", "the OGRE", "There is already a character called"),
        ("name", "", "A name needs a letter"),
        ("level", "0", "can't be under 1"),
        ("str", "strong", "should be a number"),
        ("has", "Brod Sword", "Did you mean Broad Sword?"),
        ("hp", "plenty", "Nothing is called plenty"),
        ("hp", "900", "Mira can hold 600 HP. For more, set HP max too."),
        ("orders", "dance", "Standing orders take the ruleset's own actions"),
    ],
)
def test_a_mistake_is_shown_at_its_field_and_saves_nothing(console, gm, name, text, reason):
    response = editor(gm, SHEETS, "Mira").save(**{name: text, "wis": "15"})
    assert reason in html(response).css_first(f'[id="value.{name}-note"]').text()
    kept = form_in(gm, response, "Save").data
    assert (kept[f"value.{name}"], kept["value.wis"]) == ([text], ["15"])
    assert console.value("Mira", "wis") == 10


def test_a_hidden_sheets_changes_are_shown_to_the_gm_alone(console, gm):
    editor(gm, SHEETS, "Ogre").save(hidden="yes", str="77", hp="123")
    assert "Ogre: sheet changed." in console.replies()[-1]
    assert not {"77", "123"} & set(console.replies()[-1].replace("/", " ").split())
    assert "Strength 10 → 77" in words(gm.get(f"{TABLE}ledger/"))


@pytest.mark.parametrize("fell", [True, False])
def test_the_turn_moves_on_from_someone_who_is_felled_or_removed(console, gm, fell):
    console.post("gm", "[gm]order strict[/gm] [gm]start combat with Mira, Bram, Ogre[/gm]")
    if fell:
        editor(gm, SHEETS, "Mira").save(hp="0")
    else:
        press(gm, "Remove", link(gm, SHEETS, "Mira"))
    assert "Up next: Bram" in console.replies()[-1]


def test_an_entry_is_created_changed_and_removed(console, gm):
    editor(gm, CATALOG, "New gear").save(name="Rope, 50 ft", bonuses="str: 2, dex: 1")
    editor(gm, SHEETS, "Bram").save(has='"Rope, 50 ft", Broad Sword')
    assert console.value("Bram", "str") == 12
    editor(gm, CATALOG, "Rope, 50 ft").save(bonuses="str: 3")
    assert console.value("Bram", "str") == 13

    rope = link(gm, CATALOG, "Rope, 50 ft")
    assert "Bram has Rope, 50 ft" in words(press(gm, "Remove", rope))
    editor(gm, SHEETS, "Bram").save(has="")
    press(gm, "Remove", rope)
    assert console.game().catalog.keys() == ABBEY["catalog"].keys()
    assert "Removed from the catalog: Rope, 50 ft." in console.replies()[-1]


def test_a_bestiary_npc_and_an_activity_work_in_play(console, gm):
    editor(gm, CATALOG, "New NPC").save(name="Wight", level="7", hidden="yes")
    assert "Wight" not in console.replies()[-1]
    press(gm, "Add", count="1")
    assert console.value("Wight", "hp") == 700

    activity = {"name": "Drill", "lasts": "3 days", "cost": "ap: 5", "reward": "- add: {str: 1}"}
    editor(gm, CATALOG, "New activity").save(**activity)
    assert editor(gm, CATALOG, "Drill").data["value.reward"] == ["- add: {str: 1}"]
    console.post("ana", "[action]begin Drill[/action]")
    console.wait(days=3)
    assert (console.value("Mira", "str"), console.value("Mira", "ap")) == (17, 73)


@pytest.mark.parametrize(
    ("kind", "values", "reason"),
    [
        ("weapon", {"name": "broad sword"}, "The catalog already has"),
        ("weapon", {"name": "Axe", "max": "big"}, "should be a number"),
        ("gear", {"name": "Ring", "bonuses": "strong"}, "as amounts and names"),
        ("NPC", {"name": "Imp", "has": "Fork"}, "The catalog has nothing called Fork."),
        ("activity", {"name": "Nap", "lasts": "a bit"}, "is not a length of time"),
    ],
)
def test_a_faulty_entry_is_refused_at_its_field(console, gm, kind, values, reason):
    response = editor(gm, CATALOG, f"New {kind}").save(**values)
    assert reason in html(response).css_first(".field .error").text()
    assert console.game().catalog.keys() == ABBEY["catalog"].keys()


def test_two_gms_changes_to_one_entry_are_both_kept(console, gm):
    first, second = (editor(gm, CATALOG, "Militia Pike") for _ in range(2))
    first.save(min="5")
    second.save(max="20")
    assert console.game().catalog["Militia Pike"] == {"kind": "weapon", "min": "5", "max": "20"}


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_sheet_entered_under_any_ruleset_can_fight(console, operator, ruleset):
    console.load(ruleset=ruleset, catalog={}, characters={})
    labels = html(operator.get(f"{SHEETS}edit")).css("label")
    required = {each.attributes["for"]: "10" for each in labels if "(required)" in each.text()}
    for name in ("Ada", "Bo"):
        form_at(operator, f"{SHEETS}edit", "Save").send(
            required | {"value.name": name, "value.hp_max": "10"}
        )
    press(operator, "Start a fight with everyone")
    press(operator, "Damage", who="Bo", amount="1")
    chart = operator.get(link(operator, TABLE, "Chart of the fight"))
    assert [line.text() for line in html(chart).css("polyline")] == ["Bo"]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_editor_of_every_ruleset_takes_back_what_it_shows(console, operator, ruleset):
    console.load(ruleset=ruleset, catalog={}, characters={})
    assert "Save" in words(operator.get(f"{SHEETS}edit"))
    page = html(operator.get(CATALOG))
    for new in page.css('a[href*="kind="]'):
        assert "Save" in words(operator.get(new.attributes["href"]))
    for entry in page.css(".entries a"):
        form = form_at(operator, entry.attributes["href"], "Save")
        blank_form = {name: "" for name in form.data if name.startswith("shown.")}
        form.action = f"{CATALOG}edit?kind={form.data['kind'][0]}"
        assert form.send(blank_form | {"value.name": f"{entry.text()} II"}).status_code == 200
    assert len(console.game().catalog) == len(page.css(".entries a"))


def test_amounts_and_rewards_are_written_in_plain_words(console, gm):
    editor(gm, CATALOG, "New gear").save(name="Smith's Ring", bonuses="+2 Dex, melee weapons 3")
    reward = "1 str, Smith's Ring"
    editor(gm, CATALOG, "New activity").save(
        name="Forge", lasts="1 day", cost="5 AP", reward=reward
    )
    console.post("bo", "[action]begin Forge[/action]")
    assert console.value("Bram", "ap") == 5
    console.wait(days=1)
    fields = ("str", "dex", "melee_weapons")
    assert [console.value("Bram", field) for field in fields] == [11, 12, 3]


@pytest.fixture
def numbered_accounts(console):
    """A forum whose accounts are numbers, on which two members share a name but for its case."""
    forum = {"name": "hall", "kind": "xenforo", "url": "http://x.invalid", "api_key_env": "KEY"}
    console.load(forum=forum, characters={"Mira": {}})
    for account, name in [("57", "Tamsin"), ("58", "Wren"), ("59", "wren")]:
        console.post(account, "Hello.", name=name)


def test_a_player_is_given_and_shown_by_name(console, gm, numbered_accounts):
    editor(gm, SHEETS, "Mira").save(player="tamsin")
    assert console.value("Mira", "player") == "57"
    assert editor(gm, SHEETS, "Mira").data["value.player"] == ["Tamsin"]
    import_file(gm, "sheets", "Name,Player\nMira,Tamsin\nNyx,TAMSIN\nTor,60\n")
    assert [console.value(name, "player") for name in ("Nyx", "Tor")] == ["57", "60"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("Tamzin", "Did you mean Tamsin?"), ("Wren", "Several accounts are called Wren: 58, 59.")],
)
def test_a_player_who_cannot_be_told_by_name_is_refused(gm, numbered_accounts, typed, reason):
    assert reason in words(editor(gm, SHEETS, "Mira").save(player=typed))
    assert reason in words(preview(gm, "sheets", f"Name,Player\nNyx,{typed}\n"))
