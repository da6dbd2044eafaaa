"""What `turnkeeper check` says of a ruleset with mistakes in it."""

import copy
import random

import pytest
import yaml

from rules import BUILT_IN, read_ruleset, run_examples, starting_text
from rules.files import FileError, Source

START = """\
stats: {might: 0, rank: {one_of: [Genin, Jonin]}, tags: list, bond(other): 0}
pools: {hp: 10}
conditions: {stunned: {}}
"""
ACTION = "actions:\n  hit:\n    forms: hit TARGET\n    steps:\n      - "
KIND = "kinds: {axe: {inflicts: text, wear: 0}}\ncatalog:\n  Adze: "
CHOP = "actions:\n  chop:\n    forms: chop with AXE\n    steps: "


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("formula: {a: 1}", 4, "Did you mean formulas?"),
        ("formulas:\n  a: 1\n  b: mihgt", 6, "Did you mean might?"),
        ("formulas:\n  a: b\n  b: a", 5, "a needs b needs a"),
        ("formulas: {a: hp max * 2}", 4, "takes an underscore"),
        ("formulas: {a: target.hp}", 4, "edge(foe)"),
        ("formulas: {round: 1}", 4, "has a meaning of its own"),
        ("formulas: {stunned: 1}", 3, "already used under formulas"),
        ("scene: {weather: sunny}", 4, "`type: text`"),
        ("scene: {light: {min: 2, max: 1}}", 4, "over its `max`"),
        ("scene: {light: {max: might}}", 4, "Only a stat's or a pool's `max`"),
        ("kinds: {axe: {}}\nequipment_limits: {axe: 1}", 5, "no kind of equipment"),
        ("prose_counts: wrods > 50", 4, "Did you mean words?"),
        ("tables:\n  t:\n    1-3: 1\n    5-6: 2", 7, "no row covers 4"),
        ("tables:\n  t:\n    6-: 1\n    6+: 2", 7, "overlap"),
        ("tables:\n  t:\n    a: {1: 1}\n    b: {1: 1, 3: 1}", 7, "no row covers 2"),
        ("tables: {t: {1.5-2: 1}}", 4, "in whole numbers"),
        ("tables: {t: {1: miss}}", 4, "`gives: words`"),
        ("tables: {t: {1: weak hit}}", 4, "`gives: words`"),
        ("tables: {item: {1: 1}}", 4, "belongs to a function"),
        ("tables: {t: {a: {b: 1}}}\nformulas: {f: t(1)}", 5, "takes 2 values"),
        ("budget: {actions: 1d4}", 4, "can't roll dice"),
        ("kinds: {axe: {cut: 0}}\ncatalog:\n  Adze: {kind: axe, cut: 1d6}", 6, "`cut: dice`"),
        ("kinds: {axe: {}}\ncatalog:\n  Adze: {kind: ax}", 6, "Did you mean axe?"),
        ("catalog:\n  Rat: {kind: npc, mihgt: 1}", 5, "Did you mean might?"),
        ("catalog:\n  Rat: {kind: npc, might:1}", 5, "a space after the colon"),
        ("triggers:\n  t: {on: damage, steps: []}", 5, "Did you mean damaged?"),
        ("timers:\n  t: {lasts: 2 posts}", 5, "a real time"),
        ("actions:\n  hit: {forms: hit <target>}", 5, "capitals"),
        ("actions:\n  hit: {forms: hit THING}", 5, "Say under `takes`"),
        ("actions:\n  hit: {}\n  bash: {forms: hit}", 6, "hit is also written"),
        (ACTION + "dmage: 1", 8, "Did you mean damage?"),
        (ACTION + "damage: 1", 8, "add `to: target`"),
        (ACTION + "heal: 1", 8, "add `to: target`"),
        (ACTION + "say: a\n      - say: '{target.hpp}'", 9, "Did you mean hp?"),
        (ACTION + "{apply: stuned, to: target}", 8, "Did you mean stunned?"),
        (ACTION + "{say: a, result: b}", 8, "its own dash"),
        (ACTION + "{if: might, say: a, else: [{say: b}]}", 8, "Put it under `then`"),
        (ACTION + "else: [{say: b}]", 8, "need an `if`"),
        (ACTION + "{if: might, steps: [{say: b}]}", 8, "under `then`"),
        (ACTION + "if: might\n      say: a", 9, "indented"),
        (ACTION + "roll: d20", 8, "Give this a name"),
        (ACTION + "set: might = 1", 8, "a name and a value"),
        (ACTION + "let: {might: 1}", 8, "is taken"),
        (ACTION + "add: {has: 'Rope'}", 8, "\"'Rope'\""),
        (ACTION + "cooldown: until dawn of time", 8, "not a length of time"),
        (ACTION + "limit: 3", 8, "3 per fight"),
        (ACTION + "do: a\nroutines: {a: [{do: a}]}", 9, "circle"),
        ("routines:\n  unused: [{heal: mihgt + bonus}]", 5, "Did you mean might?"),
        (ACTION + "{if: rank = 'Jounin', say: a}", 8, "Did you mean Jonin?"),
        (ACTION + "set: {rank: \"'Kage'\"}", 8, "It may be Genin or Jonin"),
        (ACTION + "roll: {total: d20 + target.rank}", 8, "target.rank is text"),
        (ACTION + "{if: rank = tags, say: a}", 8, "use `in`"),
        (ACTION + "{if: tags > 1, say: a}", 8, "count(tags)"),
        (ACTION + "say: '{enemies.hp}'", 8, "Go through it with `for`"),
        (ACTION + "{damage: 1, to: name}", 8, "`to` takes a character"),
        (ACTION + "{if: d100 <= 30%, say: a}", 8, "d100 <= 30."),
        (ACTION + "{damage: 10%, to: target}", 8, "10% * hp_max"),
        (ACTION + "check: d20 + might", 8, "must reach"),
        (ACTION + "say: '{target.bond(me)}'", 8, "like bond(target, ...)"),
        (ACTION + "add: {bond: 1}", 8, "bond(target)"),
        (ACTION + "add: {might(target): 1}", 8, "might(each)"),
        (ACTION + "add: {rank: 1}", 8, "use `set`"),
        (ACTION + "set: {stunned: yes}", 8, "`apply`"),
        (ACTION + "let: {total: 1}\n      - add: {total: 1}", 9, "use `let`"),
        (ACTION + "limit: 1 per rest", 8, "Nothing starts a new rest"),
        (ACTION + "reset: rest", 8, "No `limit` is per rest"),
        (ACTION + "{damage: 1, to: target, pool: \"'hpp'\"}", 8, "Did you mean hp?"),
        ("timers:\n  mend: {while: hp < 5, lasts: 1 day}", 5, "`automatic: yes`"),
        ("scene: [light, noise]", 4, "like light:"),
        ("actions:\n  hit: {cost: 2}", 5, "like {mana: 2}"),
        ("actions:\n  back: {}", 5, "Every game has the command back"),
        ("gm_actions:\n  zap: {forms: zap WHO, cost: {hp: 1}}", 5, "no `cost`"),
        ("triggers:\n  t: {on: falls, steps: [{hold: Ask}]}", 5, "Only an action"),
        ("tables: {t: {else: d6}}\nbudget: {actions: t(1)}", 5, "t rolls dice"),
        (KIND + "{bonuses: {hp_max: d6}, kind: axe}", 6, "can't roll dice"),
        (KIND + "{bonuses: {might: might}, kind: axe}", 6, "base.might"),
        (KIND + "{inflicts: stuned, kind: axe}\n" + CHOP + "{apply: axe.inflicts}", 6, "stunned?"),
        (KIND + "{kind: axe}\n" + CHOP + "{do: axe.inflicts}", 10, "no field of steps"),
        (KIND + "{kind: axe}\n" + CHOP + "{add: {axe.wear: 1}}", 10, "wear(axe)"),
    ],
)
def test_a_mistake_is_reported_once_with_its_line(check, text, line, message):
    result = check(START + text)
    [reported] = result.stderr.splitlines()
    assert reported.startswith(f"mine.yaml:{line}: ")
    assert message in reported
    assert result.exit_code == 2


def test_damage_to_a_pool_that_starts_empty_is_a_mistake(check):
    result = check("pools: {harm: {max: 6, start: 0}}\nactions: {trip: {steps: [{damage: 1}]}}")
    assert result.stderr.startswith("mine.yaml:1: ")
    assert "`fills: yes`" in result.stderr


def test_what_may_differ_in_play_is_no_mistake(check):
    result = check("""\
pools: {hp: {}}
kinds: {axe: {keen: no}, bow: {inflicts: {type: text, default: none}}}
catalog: {Sling: {kind: bow}}
conditions: {prone: {}}
routines:
  strike:
    - {if: mode = 'wild' and arm.keen, damage: 1}
    - {if: arm.inflicts != 'none', apply: arm.inflicts}
actions:
  shoot: {forms: shoot ARM, takes: {arm: bow}, steps: [{do: strike, with: {mode: "'calm'"}}]}
""")
    assert result.exit_code == 0, result.stderr


def test_no_mistake_hides_another(check):
    result = check("""\
stats: {might: 0, turn: 1}
formulas: {a: b, b: a}
pools: {hp: {lable: HP, max: 10}}
tables: {t: {1: 1, 3: 1}}
triggers: {a: {on: never, steps: []}}
actions:
  hit:
    forms: hit TARGET with THING
    steps:
      - dmage: 1
      - {damage: mihgt + hp_max, to: target}
""")
    lines = [int(each.split(":")[1]) for each in result.stderr.splitlines()]
    assert lines == [1, 2, 3, 4, 5, 8, 10, 11]


def test_a_mistake_in_what_is_inherited_says_where_it_is(check):
    result = check("name: Mine\nextends: ralfer\nformulas: {evasion: remove}")
    assert "mine.yaml:2: In ralfer, under " in result.stderr


def test_a_pasted_code_fence_is_named(check):
    assert "mine.yaml:1: Take out the ```" in check(f"```yaml\n{START}```").stderr


def test_an_alias_bomb_is_refused(check):
    levels = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(12)]
    result = check("\n".join(["l0: &l0 [a]", *levels]))
    assert "counting those that aliases repeat" in result.stderr


def test_groups_that_multiply_are_refused(check):
    names = [f"n{n}" for n in range(300)]
    group = {"each_of": names, "with": dict.fromkeys(names, "score")}
    assert "2,000 stats" in check(yaml.dump({"stats": {"group": group}})).stderr


def test_routines_that_multiply_are_refused(check):
    routines = {f"r{n}": [{"do": f"r{n + 1}"}] * 9 for n in range(10)} | {"r10": []}
    result = check(yaml.dump({"routines": routines, "actions": {"go": {"steps": {"do": "r0"}}}}))
    assert "over 20,000 steps" in result.stderr


@pytest.mark.parametrize("formula", ["__import__('os')", "me.__class__", "open('x')"])
def test_a_formula_cannot_reach_python(check, formula):
    assert check(f'formulas: {{a: "{formula}"}}').exit_code == 2


@pytest.mark.parametrize(
    ("example", "message"),
    [
        ("{action: hit Target, dice: 3, expect: {target.hp: 8}}", "should be 8, and is 7"),
        ("{action: hit Target}", "`dice` has no more"),
        ("{action: hit Target, dice: [3, 4]}", "never rolled: 4"),
        ("{action: hit Target, dice: 7}", "can't give 7"),
        ("{action: hit Nobody}", "did not resolve"),
        ("{action: hit Target, dice: 3, says: ouch}", "does not say ouch"),
        ("{sheet: {mihgt: 1}}", "Did you mean might?"),
        ("{expect: {has: [Rope]}}", "should be Rope, and is nothing"),
    ],
)
def test_a_failed_example_is_reported_with_its_line(check, example, message):
    result = check(f"{START}{ACTION}{{damage: d6, to: target}}\nexamples:\n  - {example}")
    assert result.stderr.startswith("mine.yaml:10: ")
    assert message in result.stderr
    assert result.exit_code == 1


JUNK = [
    *(None, "", "0", "-1", "1d6", "yes", "me", "target", "remove", "a b", "{", "(", "d0", "1/0"),
    *("9" * 5000, "1e999", "²", "x(y)", "a.b", "entered", "steps", "sheet", "2 posts", "'"),
    *([], {}, [[]], [None], ["a", {"b": None}], {"if": "1"}, {"": ""}, {"kind": "npc"}),
]


def places(data):
    for name in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, name
        if isinstance(data[name], dict | list):
            yield from places(data[name])


def mutate(data, chance):
    (holder, name), (other, other_name) = chance.sample(list(places(data)), 2)
    match chance.randrange(4):
        case 0:
            del holder[name]
        case 1:
            holder[name] = copy.deepcopy(other[other_name])
        case 2 if isinstance(holder, dict):
            holder[str(chance.choice([other_name, chance.choice(JUNK)]))[:99]] = holder.pop(name)
        case _:
            holder[name] = copy.deepcopy(chance.choice(JUNK))


def outcome_of_mutating(name, seed):
    chance, data = random.Random(seed), Source.from_text(starting_text(name), "").data
    if name and chance.random() < 0.2:
        data["extends"] = name
    for _ in range(chance.randint(1, 3)):
        mutate(data, chance)
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    try:
        run_examples(
            read_ruleset(Source.from_text(yaml.dump(data, None, dumper, sort_keys=False), ""))
        )
    except FileError:
        return "mistake"
    return "ruleset"


@pytest.mark.parametrize("name", [None, *BUILT_IN])
def test_a_mangled_ruleset_loads_or_is_refused(name):
    outcomes = {outcome_of_mutating(name, seed) for seed in range(25 if name else 250)}
    assert "mistake" in outcomes
