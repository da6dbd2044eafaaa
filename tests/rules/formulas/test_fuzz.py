from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import KeyedDice
from rules.formulas import FUNCTIONS, FormulaError, Run, parse
from tests.rules.formulas.table import Hidden, mira

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=400)
ATOMS = ["0", "2", "0.5", "x", "x", "level", "shield", "has", "weapon.dice", "'d4'", "2d6!", "dF"]
SIGNS = ["+", "-", "*", "/", "=", "<", ">=", "in", "and", "or"]
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in SIGNS),
    *(f"{name}({{}})" for name in [*FUNCTIONS, "pool"]),
    *(f"{name}({{}}, {{}})" for name in ["max", "sum", "item", "position", "between", "mod"]),
    *["(if {} then {} else {})", "[{}, {}]", "[{} for n in [1, 2] if {}]", "(not {})", "-{}"],
    *["({})d6", "3d6kh({})", "2d6>=({})", "d6r({})"],
]
PIECES = [*ATOMS, *SIGNS, *"()[],.'%!dker<= ’≥²İ9", "if ", " then ", " else ", " for ", "kh"]

formulas = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner, inner),
    max_leaves=12,
)
scribbles = st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=20)


class Ones:
    def die(self, sides):
        return 1

    def between(self, low, high):
        return low


def outcome(work):
    try:
        return work()
    except FormulaError as error:
        return error.message


@SEEDED
@given(formulas | scribbles)
def test_any_text_gives_one_value_or_error_whether_or_not_it_is_explained(text):
    scope, dice = mira(x=Hidden(2)), KeyedDice(b"secret")

    def explained():
        working = parse(text).explain(scope, Run(dice.roller("post")))
        assert not set("[]\n") & set(working.render() + working.render(reveal=True))
        return working.value

    plain = outcome(lambda: parse(text).evaluate(scope, Run(dice.roller("post"))))
    assert plain == outcome(explained)


@SEEDED
@given(formulas)
def test_no_public_line_depends_on_a_hidden_value(text):
    lines = set()
    for value in (0, 1, 3, None, (1, 2), parse("d8 + 1")):
        try:
            lines.add(parse(text).explain(mira(x=Hidden(value)), Run(Ones())).render())
        except FormulaError:
            continue
    assert len(lines) <= 1
