"""Starting a ruleset, extending one, and changing a running game's."""

from pathlib import Path

import pytest
import yaml

from rules import BUILT_IN, starting_text
from rules.files import FileError
from service.games import export_game
from tests.service.referee.campaign import LINKED, Campaign


@pytest.mark.parametrize("options", [(), *(("--from", name) for name in BUILT_IN)])
def test_a_new_ruleset_passes_its_check(turnkeeper, options):
    assert turnkeeper("new-ruleset", *options).exit_code == 0
    assert "passed" in turnkeeper("check", "ruleset.yaml").stdout
    assert Path("ruleset.schema.json").read_text() == turnkeeper("schema").stdout


def test_a_new_ruleset_overwrites_nothing(turnkeeper):
    Path("mine.yaml").write_text("name: Years of work")
    assert "was not written" in turnkeeper("new-ruleset", "mine.yaml").stderr
    assert Path("mine.yaml").read_text() == "name: Years of work"


def test_a_file_works_as_windows_saves_it(check):
    text = starting_text(None).replace("stats:", "Stats:").replace("stopped_by", "Stopped By")
    assert "1 example passed" in check("\ufeff" + text.replace("\n", "\r\n")).stdout


@pytest.mark.parametrize(
    ("row", "inside", "outside"),
    [
        *((row, -9, 3) for row in ("2-", "up to 2", "2 or less", "<3", "≤ 2", "under 3")),
        *((row, 3, 2) for row in ("3+", "3 or more", ">2", ">= 3", "at least 3", "3–5", "03 - 05")),
        ("-3--1", -3, 0),
        ("91-00", 100, 90),
        ("-3 to +1", 1, 2),
        ("1,000-1,999", 1999.5, 999),
    ],
)
def test_a_range_is_read_as_rulebooks_write_it(check, row, inside, outside):
    example = {"expect": {f"t({inside})": 1, f"t({outside})": 0}}
    result = check(yaml.dump({"tables": {"t": {row: 1, "else": 0}}, "examples": [example]}))
    assert result.exit_code == 0, result.stderr


def test_an_entrys_steps_see_the_trigger_that_takes_them(check):
    result = check("""\
pools: {hp: 20}
kinds: {ability: {when_hit: steps}}
catalog:
  Thorns: {kind: ability, when_hit: [{let: {amount: amount - 2}}, {take: {source.hp: 1}}]}
triggers:
  abilities: {on: before damage, steps: [{for each: each in has, steps: [{do: each.when_hit}]}]}
actions:
  hit: {forms: hit TARGET, steps: [{damage: 5, to: target}]}
examples: [{target: {has: Thorns}, action: hit Target, expect: {hp: 19, target.hp: 17}}]
""")
    assert result.exit_code == 0, result.stderr


def test_a_row_may_give_a_list(check):
    result = check("""\
tables: {fears: {gives: words, troll: [fire, dragon's breath], else: []}}
examples: [{expect: {fears('troll'): [fire, dragon's breath], count(fears('imp')): 0}}]
""")
    assert result.exit_code == 0, result.stderr


def test_words_with_commas_are_a_list(check):
    result = check("""\
lists:
  elements: fire, water
examples: [{expect: {elements: [fire, water]}}]
""")
    assert result.exit_code == 0, result.stderr


def test_dice_are_shown_wherever_a_test_or_a_cost_finds_them(check):
    result = check("""\
formulas: {luck: d6}
pools: {mana: 9}
kinds: {wand: {drain: dice}}
catalog: {Rod: {kind: wand, drain: 1d4}}
actions:
  wave:
    forms: wave WAND
    cost: {mana: wand.drain}
    steps: [{if: luck > 3 and wand.drain, say: Sparks}]
examples:
  - {sheet: {has: Rod}, action: wave Rod, dice: [2, 5], says: [1d4 = 2, d6 (5) > 3, Sparks]}
""")
    assert result.exit_code == 0, result.stderr


def test_a_list_keeps_its_default_until_it_is_emptied(check):
    result = check("""\
stats: {tongues: [common]}
actions:
  learn: {steps: [{add: {tongues: "'elvish'"}}]}
  forget: {steps: [{take: {tongues: tongues}}]}
examples:
  - {action: learn, expect: {tongues: [common, elvish]}}
  - {action: forget, expect: {count(tongues): 0}}
  - {sheet: {tongues: []}, expect: {count(tongues): 0}}
""")
    assert result.exit_code == 0, result.stderr


def test_an_example_can_count_words_and_expect_text(check):
    result = check("""\
stats: {mood: {one_of: [calm, very proud]}, deeds: list}
actions:
  boast: {steps: [{set: {mood: "'Very Proud'"}}, {add: {deeds: "[words, 'more']"}}]}
examples:
  - {action: boast, words: 250, expect: {mood: very proud, deeds: [more, 250]}}
""")
    assert result.exit_code == 0, result.stderr


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("formulas: {evasion: level * 7}", "{evasion: 21}"),
        ("house_rules: {evasion: level * 7}", "{evasion: 21}"),
        ("stats: {evasion: 4}", "{evasion: 4}"),
        ("Formulas: {HP Max: 10 * level}", "{hp: 30}"),
        ("pools: {hp: 10 * level}", "{hp: 30}"),
        ("house_rules: {critical_multiplier: 5}", "{critical_multiplier: 5, hp: 300}"),
        ("formulas: {str: 2 * level}", "{str: 6}"),
    ],
)
def test_an_extension_changes_one_thing(check, changes, expected):
    examples = f"examples: [{{sheet: {{level: 3}}, expect: {expected}}}]"
    result = check(f"extends: Ralfer\n{changes}\n{examples}")
    assert "1 example passed" in result.stdout, result.stderr


@pytest.mark.parametrize(
    ("changes", "meant"),
    [
        ("formulas: {evasoin: 3}", "evasion"),
        ("house_rules: {critical_multiplyer: 3}", "critical_multiplier"),
        ("actions: {thorw: Remove}", "throw"),
    ],
)
def test_a_misspelt_change_is_not_taken_for_something_new(check, changes, meant):
    [reported] = check(f"extends: ralfer\n{changes}").stderr.splitlines()
    assert reported.startswith("mine.yaml:2: ")
    assert reported.endswith(f"Did you mean {meant}?")


def test_an_extension_merges_an_action_and_removes_another(check):
    result = check("""\
extends: ralfer
actions:
  rest: {cost: {actions: 2}}
  throw: remove
examples:
  - {sheet: {level: 6}, action: rest, says: 2 of 2}
  - {action: throw a rock at Target, says: not one of the ruleset's actions}
""")
    assert result.exit_code == 0, result.stderr


@pytest.fixture
def game(sqlite_database, tmp_path):
    return Campaign(sqlite_database, tmp_path)


def under(game, changes, house_rules="{}"):
    ruleset = f"ruleset: {{extends: ralfer, {changes}}}\nhouse_rules: {house_rules}"
    return game.text.replace("ruleset: ralfer", ruleset)


def test_a_sheet_may_name_a_character_further_down_and_is_exported_so(game):
    game.load(
        under(game, "stats: {rival: character}")
        + "  Imp: {level: 1, rival: Wisp}\n  Wisp: {level: 1}\n"
    )
    assert game.value("Imp", "rival") == "Wisp"
    assert "rival: Wisp" in export_game(game.database, "abbey", LINKED)


def test_a_games_house_rule_replaces_any_formula(game):
    game.load(under(game, "formulas: {evasion: 1}", "{Evasion: level * 7}"))
    assert game.value("Ogre", "evasion") == 21


@pytest.mark.parametrize(
    ("house_rules", "message"),
    [
        ("{evasoin: 1}", r"Did you mean evasion\?"),
        ("{evasion: levle}", r"Did you mean level\?"),
        ("{level: hp_max}", "circle"),
    ],
)
def test_a_wrong_house_rule_is_refused_on_its_line(game, house_rules, message):
    with pytest.raises(FileError, match=f":3: .*{message}"):
        game.load(under(game, "name: Mine", house_rules))


def test_a_game_file_may_not_pass_an_equipment_limit(game):
    rings = "catalog: {Jet: {kind: ring}, Opal: {kind: ring}}, kinds: {ring: {}}"
    text = under(game, f"{rings}, equipment: [ring], equipment_limits: {{ring: 1}}")
    with pytest.raises(FileError, match="Imp can use only 1 ring at a time, not Jet and Opal"):
        game.load(text + "  Imp: {level: 1, wearing: [Jet, Opal]}\n")


def test_changing_the_ruleset_keeps_sheets_and_history(game):
    game.post("[gm]damage Ogre 10[/gm]", "1")
    game.load(under(game, "stats: {luck: 3}"))
    assert (game.value("Ogre"), game.value("Ogre", "luck")) == (290, 3)
    game.post("[gm]undo 1[/gm]", "1")
    assert game.value("Ogre") == 300


@pytest.mark.parametrize(
    ("before", "command", "after", "reason"),
    [
        ("stats: {luck: 3}", "set Ogre luck 5", "name: Plain", "Ogre has a value for luck"),
        ("stats: {luck: 3}", "set Ogre luck 5", "stats: {luck: list}", "Ogre has luck 5, which"),
        (
            "stats: {luck: 3}",
            "set Ogre luck 5",
            "stats: {luck: {max: 4}}",
            "Ogre has luck 5, which",
        ),
        ("stats: {luck: 3}", "set Ogre luck 5", "stats: {luck: no}", "Ogre has luck 5, which"),
        ("stats: {luck: text}", "set Ogre luck bad", "stats: {luck: {one_of: [a, b]}}", "luck bad"),
        ("stats: {luck: text}", "set Ogre luck bad", "stats: {luck: 3}", "should be a number"),
        ("conditions: {wet: {}}", "set Ogre wet yes", "name: Plain", "the condition wet"),
        ("catalog: {Oar: {kind: weapon, min: 1, max: 2}}", "give Ogre Oar", "name: Plain", "Oar"),
        ("name: Plain", "heal Ogre 1", "stats: {luck: {required: yes}}", "needs a value for luck"),
    ],
)
def test_a_change_that_would_lose_something_is_refused(game, before, command, after, reason):
    game.load(under(game, before))
    game.post(f"[gm]{command}[/gm]", "1")
    with pytest.raises(FileError, match=reason):
        game.load(under(game, after))


BEFORE = """\
ruleset:
  stats: {level: 1}
  pools: {hp: 100}
  scene: {light: 3}
  distances: {names: [near, far, distant]}
  budget: {acts: 2}
  turns: {rank: -level}
  actions:
    hit: {forms: hit TARGET, steps: [{damage: 1, to: target}]}"""
AFTER = """\
ruleset:
  stats: {level: 1}
  pools: {hp: 100}
  budget: {moves: 1}
  turns: {rank: [-level, hp]}
  actions:
    kick: {forms: kick TARGET, steps: [{damage: 5, to: target}]}"""


def test_a_fight_goes_on_under_rules_that_lack_its_queued_action(game):
    text = game.text.replace("level: 3", "level: 3, hp: 90")
    game.load(text.replace("ruleset: ralfer", BEFORE))
    game.post("[gm]start combat with Ogre, Mira[/gm] [gm]distance Mira Ogre distant[/gm]", "1")
    game.post("[action]hit Ogre[/action]")
    game.load(text.replace("ruleset: ralfer", AFTER))
    game.post("[action=Ogre]kick Mira[/action]", "1")
    assert "not one of the ruleset's actions" in game.replies()[-1]
    game.post("[gm]reject[/gm]", "1")
    game.post("[action]kick Ogre[/action]")
    assert (game.value("Mira"), game.value("Ogre")) == (95, 85)
