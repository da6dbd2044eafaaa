"""From actions' `forms` and `takes` to the forms that commands are matched against."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import cast, get_args

from rules.files import Problem, key, suggest
from rules.names import spoken
from rules.ruleset.forms import Form, Slot, SlotType, expand
from rules.ruleset.schema import Action
from rules.ruleset.vocabulary import Vocabulary

type Grammar = Mapping[str, list[Form]]
"""Forms by their verb."""

_USUAL_SLOTS = {
    **dict.fromkeys(("target", "ally", "who"), "character"),
    **dict.fromkeys(("number", "amount"), "number"),
    "targets": "characters",
    "difficulty": "difficulty",
}


def by_verb(forms: Iterable[Form]) -> Grammar:
    grammar = defaultdict(list)
    for form in forms:
        grammar[form.lead[0]].append(form)
    return dict(grammar)


def forms_of(
    section: str, actions: Mapping[str, Action], vocabulary: Vocabulary
) -> dict[str, list[Form]]:
    """Each action's forms. Mistakes join the vocabulary's problems."""
    forms: dict[str, list[Form]] = {name: [] for name in actions}
    for name, action in actions.items():
        for index, written in enumerate(action.forms or [spoken(name)]):
            try:
                forms[name] += expand(name, written, partial(_slot, action, vocabulary))
            except ValueError as error:
                vocabulary.problems.append(Problem((section, name, "forms", index), str(error)))
        for slot in action.takes:
            if not any(slot.upper() in written for written in action.forms):
                message = f"No form of this action has {slot.upper()} in it."
                vocabulary.problems.append(Problem((section, name, "takes", slot), message))
    return forms


def _slot(action: Action, vocabulary: Vocabulary, name: str) -> Slot:
    takes = action.takes.get(name) or (_USUAL_SLOTS.get(name, name),)
    first = key(takes[0])
    usual, owned = first.startswith("usual_"), not first.startswith("any_")
    wanted = (first.removeprefix("usual_").removeprefix("any_"), *map(key, takes[1:]))
    if all(kind in vocabulary.kinds for kind in wanted):
        return Slot(name, "entry", wanted, owned, usual)
    if wanted == ("modifier",):
        return Slot(name, "number", signed=True)
    if wanted == ("entry",):
        return Slot(name, "entry", (), owned, usual)
    if len(wanted) == 1 and first in get_args(SlotType) and first != "word":
        return Slot(name, cast("SlotType", first))
    known = ["character", "characters", "number", "text", *vocabulary.kinds, *vocabulary.lists]
    hint = suggest(wanted[0], known)
    if name not in action.takes and name not in vocabulary.lists:
        raise ValueError(f"Say under `takes` what {name.upper()} may be.{hint}")
    if len(wanted) == 1 and first not in vocabulary.lists and hint:
        raise ValueError(f"{name.upper()} takes {takes[0]}, which is no kind or list.{hint}")
    return Slot(name, "word", words=vocabulary.words(takes))
