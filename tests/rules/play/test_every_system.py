"""What keeps a game moving belongs to the engine, so it must hold under each built-in ruleset."""

import pytest

import rules
from rules import BUILT_IN, State
from tests.rules.play.tabletop import SameFaces, Tabletop

# A hero who always hits, a feeble NPC, and an area spell that fells it.
SYSTEMS = {
    "ralfer": ({"level": 6}, {"hp_max": 2}, {"min": 9, "max": 9}),
    "dark-star": (
        {"hp_max": 90, "initiative": 9, "accuracy": 9},
        {"hp_max": 2},
        {"school": "fire", "attack": 9},
    ),
    "kowsauni": ({"health": 9, "might": 10, "agility": 9}, {"health": 1}, {"dice": "9d6"}),
    "spewal": (
        {"strength": 40, "endurance": 20, "agility": 8},
        {"endurance": 1},
        {"strength": 40, "damage": 9},
    ),
    "might-mind-magic": ({"might": 9, "magic": 9, "hp_max": 90}, {"hp_max": 2}, {"value": 9}),
}


@pytest.fixture(params=BUILT_IN)
def game(request):
    hero, rat, blast = SYSTEMS[request.param]
    catalog = {
        "Rat": {"kind": "npc", **rat, "reward": ["Blast"]},
        "Blast": {"kind": "spell", "area": "yes", **blast},
        "Mending": {"kind": "activity", "lasts": "2 days", "reward": [{"heal": "5"}]},
    }
    cast = {"Ann": {**hero, "player": "ana", "has": ["Blast"]}, "Bo": {**hero, "player": "bo"}}
    return Tabletop(request.param, cast, catalog=catalog, dice=SameFaces(), turn_hours=48)


def up(game):
    return rules.who_is_up(game.table())


def ambush(game, mode="sides"):
    return game.post("gm", f"[gm]order {mode}[/gm] [gm]add 3 Rats[/gm] [gm]start combat[/gm]")


@pytest.mark.parametrize(
    ("mode", "first"),
    [
        ("strict", ["Ann"]),
        ("blocks", ["Ann", "Bo"]),
        ("sides", ["Ann", "Bo"]),
        ("free", ["Ann", "Bo", "Rat 1", "Rat 2", "Rat 3"]),
    ],
)
def test_turn_order(game, mode, first):
    ambush(game, mode)
    assert up(game) == first
    assert "by Wed 7 Jan 12:00 UTC" in game.thread()[-1]


def test_a_round_runs_on_orders_fallbacks_and_one_line_from_the_gm(game):
    ambush(game)
    game.post("bo", "[action]orders attack Rat 1 else Rat 2[/action]")
    game.post("gm", "[action=Rats]attack nearest[/action]")
    game.post("ana", "[action]attack Rat 1[/action]")
    game.wait(hours=48)
    assert [game.value(f"Rat {n}", "standing") for n in (1, 2, 3)] == [False, False, True]
    assert sum("A reminder" in line for line in game.thread()) == 1
    assert "Round 2" in game.thread()
    assert up(game) == ["Ann", "Bo"]


def test_an_area_attack_ends_a_fight_with_its_summary_and_rewards(game):
    ambush(game)
    game.post("ana", "[action]cast Blast at all enemies[/action]")
    ending = game.post("gm", "[gm]end combat[/gm]")
    assert "Fallen: Rat 1, Rat 2 and Rat 3." in game.thread()
    assert game.value("Bo", "has") == ("Blast",) * 3
    game.keep(rules.revert(game.table(), ending.changes))
    assert (game.value("Bo", "has"), up(game)) == ((), ["Bo"])


def test_downtime(game):
    game.post("gm", "[gm]set Ann hp 1[/gm]")
    game.post("ana", "[action]begin Mending[/action]")
    game.wait(hours=47)
    game.post("ana", "[action]status[/action]")
    assert "Ann finishes Mending in 1 hour, on Wed 7 Jan 12:00 UTC." in game.thread()
    game.wait(hours=1)
    assert game.value("Ann", "hp") == 6


def test_sparring_leaves_the_real_sheet_alone(game):
    full = game.value("Bo", "hp")
    game.post("gm", "[gm]sparring on[/gm] [gm]damage Bo 3[/gm]")
    assert game.value("Bo", "hp") == full - 3
    game.post("gm", "[gm]sparring off[/gm]")
    assert game.value("Bo", "hp") == full


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("action", ""),
        ("action", "attack \u202e\x00💥"),
        ("action", "attack " + "Bo with " * 240),
        ("action", "attack Bo" + " else Bo" * 99),
        ("action", "x" * 2001),
        ("action", "orders " + "pass; " * 99),
        ("action", "away for 99999999999 days"),
        ("action", "away until 30 February"),
        ("roll", "9999999d9999999"),
        ("sheet", "level ²"),
        ("gm", ""),
        ("gm", "add " + "9" * 1900 + " Rats"),
        ("gm", "add 0 Rats"),
        ("gm", "damage Bo " + "9" * 99),
        ("gm", "damage Bo -5"),
        ("gm", "give Bo 999999 Blast"),
        ("gm", "set Bo hp 1/0"),
        ("gm", "set all name X"),
        ("gm", "clock 999999999999999 weeks"),
        ("gm", "distance Bo Bo 1"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_nonsense_gets_an_answer_and_changes_nothing(kind, text):
    cast = {"Ann": {"player": "ana"}, "Bo": {}}
    catalog = {"Rat": {"kind": "npc"}, "Blast": {"kind": "spell"}}
    game = Tabletop("ralfer", cast, catalog=catalog)
    ruling = game.send("gm" if kind == "gm" else "ana", [(kind, text, None)])
    assert ruling.verdicts[0].state in (State.REFUSED, State.UNCLEAR)
    assert ruling.lines
    assert not ruling.changes
