from collections import Counter
from fractions import Fraction
from math import prod

import pytest
from icepool import Die, d, d4, d6

from rules.dice import KeyedDice
from rules.formulas import FormulaError, Run, parse
from tests.rules.formulas.table import Hidden, ScriptedRoller, explain, mira


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [
        ("2D6 + str_mod", [6, 5], "2d6 (6, 5) + 2 (str mod) = 13"),
        ("d100", [57], "d100 = 57"),
        ("between(8.9, 25)", [12], "8-25 = 12"),
        ("4d6kh3-1", [2, 6, 2, 5], "4d6kh3 (2, 6, 2 dropped, 5) - 1 = 12"),
        ("2d6!", [6, 6, 1, 3], "2d6! (6!, 6!, 1, 3) = 16"),
        ("2d6r1", [1, 1, 4, 2], "2d6r1 (1/1 rerolled to 4, 2) = 6"),
        ("2d6ro1", [1, 1, 4], "2d6ro1 (1 rerolled to 1, 4) = 5"),
        ("3d10>=7", [7, 6, 10], "3d10>=7 (7, 6, 10) = 2"),
        ("2d10!>=7", [10, 7, 1], "2d10!>=7 (10!, 7, 1) = 2"),
        ("2d10>=dex + 1", [7, 6], "2d10>=11 (7, 6) + 1 = 1"),
        ("2d10 >= 7", [3, 4], "2d10 (3, 4) ≥ 7: yes"),
        ("3dF", [1, 2, 3], "3dF (-1, 0, +1) = 0"),
        ("(d4)d(level)", [2, 3, 1], "2d3 (3, 1) (from d4 = 2) = 4"),
        ("weapon.dice", [4], "d6 = 4"),
        ("2 * item(has, 2).dice", [4], "2 × (1d4 (4) + 1) = 10"),
        ("pool(2) + 1", [3, 4], "2d6 (3, 4) + 1 = 8"),
        ("roll('2d8')", [3, 4], "2d8 (3, 4) = 7"),
        ("d6 + shield", [4], "d6 (4) + 0 (shield) = 4"),
        ("d6 + stat(target, 'max_hp')", [4], "d6 (4) + 30 (max hp) = 34"),
        ("sum(w.dice for w in has)", [5, 2], "sum(d6, 1d4 + 1) (from d6 = 5; 1d4 (2) + 1 = 3) = 8"),
        ("if level > 2 then d8 else d4", [7], "d8 = 7"),
        ("if d6 > 3 then 9 else 0", [4], "9 (from d6 (4) > 3: yes) = 9"),
        ("10 - (level - 1)", [], "10 - (3 (level) - 1) = 8"),
        ("'[b]' + 'x\ny'", [], "(b) + x y = (b)x y"),
        ("40d6", [1] * 40, f"40d6 ({'1, ' * 30}and 10 more) = 40"),
        ("d20 + target.evasion", [4], "d20 (4) + ? (target evasion) = ?"),
    ],
)
def test_working(text, faces, line):
    assert explain(text, *faces).render() == line


def test_hidden_values_can_be_revealed_and_mark_the_run():
    run = Run()
    hidden = parse("target.evasion + 1").explain(mira(), run)
    public = parse("level + 1").explain(mira(), run)
    assert (hidden.secret, public.secret, run.secret) == (True, False, True)
    assert hidden.render(reveal=True) == "17 (target evasion) + 1 = 18"


@pytest.mark.parametrize(
    "text",
    [
        "if x then d6 else 2",
        "1 + (x or d6)",
        "level and x and d6",
        "(x)d6 + 1",
        "between(1, x)",
        "pool(x)",
        "sum(d6 for n in [1, 2, 3] if n < x)",
        "item([1, weapon.dice], x) * 2",
        "max(item([[1], weapon.dice], x))",
        "trap + 1",
        "sum(t for t in [trap])",
    ],
)
def test_the_public_line_is_the_same_whatever_is_hidden(text):
    trap = parse("if x then 2d6 + 1 else 0")
    workings = [explain(text, 1, 1, 1, x=Hidden(x), trap=trap) for x in (0, 1, 3)]
    (line,) = {working.render() for working in workings}
    assert line.endswith("?")


def test_dice_are_asked_for_from_left_to_right():
    roller = ScriptedRoller([1] * 7)
    parse("max(weapon.dice, 2d8) + d% + dF + between(5, 2) + d4").evaluate(mira(), Run(roller))
    assert roller.asked == [6, 8, 8, 100, 3, (5, 5), 4]


def test_a_run_has_one_budget_of_dice():
    run = Run(KeyedDice(b"secret").roller("post"))
    parse("999d6").evaluate(mira(), run)
    with pytest.raises(FormulaError, match="too many dice"):
        parse("2d6").evaluate(mira(), run)


def exact_odds(text):
    """Follow every way that the dice can fall."""
    odds, unfinished = Counter(), [()]
    while unfinished:
        faces = unfinished.pop()
        roller = ScriptedRoller(faces)
        try:
            total = parse(text).evaluate(mira(), Run(roller))
        except IndexError:
            unfinished += [(*faces, face + 1) for face in range(roller.asked[-1])]
        else:
            odds[total] += Fraction(1, prod(roller.asked))
    return odds


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6+3", 2 @ d6 + 3),
        ("d%", d(100)),
        ("4d6kh3", d6.highest(4, 3)),
        ("4d6dl1", d6.highest(4, 3)),
        ("2d20kh", d(20).highest(2)),
        ("3d6kl2", d6.lowest(3, 2)),
        ("3d6dh", d6.lowest(3, 2)),
        ("3d6dhdl", d6.middle(3)),
        ("2d6ro<3", 2 @ d6.reroll([1, 2], depth=1)),
        ("3d10>=7", 3 @ (d(10) >= 7)),
        ("3d6<3", 3 @ (d6 < 3)),
        ("3d6=6", 3 @ Die([0, 0, 0, 0, 0, 1])),
        ("4dF", 4 @ Die([-1, 0, 1])),
        ("(d4)d4", d4 @ d4),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_exact_odds_agree_with_icepool(text, die):
    assert exact_odds(text) == dict(zip(die.outcomes(), die.probabilities(), strict=True))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6!", 3 @ d6.explode(depth=12)),
        ("2d6e>=5", 2 @ d6.explode([5, 6], depth=20)),
        ("4d6r1kh3", d6.reroll([1], depth="inf").highest(4, 3)),
        ("2d6rr<3", 2 @ d6.reroll([1, 2], depth="inf")),
        ("between(8, 25)", d(18) + 7),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_keyed_dice_agree_with_icepool(text, die):
    dice, scope, rolls = KeyedDice(b"secret"), mira(), 10_000
    seen = Counter(parse(text).evaluate(scope, Run(dice.roller(str(n)))) for n in range(rolls))
    gap, widest = 0, 0
    for outcome, probability in zip(die.outcomes(), die.probabilities(), strict=True):
        gap += seen[outcome] / rolls - float(probability)
        widest = max(widest, abs(gap))
    # Kolmogorov-Smirnov, at one chance in a thousand.
    assert widest < 1.95 / rolls**0.5
