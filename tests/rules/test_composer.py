from datetime import UTC, datetime
from fractions import Fraction

import icepool
import pytest

from rules import (
    BUILT_IN,
    Command,
    Game,
    KeyedDice,
    MemoryWorld,
    Post,
    Settings,
    State,
    Table,
    enrol,
    forecast,
    load_ruleset,
    open_sheet,
    rule,
    wordings,
)

NOW = datetime(2026, 1, 5, tzinfo=UTC)
MIRA = "character:mira"


class NoDice:
    def roller(self, key):
        pytest.fail("The game's dice were asked for.")


class Scene:
    def __init__(self, ruleset="ralfer", mira=(), ogre=()):
        self.game = Game(load_ruleset(ruleset, None), {}, {}, Settings())
        self.world = MemoryWorld()
        needed = {name: 10 for name, field in self.game.sheet_fields.items() if field.required}
        sheets = {"Mira": {"player": "ana", **needed, **dict(mira)}, "Ogre": needed | dict(ogre)}
        self.world.keep(enrol(self.table(KeyedDice(b"x")), sheets))

    def table(self, dice=None):
        return Table(self.game, self.world, "scene", dice or NoDice(), NOW)

    def post(self, author, kind, *texts):
        commands = tuple(Command(slot, kind, text) for slot, text in enumerate(texts))
        post = Post("1", author, author == "gm", commands, "streak")
        return self.world.keep(rule(self.table(KeyedDice(b"x")), post))

    def forecast(self, *actions, streak=""):
        return forecast(self.table(), MIRA, actions, streak)


def chances(seen):
    return {result.text: chance for result, chance in seen.odds.chances.items()}


def homebrew(steps, **more):
    actions = {"zap": {"forms": ["zap TARGET"], "steps": steps}}
    return {"stats": {"ward": "5"}, "pools": {"hp": "10"}, "actions": actions, **more}


def test_an_attacks_odds_are_the_books_bands():
    (seen,) = Scene(mira={"dex": 20}, ogre={"dex": 36}).forecast("attack ogre")
    assert (seen.title, seen.state, seen.cost) == ("Attack Ogre", State.RESOLVED, ["1 Action"])
    assert {name: 100 * chance for name, chance in chances(seen).items()} == {
        "miss": 10,
        "hit": 87,
        "critical hit": 3,
    }
    assert seen.odds.exact
    assert seen.odds.success == Fraction(9, 10)


def test_a_die_that_only_some_faces_call_for_is_counted_exactly():
    steps = [{"check": "if d6 > 4 then 2d8 > 9 else d4 = 1"}]
    (seen,) = Scene(homebrew(steps)).forecast("zap Ogre")
    expected = (icepool.d6 > 4).if_else(2 @ icepool.d8 > 9, icepool.d4 == 1)
    assert chances(seen)["success"] == expected.probability(True)


def test_too_many_ways_to_fall_give_an_estimate_that_says_so():
    (seen,) = Scene(homebrew([{"check": "d100 + 20 > d100"}])).forecast("zap Ogre")
    assert not seen.odds.exact
    exactly = (icepool.d100 + 20 > icepool.d100).probability(True)
    assert abs(seen.odds.success - exactly) < 0.05


def test_each_action_is_paid_for_from_what_the_earlier_ones_left():
    scene = Scene(mira={"level": 6, "has": ["Cinder Wisp"]})
    before = dict(scene.world.records)
    spell, punch, typo = scene.forecast("cast Cinder Wisp at Ogre", "attack Ogre", "attack Oger")
    assert spell.cost == ["2 Actions", "5 MP"]
    assert (punch.state, punch.reason) == (State.REFUSED, "It costs 1 Action; none are left.")
    assert typo.state == State.UNCLEAR
    assert scene.world.records == before


def test_a_double_post_shares_its_budget():
    scene = Scene()
    scene.post("ana", "action", "attack Ogre")
    assert scene.forecast("attack Ogre", streak="streak")[0].state == State.REFUSED
    assert scene.forecast("attack Ogre", streak="another")[0].state == State.RESOLVED


def test_an_action_ahead_of_its_turn_still_has_a_cost_and_odds():
    scene = Scene()
    scene.post("gm", "gm", "start combat")
    scene.post("ana", "action", "pass")
    first, second = scene.forecast("attack Ogre", "attack Ogre")
    assert (first.state, first.cost) == (State.QUEUED, ["1 Action"])
    assert first.odds.success == Fraction(97, 100)
    assert second.state == State.REFUSED


@pytest.mark.parametrize(
    "steps",
    [
        [{"check": "d20 > target.ward"}],
        [{"check": "d20 > target.base.ward"}],
        [{"check": "d20 > 19 and target.ward > 7"}],
        [{"check": "d20 > 10 * count(target.has)"}],
        [{"require": "target.ward < 7", "else": "Too strong."}],
    ],
)
def test_nothing_follows_from_a_hidden_figure(steps):
    rules = homebrew(steps, kinds={"charm": {}}, catalog={"Bead": {"kind": "charm"}})
    weak, strong = (
        Scene(rules, ogre={"hidden": "yes", **figures}).forecast("zap Ogre")
        for figures in ({"ward": 1}, {"ward": 19, "has": ["Bead"]})
    )
    assert weak == strong
    assert weak[0].hidden
    assert weak[0].odds is None


def test_a_sheet_leaves_out_what_follows_from_a_hidden_figure():
    formulas = {"dread": "sum(foe.ward for foe in enemies)", "poise": "ward * 2"}
    scene = Scene(homebrew([], formulas=formulas), ogre={"hidden": "yes"})
    assert open_sheet(scene.table(), MIRA).derived == {"poise": "10"}
    assert open_sheet(scene.table(), "character:ogre") is None


def test_the_menu_offers_only_what_the_character_has():
    scene = Scene(mira={"has": ["Militia Pike"]})
    menu = {str(wording): wording for wording in wordings(scene.table(), MIRA)}
    gaps = menu["attack TARGET with WEAPON"].gaps
    assert [gap.choices for gap in gaps] == [["Ogre", "Mira"], ["Militia Pike"]]
    assert not any(written.startswith("cast") or "SECOND" in written for written in menu)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_wording_is_ruled_on_as_it_was_forecast(ruleset):
    catalog = Scene(ruleset).game.catalog.values()
    things = [entry.name for entry in catalog if entry.kind not in ("npc", "activity")]
    menu = wordings(Scene(ruleset, {"has": things}).table(), MIRA)
    assert len(menu) > 5
    for wording in menu:
        scene = Scene(ruleset, {"has": things})
        action = wording.filled([gap.choices[0] if gap.choices else "5" for gap in wording.gaps])
        (seen,) = scene.forecast(action)
        assert seen.state == scene.post("ana", "action", action).verdicts[0].state, action
        if all(gap.choices or gap.is_number for gap in wording.gaps):
            assert seen.state != State.UNCLEAR, action
