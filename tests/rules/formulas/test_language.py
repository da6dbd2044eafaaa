from fractions import Fraction

import pytest

from rules.formulas import FormulaError, Reference, Run, parse, show
from tests.rules.formulas.table import Hidden, Thing, evaluate, explain, mira

VALUES = {
    "1 + 2 * 3 - 4 - 1": 2,
    "floor(45 * (7 / 5))": 63,
    "100 * 1.15": 115,
    "5% + .5": Fraction(11, 20),
    "floor((9 - 10) / 2)": -1,
    "[round(20 / 8), round(-2.5), ceil(1.1), abs(-2), mod(-1, 3)]": (3, -2, 2, 2, 2),
    "6\xa0× 2 ÷ 4 − 1 – 1": 1,
    "1 ≤ 2 AND 2 ≥ 2 and 1 ≠ 2 and 1 == 1": True,
    "not 1 = 2 and no": False,
    "shield or 5": 5,
    "no and 1 / 0": False,
    "if level > 5 then 'a' else if level > 2 then 'b' else 1 / 0": "b",
    "DEX + Defense + d_bonus": 16,
    "yes + true + no": 2,
    "‘Bob’s’ + “ Axe”": "Bob’s Axe",
    "'Bob’s' = \"BOB'S\"": True,
    "[1] + shield + [2]": (1, 2),
    "target.rival.hp": 9,
    "shield.min + 1": 1,
    "[shield < 1, shield = nothing, shield = 0, count(shield)]": (True, True, False, 0),
    "['smash' in has, 'Bow' not in has, weapon = 'AXE']": (True, True, True),
    "sum(w.value for w in has if w.kind = 'weapon')": 3,
    "product(w.value for w in has)": 30,
    "product([])": 1,
    "[[a * b for a in [1, 2]] for b in [1, 10]]": ((1, 2), (10, 20)),
    "first(w for w in has if w.value > 5).kind": "skill",
    "[first([]), average([]), max([]), any([]), all([])]": (None, 0, None, False, True),
    "[min(3, 1), max([3, 1]), clamp(9, 1, 5), average(1, 3)]": (1, 3, 5, 2),
    "[item([4, 5], 0), item([4, 5], 9), position([4, 5], 5), position([4], 6)]": (4, 5, 2, 0),
    "position(['1d4', '1D6'], weapon.dice)": 2,
    "stat(target, 'Max HP')": 30,
    "+".join("1" * 900): 900,
}


@pytest.mark.parametrize(("text", "expected"), VALUES.items(), ids=lambda case: str(case)[:40])
def test_values(text, expected):
    assert repr(evaluate(text)) == repr(explain(text).value) == repr(expected)


@pytest.mark.parametrize(
    ("text", "position", "message"),
    [
        (" ", 0, "empty"),
        ("2 ^ 3", 2, "no powers"),
        ("7 % 2", 2, "mod"),
        ("2 x level", 2, "To multiply"),
        ("1,000", 1, "without commas"),
        ("(1 + 2", 6, r'ends where "\)"'),
        ("if yes then 1", 13, '"else"'),
        ("1 + 'abc", 4, "never closed"),
        ("1 < level < 5", 10, "two things at a time"),
        ("1 + clamp(1)", 4, r"clamp\(number, low, high\)"),
        ("2 d6", 2, "without spaces"),
        ("d6!=3", 2, "spaces around"),
        ("4d6r", 4, "which faces"),
        ("1 + 1001d6", 4, "too many dice"),
        ("600d6 + 600d6", 8, "too many dice"),
        ("d0", 0, "sides"),
        ("d1000001", 0, "sides"),
        ("d1!", 0, "never stop"),
        ("d6r<4e>3", 0, "never stop"),
        ("9" * 16, 0, "too big"),
        ("(" * 50, 33, "nested"),
        ("1" * 2001, 2000, "2,000 characters"),
    ],
    ids=lambda case: str(case)[:20],
)
def test_mistakes_found_while_reading(text, position, message):
    with pytest.raises(FormulaError, match=message) as caught:
        parse(text)
    assert caught.value.position == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 / (level - 3)", "divides by zero"),
        ("mod(1, 0)", "divides by zero"),
        ("motto * 2", "number is needed here, not text"),
        ("motto + 2", "can't join text and a number"),
        ("1 in motto", "list is needed"),
        ("motto.hp", "has fields"),
        ("roll(motto)", "can't roll"),
        ("stat(target, motto)", "couldn't read"),
        ("999999999 * 999999999", "too big"),
        ("(0 - level)d6", "below 0"),
        ("(level * 400)d6", "too many dice"),
        ("loop", "nested too deeply"),
        ("deep_loop", "nested too deeply"),
        ("doubling(1)", "at most 10,000 entries"),
        ("sum(sum(b for b in crowd) for a in crowd)", "too long"),
    ],
)
@pytest.mark.parametrize("work", [evaluate, explain])
def test_mistakes_found_while_working_give_nothing_away(work, text, message):
    with pytest.raises(FormulaError, match=message) as caught:
        work(
            text,
            motto=Hidden("1 swordfish"),
            loop=parse("loop + 1"),
            deep_loop=parse("abs(" * 30 + "deep_loop" + ")" * 30),
            doubling=parse("doubling([n, n])"),
            crowd=tuple(range(2000)),
        )
    assert "swordfish" not in str(caught.value)


def test_a_comprehension_over_a_crowded_scene_fits_the_budget():
    scene = tuple(Thing(f"Orc {n}", hp=n, side="foe") for n in range(2000))
    text = "count(c for c in scene if c.side = 'foe' and c.hp >= 1000 and c != target)"
    assert evaluate(text, scene=scene) == 1000


def test_rolling_needs_a_roller():
    with pytest.raises(FormulaError, match="can't be rolled here"):
        parse("weapon.dice").evaluate(mira(), Run(None))


def test_references_list_every_use_of_a_name():
    formula = parse("Cost(level, 2) + sum(w.value for w in w.has if w) + (a.b.c)d6")
    assert set(formula.references) == {
        Reference("cost", (), 2),
        Reference("level"),
        Reference("w", ("has",)),
        Reference("w", ("value",), bound=True),
        Reference("w", bound=True),
        Reference("a", ("b", "c")),
    }


def test_a_formula_knows_whether_it_rolls():
    texts = ["d6", "between(1, 2)", "roll(x)", "dex + 1"]
    assert [parse(text).rolls for text in texts] == [True, True, True, False]


def test_values_as_players_read_them():
    values = (True, None, Fraction(7, 2), Fraction(-2, 3), parse("2d6"), mira())
    assert show(values) == "yes, nothing, 3.5, -0.66…, 2d6, Mira"
