"""A game played straight against the rules, with no store or forum."""

import re
from datetime import UTC, datetime, timedelta

import rules
from rules import Command, Game, KeyedDice, MemoryWorld, Post, Settings, Table

_COMMAND = re.compile(r"\[(action|gm|roll|sheet)(?:=([^]]*))?](.*?)\[/\1]", re.DOTALL)


class Tabletop:
    def __init__(self, system, characters, *, catalog=None, dice=None, **settings):
        ruleset = rules.load_ruleset(system, None)
        self.game = Game(ruleset, {}, catalog or {}, Settings(**settings))
        self.world = MemoryWorld()
        self.dice = dice or KeyedDice(b"tabletop")
        self.now = datetime(2026, 1, 5, 12, tzinfo=UTC)
        self.said = []
        self._posts = 0
        self._timers = {}
        self.world.keep(rules.enrol(self.table(), characters))

    def table(self):
        return Table(self.game, self.world, "scene", self.dice, self.now)

    def post(self, author, text):
        return self.send(
            author, [(kind, body, name or None) for kind, name, body in _COMMAND.findall(text)]
        )

    def send(self, author, commands):
        self._posts += 1
        numbered = tuple(Command(slot, *each) for slot, each in enumerate(commands))
        post = Post(str(self._posts), author, author == "gm", numbered, str(self._posts))
        return self.keep(rules.rule(self.table(), post))

    def wait(self, **length):
        end = self.now + timedelta(**length)
        while due := [(at, timer) for timer, at in self._timers.items() if at and at <= end]:
            self.now, timer = min(due)
            self.keep(rules.fire(self.table(), *timer))
        self.now = end

    def value(self, name, field):
        return rules.read_value(self.table(), self.world.cast().named(name).id, field)

    def keep(self, ruling):
        self.world.keep(ruling)
        self._timers |= {(each.entity, each.name): each.due for each in ruling.deadlines}
        self.said += [*ruling.lines, *rules.footer(self.table(), ruling.changes)]
        return ruling

    def thread(self):
        return ["".join(span.text for span in line) for line in self.said]

    def gms_view(self):
        return ["".join(span.secret or span.text for span in line) for line in self.said]


class SameFaces:
    """Every die falls the same way, and every range gives one number."""

    def roller(self, key):
        return self

    def die(self, sides):
        return sides * 4 // 5

    def between(self, low, high):
        return min(max(low, 6 if high < 15 else 15), high)
