"""With the outcomes held fixed, no hidden number changes a word of what the thread sees."""

import pytest

from rules import BUILT_IN, State
from tests.rules.play.tabletop import SameFaces, Tabletop

# For each system: the hero, the hidden foe, and other values for the foe's numbers that leave
# every hit, miss and turn as it was. The hero's armor stops what the foe's strength would add.
SHEETS = {
    "ralfer": (
        {"level": 6, "int": 20, "has": ["Hailburst"]},
        {"level": 20, "str": 12, "hp": 1700, "has": ["Cinder Wisp"]},
        {"level": 22, "str": 15, "dex": 40, "con": 14, "int": 13, "wis": 30, "hp": 700, "mp": 9},
    ),
    "dark-star": (
        {"hp_max": 90, "initiative": 50, "accuracy": 900, "evasion": 0, "speed": 10},
        {"hp_max": 900, "hp": 400, "evasion": 5, "speed": 10, "accuracy": 4, "def_normal": 1},
        {"hp_max": 950, "hp": 450, "evasion": 7, "speed": 11, "accuracy": 9, "def_normal": 30}
        | {"initiative": 9, "stamina_max": 40, "mana_max": 7, "vit": 2},
    ),
    "kowsauni": (
        {"health": 9, "might": 9, "defense": 50, "agility": 5},
        {"health": 90, "hp": 500, "might": 3, "defense": 2, "agility": 1},
        {"health": 80, "hp": 400, "might": 8, "defense": 40, "agility": 4, "magic": 6, "gold": 9}
        | {"ap_per_turn": 0},
    ),
    "spewal": (
        {"strength": 16, "endurance": 400, "agility": 400},
        {"strength": 10, "endurance": 40, "hp": 150, "agility": 8},
        {"strength": 4, "endurance": 44, "hp": 120, "agility": 40, "wisdom": 30, "perception": 20},
    ),
    "might-mind-magic": (
        {"might": 9, "magic": 20, "hp_max": 50, "has": ["Thunderhead"], "defense_bonus": 90},
        {"might": 2, "hp_max": 9000, "hp": 5000, "wearing": ["Padded Gambeson"]},
        {"might": 12, "mind": 7, "magic": 4, "hp_max": 8000, "hp": 4000, "defense_bonus": 3},
    ),
}
SCRIPT = [
    ("ana", "[action]status Foe[/action] [action]status all[/action]"),
    ("gm", "[gm]start combat with Hero, Foe[/gm]"),
    ("ana", "[action]attack Foe[/action]"),
    ("gm", "[action=Foe]attack Hero[/action]"),
    ("ana", "[action]attack weakest[/action]"),
    ("gm", "[action=Foe]{spell}[/action] [action=Foe]pass[/action]"),
    ("ana", "[action]attack Fo3[/action]"),
    ("ana", "[roll]d20 + {stat}[/roll] [roll]first(enemies).hp[/roll]"),
    ("gm", "[roll=Foe]d20 + {stat}[/roll] [gm]secret roll d20 + {stat} for Foe[/gm]"),
    ("gm", "[gm]status[/gm] [gm]damage Foe 3[/gm] [gm]heal Foe 2[/gm] [gm]give Foe 1 hp[/gm]"),
    ("gm", "[gm]orders Foe attack nearest[/gm]"),
    ("ana", "[action]{area}[/action]"),
    ("gm", "[gm]end combat[/gm]"),
]
WORDS = {
    "ralfer": {"stat": "str", "spell": "cast Cinder Wisp at Hero", "area": "cast Hailburst at Foe"},
    "dark-star": {"stat": "speed", "spell": "retreat from Hero", "area": "approach Foe"},
    "kowsauni": {"stat": "might", "spell": "drink Nettle Draught", "area": "attack Foe"},
    "spewal": {"stat": "agility", "spell": "retreat from Hero", "area": "attack Foe"},
    "might-mind-magic": {"stat": "might", "spell": "move 99", "area": "cast Thunderhead at Foe"},
}


def played(system, foe):
    hero = {**SHEETS[system][0], "player": "ana"}
    game = Tabletop(system, {"Hero": hero, "Foe": {**foe, "hidden": True}}, dice=SameFaces())
    for author, text in SCRIPT:
        game.post(author, text.format(**WORDS[system]))
    return game


@pytest.mark.parametrize("system", BUILT_IN)
def test_the_thread_is_the_same_whatever_is_hidden(system):
    _, foe, others = SHEETS[system]
    usual = played(system, foe)
    for name, value in others.items():
        assert played(system, {**foe, name: value}).thread() == usual.thread(), name
    assert played(system, foe | others).gms_view() != usual.gms_view()
    assert "Foe: wounded" in usual.thread()


def ralfer(**foe):
    return Tabletop("ralfer", {"Hero": {"player": "ana"}, "Foe": {**foe, "hidden": True}})


@pytest.mark.parametrize(
    ("hp", "word"), [(100, "unhurt"), (99, "wounded"), (26, "wounded"), (25, "near death")]
)
def test_health_is_a_word(hp, word):
    game = ralfer(hp=hp)
    game.post("ana", "[action]status Foe[/action]")
    assert game.thread()[-1] == f"Foe: {word}"


def test_only_the_gm_learns_which_rule_stopped_a_hidden_character():
    spell = {"has": ["Cinder Wisp"]}
    post = "[action=Foe]attack Hero[/action] [action=Foe]cast Wisp at Hero[/action]"
    short_of_actions, short_of_mp = ralfer(**spell), ralfer(**spell, level=11, mp=1)
    rulings = [game.post("gm", post) for game in (short_of_actions, short_of_mp)]
    refusals = [
        [line for line in game.thread() if "refused" in line]
        for game in (short_of_actions, short_of_mp)
    ]
    assert refusals[0] == refusals[1] != []
    assert "5 MP" in rulings[1].whispers[0][0].text


def test_a_tie_with_a_hidden_character_is_not_announced():
    def thread(agility):
        cast = {"Hero": {"player": "ana", "health": 1, "agility": 4}}
        cast["Foe"] = {"health": 1, "agility": agility, "hidden": True}
        game = Tabletop("kowsauni", cast, dice=SameFaces())
        game.post("gm", "[gm]start combat[/gm]")
        return game.thread()

    assert thread(4) == thread(3)


@pytest.mark.parametrize("speed", [5, 6])
def test_a_roll_cannot_probe_by_failing(speed):
    cast = {"Hero": {"player": "ana", "hp_max": 9}}
    game = Tabletop("dark-star", cast | {"Foe": {"hp_max": 9, "speed": speed, "hidden": True}})
    ruling = game.post("ana", "[roll]1 / (rival_speed - 5)[/roll]")
    assert [verdict.state for verdict in ruling.verdicts] == [State.REFUSED]
    assert game.thread()[0].endswith("That roll depends on a hidden number.")


@pytest.mark.parametrize(
    "steps",
    [
        [{"if": "target.str > 11", "say": "It is strong"}],
        [{"if": "target.str > 11", "then": [{"say": "Strong"}], "else": [{"say": "Weak"}]}],
        [{"let": {"n": "1"}}, {"if": "target.str > 11", "let": {"n": "2"}}, {"say": "It is {n}"}],
        [{"say": "It is {grades(target.str)}"}],
        [{"require": "target.str > 50", "else": "It is only {target.str}."}],
    ],
)
def test_a_homebrew_action_cannot_tell_by_accident(steps):
    system = {
        "extends": "ralfer",
        "tables": {"grades": {"50+": "1"}},
        "actions": {"study": {"forms": ["study TARGET"], "steps": steps}},
    }

    def thread(strength):
        game = Tabletop(
            system, {"Hero": {"player": "ana"}, "Foe": {"str": strength, "hidden": True}}
        )
        game.post("ana", "[action]study Foe[/action]")
        return game.thread()

    assert thread(10) == thread(12)


def test_a_secret_roll_goes_to_the_gm_alone():
    game = Tabletop("ralfer", {"Foe": {"str": 47, "hidden": True}}, dice=SameFaces())
    ruling = game.post("gm", "[gm]secret roll d1000 + str for Foe[/gm]")
    assert "847" in "".join(span.text for line in ruling.whispers for span in line)
    assert game.gms_view() == ["1. Secret roll", "Only the GM sees the result"]
