"""The actions that one character can write, with the choices for each blank in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.names import spoken
from rules.play.commands import everyday
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.ruleset.forms import Form, Slot

_LONGEST_LIST = 100
_OWN_ACTIONS = (everyday.Deed.BEGIN, everyday.Deed.PASS)


@dataclass(frozen=True, slots=True)
class Gap:
    label: str
    choices: Sequence[str] | None
    """None where the player types it."""
    is_number: bool = False


@dataclass(frozen=True, slots=True)
class Wording:
    action: str
    about: str
    parts: Sequence[str | Gap]

    @property
    def gaps(self) -> list[Gap]:
        return [part for part in self.parts if isinstance(part, Gap)]

    def filled(self, values: Sequence[str]) -> str:
        given = iter(values)
        return " ".join(part if isinstance(part, str) else next(given) for part in self.parts)

    def __str__(self) -> str:
        return self.filled([gap.label.upper() for gap in self.gaps])


def wordings(table: Table, entity: str) -> list[Wording]:
    """One for each way to use an action. Those with nothing to choose from are left out."""
    actor, ruleset = table.sheet(entity), table.game.ruleset
    own = (
        form for forms in everyday.GRAMMAR.values() for form in forms if form.action in _OWN_ACTIONS
    )
    distinct: dict[object, Form] = {}
    for form in (*(form for forms in ruleset.forms.values() for form in forms), *own):
        # Steps see only what fills the slots, so other words for the same slots are synonyms.
        meaning = form.action, tuple(form.slots), any(slot.usual for slot in form.omitted)
        first = distinct.setdefault(meaning, form)
        if form.written == first.written and len(form.parts) < len(first.parts):
            distinct[meaning] = form
    return [_wording(actor, form) for form in distinct.values() if _is_of_use(actor, form)]


def _wording(actor: Sheet, form: Form) -> Wording:
    action = actor.game.rules.actions.get(form.action)
    parts = [
        part
        if isinstance(part, str)
        else Gap(spoken(part.name), _choices(actor, part), part.type in ("number", "difficulty"))
        for part in form.parts
    ]
    name = spoken(form.action) if action else form.lead[0]
    return Wording(name, action.about if action else "", parts)


def _is_of_use(actor: Sheet, form: Form) -> bool:
    needed = Counter(slot.kinds for slot in form.slots if slot.type == "entry" and slot.owned)
    return (
        all(_choices(actor, slot) != [] for slot in form.slots)
        and all(len(list(_owned(actor, kinds))) >= count for kinds, count in needed.items())
        # The form that names it says the same, and more clearly.
        and not any(slot.usual and _choices(actor, slot) for slot in form.omitted)
    )


def _choices(actor: Sheet, slot: Slot) -> list[str] | None:
    if slot.type in ("character", "characters"):
        return _names(actor)
    if slot.type == "word":
        return [spoken(word) for word in dict.fromkeys(slot.words.values())]
    if slot.type != "entry":
        return None
    if slot.owned:
        return list(dict.fromkeys(_owned(actor, slot.kinds)))
    # The rest of the catalog may hold what the GM has yet to bring into the story.
    return None if any(_fits(each.kind, slot.kinds) for each in actor.game.catalog.values()) else []


def _owned(actor: Sheet, kinds: Sequence[str]) -> Iterator[str]:
    return (entry.name for entry in actor.entries("has") if _fits(entry.kind, kinds))


def _fits(kind: str, kinds: Sequence[str]) -> bool:
    return not kinds or kind in kinds


def _names(actor: Sheet) -> list[str] | None:
    """The GM's characters first, and the actor last. In a crowd, typing beats choosing."""
    present = actor.table.state.cast.in_scene(actor.table.scene)
    if len(present) > _LONGEST_LIST:
        return None
    in_order = sorted(present, key=lambda each: (each.id == actor.id, each.player is not None))
    return [member.name for member in in_order]
