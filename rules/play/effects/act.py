"""The scope in which steps are taken: who acts, with what dice, and the names given so far."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.formulas import Formula, FormulaError, Run, Value, Working, as_number, parse, show
from rules.play.report import Block, Outcome, masked
from rules.play.sheets.sheet import Sheet, as_sheet
from rules.ruleset.values import Template
from rules.rulings import Span

HIDDEN = "?"


def one_or_each(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else (value,)


def _required(character: Value, formula: Formula) -> Sheet:
    if character is None:
        raise FormulaError(f"It needs a character as its {formula.text}, and has none.")
    return as_sheet(character)


@dataclass(slots=True)
class Act:
    me: Sheet
    run: Run
    block: Block
    source: str
    """The action, catalog entry, trigger or timer, which names its cooldowns and limits."""
    variables: dict[str, Value] = field(default_factory=dict)
    secrets: set[str] = field(default_factory=set)
    approved: bool = True
    may_harm: bool = True
    """If not, damage to another player's character is held for the GM."""
    about: str = ""
    """The target's name, while a loop goes over several."""
    outcome: Outcome | None = None
    """The result that the next damage belongs to."""
    cooled: set[tuple[str, str]] = field(default_factory=set)
    """Each character and cooldown that these steps began, and so are not refused by."""

    def read(self, name: str, run: Run) -> Value:
        if name in self.variables:
            run.secret |= name in self.secrets
            return self.variables[name]
        # The ruleset's checks allow only one other kind of name: one given in a branch not taken.
        return self.me.read(name, run) if name in self.me.game.ruleset.readable else None

    def call(self, name: str, arguments: Sequence[Value], run: Run) -> Value:
        return self.me.call(name, arguments, run)

    def value(self, formula: Formula) -> Value:
        """Afterwards, `run.secret` says whether the value came from a hidden one."""
        self.run.secret = False
        return formula.evaluate(self, self.run)

    def shown(self, formula: Formula) -> Value:
        """Like `value`, and any dice that it took go in the reply."""
        self.run.secret = False
        return self._told(formula.explain(self, self.run))

    def figured(self, formula: Formula) -> Value:
        """Like `shown`, and so does a sum that has no dice in it."""
        self.run.secret = False
        working = formula.explain(self, self.run)
        if not working.rolled and " = " in (public := working.render()):
            self.say(public, working.render(reveal=True))
        return self._told(working)

    def holds(self, formula: Formula) -> bool:
        if formula.rolls:
            return bool(self.shown(formula))
        # Asking whether an entry has dice must not roll them, as a formula's result would be.
        denial = parse(f"not ({formula.text})")
        if not self.me.game.may_roll(formula):
            return not self.value(denial)
        self.run.secret = False
        return bool(self._told(denial.explain(self, self.run).parts[0]))

    def whole(self, formula: Formula) -> int:
        may_roll = self.me.game.may_roll(formula)
        return self.rounded(self.shown(formula) if may_roll else self.value(formula))

    def _told(self, working: Working) -> Value:
        if working.rolled:
            self.say(working.render(), working.render(reveal=True))
        self.run.secret = working.secret
        return working.value

    def rounded(self, value: Value) -> int:
        return math.floor(as_number(value, self, self.run))

    def character(self, formula: Formula) -> Sheet:
        return _required(self.value(formula), formula)

    def characters(self, formula: Formula) -> list[Sheet]:
        """One, or each of a list."""
        return [_required(each, formula) for each in one_or_each(self.value(formula))]

    def anyone(self, formula: Formula) -> list[Sheet]:
        """Like `characters`, where nobody will do as well."""
        return [as_sheet(each) for each in one_or_each(self.value(formula)) if each]

    def give(self, name: str, value: Value, *, secret: bool) -> None:
        """A yes or no, or a character, is an outcome: the thread sees it whatever it came from."""
        self.variables[name] = value
        if secret and not isinstance(value, bool | Sheet):
            self.secrets.add(name)
        else:
            self.secrets.discard(name)

    def fill(self, template: Template) -> Span:
        public = full = ""
        for part in template.parts:
            text = part if isinstance(part, str) else show(self.value(part))
            if isinstance(part, str) or not self.run.secret:
                public += text
            else:
                public += f" {HIDDEN}" if public[-1:].isdigit() else HIDDEN
            full += text
        return masked(public, full)

    def say(self, public: str, full: str | None = None) -> None:
        lead = f"{self.about}: " if self.about and self.about != self.block.about else ""
        self.block.about = self.about
        self.block.sequels += bool(self.block.outcomes)
        self.block.details.append(masked(lead + public, lead + (full or public)))

    def result(self, word: Span | None) -> Outcome:
        self.outcome = Outcome(word, self.about)
        self.block.outcomes.append(self.outcome)
        self.block.sequels = 0
        return self.outcome
