"""However a fight is set up, a ruling on it ends, and its work keeps pace with its size."""

import cProfile
import pstats

import pytest

import rules
from rules.play.combat.fights import MOST_COMBATANTS
from tests.rules.play.tabletop import Tabletop


def calls_in_a_round(mode, rats):
    catalog = {"Rat": {"kind": "npc", "orders": "attack nearest"}}
    game = Tabletop("ralfer", {"Ann": {"player": "ana", "level": 99}}, catalog=catalog)
    game.post("gm", f"[gm]order {mode}[/gm] [gm]add {rats} Rats[/gm] [gm]start combat[/gm]")
    with cProfile.Profile() as profile:
        game.post("ana", "[action]pass[/action]")
    assert sum("followed standing orders" in line for line in game.thread()) >= rats
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("mode", ["strict", "blocks", "sides", "free"])
def test_a_turn_in_a_large_fight_takes_little_more_work_than_in_a_small_one(mode):
    assert calls_in_a_round(mode, 50) / 50 < 2 * calls_in_a_round(mode, 5) / 5


def test_summons_that_summon_stop_at_the_limit_on_combatants():
    system = {
        "pools": {"hp": "1"},
        "catalog": {"Spore": {"kind": "npc", "orders": "pass"}},
        "actions": {"wave": {"steps": [{"say": "Hello"}]}},
        "triggers": {
            "bud": {"on": "round start", "steps": [{"summon": "'Spore'"}] * 9},
        },
    }
    game = Tabletop(system, {"Mould": {"orders": "pass"}})
    game.post("gm", "[gm]start combat[/gm]")
    assert len(game.table().combatants()) == MOST_COMBATANTS


def test_a_fight_whose_sparring_is_undone_beneath_it_can_still_be_ended():
    game = Tabletop("ralfer", {"Ann": {"player": "ana"}, "Bo": {"player": "bo"}})
    sparring = game.post("gm", "[gm]sparring on[/gm]")
    game.post("gm", "[gm]start combat[/gm]")
    game.keep(rules.revert(game.table(), sparring.changes))
    game.post("gm", "[gm]end combat[/gm]")
    assert game.table().fight is None
