"""Processor time for a post under each ruleset, and in a crowded scene."""

from functools import partial

from rules import BUILT_IN, State, who_is_up
from rules.play.combat.fights import MOST_COMBATANTS
from tests.benchmarks.bench import CHARACTERS
from tests.benchmarks.rows import Row, cpu_seconds, in_turns, ms
from tests.rules.play.tabletop import Tabletop

# Strong enough to hit, and too sturdy to fall.
SHEETS = {
    "ralfer": {"level": 1000},
    "dark-star": {"hp_max": 100_000, "initiative": 9, "accuracy": 9},
    "kowsauni": {"health": 100_000, "might": 9, "agility": 9},
    "spewal": {"strength": 4, "endurance": 100_000, "agility": 8},
    "might-mind-magic": {"might": 9, "magic": 9, "hp_max": 100_000},
}


def rulesets(_bench):
    """The rules alone, with no store or forum."""
    for system in BUILT_IN:
        small, large = (_fight(system, size) for size in (2, MOST_COMBATANTS))
        measure = f"`{system}`: an attack in a fight of {MOST_COMBATANTS}"
        yield Row(measure, ms(large), f"of two {ms(small)}", large / small)


def crowds(bench):
    """Through the referee and its store, which is where a crowd could cost."""
    few, many = bench.game(20).console, bench.game(CHARACTERS).console
    for author, command in [
        ("p0", "[action]attack the ogr barehanded[/action]"),
        ("p0", "[action]attack nearest[/action]"),
        ("p0", "[action]status[/action]"),
        ("gm", "[gm]damage Heroes 1-9 1[/gm]"),
    ]:
        jobs = (partial(cpu_seconds, partial(game.post, author), [command]) for game in (many, few))
        large, small = in_turns(9, *jobs)
        measure = f"`{command}` among {CHARACTERS:,}"
        yield Row(measure, ms(large), f"among 20 {ms(small)}", large / small)


def _tabletop(system, size):
    """Half are players, each with a character of their own name."""
    sheet, numbers = SHEETS[system], range(size // 2)
    cast = {f"Hero {n}": sheet | {"player": f"Hero {n}"} for n in numbers}
    cast |= {f"Foe {n}": sheet for n in numbers}
    return Tabletop(system, cast, double_post_hours=0)


def _resolve(game, author, command):
    if {verdict.state for verdict in game.post(author, command).verdicts} != {State.RESOLVED}:
        raise RuntimeError(f"{command} was not resolved: {game.thread()[-5:]}")


def _fight(system, size):
    def seconds_for_a_turn():
        name = who_is_up(game.table())[0]
        side, number = name.split()
        author, target = (name, "Foe") if side == "Hero" else ("gm", "Hero")
        attack = f"[action={name}]attack {target} {number}[/action]"
        return cpu_seconds(lambda command: _resolve(game, author, command), [attack])

    game = _tabletop(system, size)
    _resolve(game, "gm", "[gm]start combat[/gm]")
    return sum(seconds_for_a_turn() for _ in range(MOST_COMBATANTS)) / MOST_COMBATANTS
