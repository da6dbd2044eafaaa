"""Random fights in each built-in system, with commands made from the ruleset's own forms."""

import re
from datetime import UTC, datetime, timedelta
from itertools import chain
from random import Random

import pytest

import rules

SEEDS = range(4)
MOVES_IN_A_FIGHT = 100
SCENE = "scene"
PLAYERS = {"Ada": "ana", "Ben": "bo", "Ogre": None, "Wolf": None}
# Each system's stats, with the range that they are drawn from.
STATS = {
    "ralfer": {"level": (1, 22), "str dex con int wis mystic": (0, 60), "hp": (0, 120)},
    "dark-star": {
        "hp_max stamina_max mana_max equip_load": (20, 90),
        "accuracy evasion speed initiative def_pierce res_fire": (0, 9),
    },
    "kowsauni": {"health magic": (1, 9), "might defense spirit agility": (0, 4), "gold": (0, 900)},
    "spewal": {"strength perception agility": (0, 40), "endurance wisdom": (8, 40)},
    "might-mind-magic": {"might mind magic": (0, 9), "hp_max": (20, 200)},
}
TRAINED = {"kowsauni": {"trained": ["sword", "sling", "light armor", "ice", "nature", "wind"]}}
GM_COMMANDS = (
    *["start combat", "skip {who}", "heal {who} {number}"] * 3,
    *("end combat", "add {who}", "remove {who}", "hide {who}", "reveal {who}"),
    *("damage {who} {number}", "set {who} hp {number}", "set {who} {stat} {number}"),
    *("give {who} {thing}", "take {thing} from {who}", "distance {who} {other} {small}"),
    *("clock 24 hours", "clock off"),
)


class Fight:
    def __init__(self, system, seed):
        self.random = Random(f"{system} {seed}")
        self.ruleset = rules.load_ruleset(system, None)
        self.game = rules.Game(self.ruleset, {}, {}, rules.Settings())
        self.dice = rules.KeyedDice(str(seed).encode())
        self.world = rules.MemoryWorld()
        self.now = datetime(2026, 1, 5, tzinfo=UTC)
        self.stats = {name: span for names, span in STATS[system].items() for name in names.split()}
        self.held, self.deadlines, self.history = [], {}, []
        self.resolved = set()
        sheets = {name: self._sheet(name) | TRAINED.get(system, {}) for name in PLAYERS}
        self.world.keep(rules.enrol(self.table(), sheets))

    def table(self):
        return rules.Table(self.game, self.world, SCENE, self.dice, self.now)

    def state(self):
        """Without turn clocks: a turn that an undo gives back gets a new one, by design."""
        return {
            (entity, key): value
            for entity, record in self.world.records.items()
            for key, value in record.items()
            if not key.startswith("timer.turn.")
        }

    def move(self):
        [move] = self.random.choices(
            [self._act, self._command, self._decide, self._wait], weights=[12, 5, 2, 1]
        )
        before = self.state()
        if ruling := move():
            self.history.append((before, self.world.keep(ruling)))
            self.held += ruling.held
            self.deadlines |= {(each.entity, each.name): each.due for each in ruling.deadlines}
        return ruling

    def _sheet(self, name):
        has = [each.name for each in self.game.catalog.values() if self.random.random() < 0.8]
        stats = {stat: self.random.randint(*span) for stat, span in self.stats.items()}
        return {"player": PLAYERS[name], "has": has, **stats}

    def _act(self):
        names = rules.who_is_up(self.table()) * 8 + self._names()
        actor = self.world.cast().named(self.random.choice(names))
        actions = self.random.choices([*self.ruleset.forms], k=self.random.randint(1, 4))
        texts = [self._write(self.ruleset.forms[action]) for action in actions]
        texts += self.random.choices([[], ["pass"], ["juggle three eggs"]], [18, 1, 1])[0]
        ruling = self._post(actor.player or "gm", "action", texts, actor.name)
        self.resolved |= {
            actions[verdict.slot]
            for verdict in ruling.verdicts
            if verdict.state == rules.State.RESOLVED
            and verdict.post == str(len(self.history))
            and verdict.slot < len(actions)
        }
        return ruling

    def _command(self):
        choice = self.random.choice
        text = choice(GM_COMMANDS).format(
            who=choice(self._names()),
            other=choice(self._names()),
            stat=choice([*self.stats]),
            thing=choice([*self.game.catalog]),
            number=self.random.randint(0, 40),
            small=self.random.randint(1, 5),
        )
        own = [self._write(forms) for forms in self.ruleset.gm_forms.values()]
        return self._post("gm", "gm", [choice([text] * 12 + own)])

    def _decide(self):
        if not self.held:
            return None
        held = self.held.pop(self.random.randrange(len(self.held)))
        if self.random.random() < 0.3:
            return rules.reject(self.table(), held, "no")
        return rules.approve(self.table(), held, None)

    def _wait(self):
        running = [(due, *timer) for timer, due in self.deadlines.items() if due]
        due, entity, name = min(running, default=(self.now + timedelta(hours=13), None, None))
        self.now = max(self.now, due)
        return rules.fire(self.table(), entity, name) if entity else None

    def _post(self, author, kind, texts, actor=None):
        commands = tuple(rules.Command(slot, kind, text, actor) for slot, text in enumerate(texts))
        post = rules.Post(str(len(self.history)), author, author == "gm", commands, streak=author)
        return rules.rule(self.table(), post)

    def _names(self):
        return sorted(member.name for member in self.world.cast().members.values())

    def _write(self, forms):
        parts = self.random.choice(forms).parts
        return " ".join(part if isinstance(part, str) else self._fill(part) for part in parts)

    def _fill(self, slot):
        entries = self.game.catalog.values()
        choices = {
            "character": self._names(),
            "characters": [*self._names(), "Ogre and Ada", "all enemies"],
            "entry": [each.name for each in entries if not slot.kinds or each.kind in slot.kinds],
            "word": [*slot.words],
            "text": ["the old well"],
        }
        return self.random.choice(choices.get(slot.type, ["0", "1", "2", "25", "50"]))


def check_reply(ruling):
    for line in chain(ruling.lines, ruling.whispers):
        text = "".join(span.secret or span.text for span in line)
        assert "could not work" not in text
        assert "did nothing" not in text
        _, _, usage = text.partition(" used ")
        for spent, allowed in re.findall(r"(\d+) of (\d+)", usage):
            assert int(spent) <= int(allowed), text


def check_pools(fight):
    may_go_under_zero = {pool.label for pool in fight.game.rules.pools.values() if pool.min is None}
    for member in fight.world.cast().members:
        for gauge in rules.overview(fight.table(), member).pools:
            assert gauge.value >= 0 or gauge.label in may_go_under_zero, gauge
            assert gauge.maximum is None or gauge.value <= gauge.maximum, gauge


def play(system, seed):
    fight = Fight(system, seed)
    for _ in range(MOVES_IN_A_FIGHT):
        if ruling := fight.move():
            check_reply(ruling)
            check_pools(fight)
    for before, ruling in reversed(fight.history):
        fight.world.keep(rules.revert(fight.table(), ruling.changes, rearm=True))
        assert fight.state() == before
    return fight


@pytest.mark.parametrize("system", rules.BUILT_IN)
def test_random_fights_stay_within_the_rules_and_undo_exactly(system):
    fights = [play(system, seed) for seed in SEEDS]

    resolved = set().union(*(fight.resolved for fight in fights))
    assert len(resolved) >= 0.7 * len(fights[0].ruleset.forms), "Too little was really played."
