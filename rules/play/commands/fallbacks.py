"""An action, and what to do in its place if it can't be done: `attack A else B`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.names import fold
from rules.play.commands.matching import Match, Words, forms_for, match
from rules.play.commands.references import Finder, Found, sheets_in
from rules.play.effects.act import Act
from rules.play.errors import HoldError, RefusalError, UnclearError
from rules.play.report import masked
from rules.play.sheets.sheet import Sheet
from rules.ruleset.forms import Slot
from rules.ruleset.grammar import Grammar
from rules.rulings import Span

_ELSE = re.compile(r"(?:[,;] ?|\s)\(?(?:or )?(?:else|otherwise),?\s", re.IGNORECASE)
_MOST_FALLBACKS = 9


@dataclass(frozen=True, slots=True)
class Intent:
    options: tuple[Match, ...]

    def chosen(self, actor: Sheet) -> Match:
        return self._open(actor)[0]

    def carry_out(self, act: Act, attempt: Callable[[Act, Match], None]) -> None:
        """Takes the first option that the rules allow. With none, the first refusal stands."""
        block, title = act.block, act.block.title
        refusals: list[RefusalError] = []
        for found in self._open(act.me):
            if refusals:
                block.title = _as_fallback(found)
                block.outcomes, block.checks, block.paid = [], [], {}
                block.details = [_why_not(refusals[0].reason)]
            try:
                with act.me.table.atomic():
                    return attempt(replace(act, variables={}, secrets=set()), found)
            except HoldError:
                raise
            except RefusalError as refusal:
                refusals.append(refusal)
        block.title = title
        raise refusals[0]

    def aimed_at(self, actor: Sheet) -> tuple[str, ...]:
        """The targets that are still there to be hit."""
        everyone = (target for option in self.options for target in targets(option))
        return tuple(target.id for target in everyone if not is_gone(actor, target))

    def title(self, actor: Sheet, *, by_gm: bool) -> str:
        found = self.chosen(actor)
        if found is not self.options[0]:
            return _as_fallback(found)
        if not by_gm and any(slot.type == "difficulty" for slot in found.form.slots):
            return f"{found.title} (the player's difficulty)"
        return found.title

    def _open(self, actor: Sheet) -> list[Match]:
        """Those whose targets have not gone, or else the last."""
        return [each for each in self.options if _is_open(actor, each)] or [self.options[-1]]


def targets(found: Match) -> list[Sheet]:
    return [sheet for value in found.values.values() for sheet in sheets_in(value)]


def is_gone(actor: Sheet, target: Sheet) -> bool:
    return not target.standing or (actor.fighting and not target.fighting)


def spell_out(text: str, grammar: Grammar, finder: Finder) -> list[str]:
    """Each choice as a whole command. A weapon or spell that is named once serves for all."""
    first, *others = _ELSE.split(text)
    if not others or _is_part_of_a_name(text, finder):
        return [text]
    if not (found := match(Words(first), grammar, finder)):
        return [text]
    if not _target_slot(found) and not _is_command(others[0], grammar, finder):
        return [text]
    if len(others) > _MOST_FALLBACKS:
        raise UnclearError(f"An action may have {_MOST_FALLBACKS} fallbacks at most.")
    commands = [first]
    for other in (each.rstrip(")") for each in others):
        if _is_command(other, grammar, finder):
            commands.append(other)
            continue
        head, tail = _around_target(commands[-1], grammar, finder)
        if isinstance(finder.characters(other), Found):
            commands.append(head + other + tail)
            continue
        # `attack A else B with X`
        _, shared = _around_target(head + other, grammar, finder)
        commands = [
            each + shared if _ends_in_target(each, head, grammar, finder) else each
            for each in commands
        ]
        commands.append(head + other)
    return commands


def _as_fallback(found: Match) -> str:
    return f"{found.title} (the fallback)"


def _why_not(reason: Span) -> Span:
    lead = "The first choice was refused. "
    return masked(lead + reason.text, lead + (reason.secret or reason.text))


def _is_open(actor: Sheet, option: Match) -> bool:
    return not _target_slot(option) or any(not is_gone(actor, each) for each in targets(option))


def _is_part_of_a_name(text: str, finder: Finder) -> bool:
    names, folded = finder.table.state.cast.by_name(finder.table.scene), fold(text)
    return any(name in folded and _ELSE.search(f" {name} ") for name in names)


def _is_command(text: str, grammar: Grammar, finder: Finder) -> bool:
    """A name may start with a verb: Guard Captain, Mark."""
    name = finder.characters(text)
    return bool(forms_for(Words(text), grammar)) and not (isinstance(name, Found) and name.whole)


def _target_slot(found: Match) -> Slot | None:
    return next((slot for slot in found.form.slots if slot.type.startswith("character")), None)


def _around_target(text: str, grammar: Grammar, finder: Finder) -> tuple[str, str]:
    found = match(Words(text), grammar, finder)
    if not found or not (slot := _target_slot(found)):
        raise UnclearError("After else, name another target or another action.")
    place = found.places[slot.name]
    return text[: place.start], text[place.stop :]


def _ends_in_target(text: str, head: str, grammar: Grammar, finder: Finder) -> bool:
    return text.startswith(head) and not _around_target(text, grammar, finder)[1].strip()
