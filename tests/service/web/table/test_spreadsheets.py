import csv
import io

import pytest

from rules import BUILT_IN
from tests.service.web.console import html, words
from tests.service.web.table.filling import TABLE, form_in, import_file, press, preview

CLEAN = 'Name,Player,Level,Strength,Hidden,Has\nZoë,57,2,1200,no,"Broad Sword, Militia Pike"\n'
SEMICOLONS = (
    "Name;Player;Level;Strength;Hidden;Has\nZoë;57;2,0;1 200;FALSE;Broad Sword, Militia Pike"
)


def export(client, area, game="abbey"):
    return client.get(f"/games/{game}/{area}/export.csv").data


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"sep=;\r\n{SEMICOLONS}",
        f"The party,,\n,,\n{CLEAN},,,\nTotal,,2,1200\n",
        CLEAN.replace("\n", "\r").replace("1200", '"1,200"').replace("57", "57.0"),
        CLEAN.replace("Has", " HAS ,Notes").replace('Pike"', 'Pike",owes me a drink'),
    ],
    ids=["clean", "mark", "windows", "tabs", "semicolons", "title and total", "numbers", "notes"],
)
def test_a_file_means_the_same_however_it_was_saved(console, gm, content):
    import_file(gm, "sheets", content)
    values = [console.value("Zoë", name) for name in ("name", "player", "level", "str", "has")]
    assert values == ["Zoë", "57", 2, 1200, ("Broad Sword", "Militia Pike")]
    assert "4 characters" in words(gm.get(f"{TABLE}sheets/"))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("name,str\nAda,12\nBo,strong", "Row 3, str: Bo's str should be a number."),
        ("name,str\nAda,12\nada,13", "Row 3: ada is in row 2 too."),
        ("name,str\nAda,12\n,13", "Row 3: It has no name."),
        ("name,str\nAda,12\nBo,1,5", "Row 3: It has more cells than there are headings."),
        ("name;str\nAda;12\nBo;1.234", "1.234 could be thousands or a decimal."),
        ("name,str\nAda,12\nBo,1/6/2026", "1/6/2026 looks like a date."),
        ("name,player\nAda,1.23457E+17", "has lost digits"),
        ("name,str,Strength\nAda,12,13", "Two columns hold Strength."),
        ('name,str\n"Ada,12\nBo,13', "stray quotation mark"),
        ("who,str\nAda,12", "No column is headed Name."),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x81\x9d", "This file isn't CSV text."),
        ("name\n" + "Ada\n" * 5001, "5,000 rows"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_with_any_fault_offers_no_import(gm, content, reason):
    response = preview(gm, "sheets", content)
    assert reason in words(response)
    assert not html(response).css('[name="previewed"]')


@pytest.mark.parametrize(
    ("cell", "value"),
    [("(3)", -3), ("−3", -3), ("1.6E+01", 16), ("1.234,0", 1234), ("1'200", 1200), ("１２", 12)],
)
def test_numbers_as_spreadsheets_spell_them(console, gm, cell, value):
    import_file(gm, "sheets", f"name;cover\n拔擦挎惶;{cell}")
    assert console.value("拔擦挎惶", "cover") == value


def test_a_preview_changes_nothing_and_an_empty_cell_keeps_its_value(console, gm):
    page = press(gm, "Preview", f"{TABLE}sheets/import", text="name\tstr\tlevel\tdx\nMIRA\t18\t\t3")
    assert "Strength 16 → 18" in words(page)
    assert "The column “dx” is left out" in words(page)
    assert console.value("Mira", "str") == 16
    form_in(gm, page, "Import").send()
    assert (console.value("Mira", "str"), console.value("Mira", "level")) == (18, 6)
    assert console.value("Mira", "name") == "Mira"


def test_an_import_waits_for_a_new_preview_if_play_changed_its_values(console, gm):
    form = form_in(gm, preview(gm, "sheets", "name,hp,str\nMira,600,18"), "Import")
    console.post("gm", "[gm]damage Mira 50[/gm]")
    assert "HP 550 → 600" in words(form.send())
    assert (console.value("Mira", "hp"), console.value("Mira", "str")) == (550, 16)


def test_catalog_rows_are_checked_together_and_imported_together(console, gm):
    rows = "name,kind,max,level,has\nWight,NPC,,4,Scythe\nScythe,weapon,12,,\nBroad Sword,,11,,\n"
    assert "Row 5: The kind gear has no max" in words(preview(gm, "catalog", f"{rows}Hat,gear,3,,"))
    assert "Row 2, has: The catalog has nothing called Fork." in words(
        preview(gm, "catalog", rows.replace(",Scythe", ",Fork"))
    )
    import_file(gm, "catalog", rows)
    press(gm, "Add", count="1")
    assert console.value("Wight", "has") == ("Scythe",)
    assert console.game().catalog["Broad Sword"] == {"kind": "weapon", "min": "4", "max": "11"}


def test_an_export_has_no_live_formula_and_makes_the_same_game_again(console, operator):
    names = ["=SUM(A1)", "+Ada", "-Bo", "@Cy", "'=Di", "Ed;=1+1", 'Flo, "the Red"']
    catalog = {name: {"kind": "gear", "bonuses": {"str": -2}, "about": name} for name in names} | {
        "Imp": {"kind": "npc", "sheet": {"level": 2, "has": names}},
        "Nap": {"kind": "activity", "lasts": "1h", "stopped by": [], "reward": [{"heal": 3}]},
    }
    sheets = {name: {"player": name, "has": names, "hp": 7, "cover": -3} for name in names}
    console.load(catalog=catalog, characters=sheets)
    console.load(name="copy", threads=["9"], catalog={}, characters={})
    for area in ("catalog", "sheets"):
        file = export(operator, area)
        cells = [cell for row in csv.reader(io.StringIO(file.decode())) for cell in row]
        starts = [part for cell in cells for part in cell.split(";") if part != "-3"]
        assert not [start for start in starts if start.startswith(tuple("=+-@"))]
        assert "nothing to import" in words(preview(operator, area, file))
        import_file(operator, area, file, "copy")
        assert export(operator, area, "copy") == file
    assert console.value("'=Di", "has", "copy") == tuple(names)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_each_rulesets_own_catalog_exports_and_imports_unchanged(console, operator, ruleset):
    console.load(ruleset=ruleset, catalog={}, characters={})
    page = words(preview(operator, "catalog", export(operator, "catalog")))
    assert "nothing to import" in page or "no rows below" in page


def test_a_dash_is_an_empty_cell(console, gm):
    import_file(gm, "catalog", "Name,Kind,Rank,Min,Max\nAxe,weapon,-,2,6\nZap,spell,1,N/A,—\n")
    assert console.game().catalog["Axe"] == {"kind": "weapon", "min": "2", "max": "6"}
    assert console.game().catalog["Zap"] == {"kind": "spell", "rank": "1"}
