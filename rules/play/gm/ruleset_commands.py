"""The GM commands that a ruleset adds. Each is about one character, and works for several."""

from dataclasses import replace
from functools import lru_cache
from itertools import chain

from rules.play.commands.request import Request
from rules.play.effects.act import Act
from rules.play.effects.steps import perform
from rules.ruleset.forms import Form, Slot
from rules.ruleset.grammar import Grammar, by_verb
from rules.ruleset.ruleset import Ruleset


@lru_cache(maxsize=64)
def grammar(ruleset: Ruleset) -> Grammar:
    return by_verb(map(_for_several, chain.from_iterable(ruleset.gm_forms.values())))


def obey(request: Request) -> None:
    found = request.match
    name, slot = found.form.action, _subject(found.form).name
    for sheet in request.subjects(slot):
        act = Act(sheet, request.run, request.block, name, {**found.values, slot: sheet})
        perform(act, request.table.game.rules.gm_actions[name].steps)


def _subject(form: Form) -> Slot:
    return next(slot for slot in form.slots if slot.type in ("character", "characters"))


def _for_several(form: Form) -> Form:
    one = _subject(form)
    several = replace(one, type="characters", owned=False)
    return replace(form, parts=tuple(several if part is one else part for part in form.parts))
