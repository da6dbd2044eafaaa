"""The `turnkeeper` command, from its start to its exit."""

import json
import subprocess
from functools import partial
from time import perf_counter

from rules import BUILT_IN
from tests.benchmarks.rows import Row, in_turns, ms
from tests.benchmarks.servers import ATTACK
from tests.service.transport.processes import ROOT, TURNKEEPER

STEPS = 1000


def commands(bench):
    def run(game, *arguments):
        began = perf_counter()
        command = [*TURNKEEPER, *arguments]
        subprocess.run(command, env=game.environment, cwd=ROOT, capture_output=True, check=True)
        return perf_counter() - began

    def row(measure, large, small_name, small):
        times = in_turns(3, partial(run, *large), partial(run, *small))
        return Row(measure, ms(times[0]), f"{small_name} {ms(times[1])}")

    old, new = bench.old_game, bench.game()
    yield row("`--help`", (new, "--help"), "`--version`", (new, "--version"))
    by_size = sorted(BUILT_IN, key=lambda name: _ruleset(name).stat().st_size)
    small, large = ((new, "check", _ruleset(by_size[end])) for end in (0, -1))
    yield row(f"`check` of `{by_size[-1]}`", large, f"of `{by_size[0]}`", small)
    small, large = ((new, "play", _scenario(bench.folder, steps)) for steps in (1, STEPS))
    yield row(f"`play` of {STEPS:,} posts", large, "of one", small)
    small, large = ((game, "load", game.folder / "game.yaml") for game in (new, old))
    yield row("`load` of the old game", large, "a new game", small)
    small, large = ((game, "export", game.game.name) for game in (new, old))
    yield row("`export` of the old game", large, "a new game", small)


def _ruleset(name):
    return ROOT / "rules" / "systems" / f"{name}.yaml"


def _scenario(folder, steps):
    scenario = {
        "ruleset": "ralfer",
        "settings": {"double_post_hours": 0, "posts_per_minute": steps},
        "characters": {"Mira": {"player": "ana"}, "Ogre": {"level": 1000}},
        "steps": [{"by": "ana", "post": ATTACK, "dice": {"d100": [1]}}] * steps,
    }
    path = folder / f"{steps}.yaml"
    path.write_text(json.dumps(scenario))
    return path
