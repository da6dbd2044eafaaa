"""What a form or a spreadsheet may say about a character or a catalog entry, in one ruleset."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from rules.files import key
from rules.game import Game
from rules.names import fold, spoken
from rules.ruleset.fields import Field, FieldType
from rules.ruleset.schema import Activity, Disturbance
from rules.ruleset.vocabulary import ACTIVITY, BESTIARY, GEAR

Group = Literal["main", "stats", "pools", "gear", "table", "conditions", "formulas"]


@dataclass(frozen=True, slots=True)
class Blank:
    name: str
    label: str
    type: FieldType | Literal["amounts", "condition"] = "text"
    """`amounts` is a formula for each of several names, such as a cost."""
    group: Group = "main"
    default: Any = None
    choices: tuple[str, ...] = ()
    required: bool = False
    about: str = ""


_NAME = Blank("name", "Name", required=True)
_PLAYER = Blank("player", "Player", about="Their name on the forum. Empty for an NPC.")
_ABOUT = Blank("about", "About")
_BONUSES = Blank("bonuses", "Bonuses", "amounts", about="Added to its bearer's sheet.")
_TABLE_FIELDS = {
    "side": "Those on one side are allies.",
    "hidden": "The thread sees a word in place of this character's numbers.",
    "orders": "What it does when nobody posts for it, such as: attack nearest.",
    "reward": "What each winner gets when it falls, such as an item.",
}
_ACTIVITY = (
    Blank("lasts", "Lasts", required=True, about="Such as 3 days, 8 hours or until Monday."),
    Blank("cost", "Cost", "amounts", about="Paid on beginning."),
    Blank("words", "Words", "number", about="The shortest post that may begin it."),
    Blank("approval", "Needs approval", "yes/no", default=False),
    Blank("while", "Only while", about="A condition or formula that must hold throughout."),
    Blank("restarted_by", "Restarted by", "list", choices=get_args(Disturbance)),
    Blank(
        "stopped_by",
        "Stopped by",
        "list",
        default=Activity.model_fields["stopped_by"].default,
        choices=get_args(Disturbance),
    ),
    Blank("reward", "Reward", "steps", about="What finishing it gives."),
)


def character_blanks(game: Game) -> list[Blank]:
    return [_NAME, _PLAYER, *_sheet_blanks(game)]


def entry_blanks(game: Game) -> dict[str, list[Blank]]:
    """For each kind of catalog entry."""
    kinds = game.ruleset.vocabulary.kinds
    own = {kind: [*map(_blank, fields.values()), _BONUSES] for kind, fields in kinds.items()}
    own[BESTIARY] = [each for each in _sheet_blanks(game) if each.type != "character"]
    own[ACTIVITY] = list(_ACTIVITY)
    return {kind: [_NAME, _ABOUT, *blanks] for kind, blanks in own.items()}


def find_blank(blanks: Iterable[Blank], typed: str) -> Blank | None:
    """By its name, or else by its label."""
    name, label = key(typed), fold(typed)
    fits = [each for each in blanks if each.name == name or fold(each.label) == label]
    return min(fits, key=lambda each: each.name != name, default=None)


def _sheet_blanks(game: Game) -> list[Blank]:
    fields = [
        replace(_blank(field), group=_group(field), about=_about(field))
        for field in game.sheet_fields.values()
    ]
    conditions = [
        Blank(name, _label(each.label or name), "condition", "conditions", about=each.about)
        for name, each in game.rules.conditions.items()
    ]
    return sorted(fields + conditions, key=lambda blank: get_args(Group).index(blank.group))


def _blank(field: Field) -> Blank:
    return Blank(
        field.name,
        _label(field.label),
        field.type,
        default=field.default,
        choices=tuple(dict.fromkeys(field.choices.values())),
        required=field.required,
        about=field.about,
    )


def _about(field: Field) -> str:
    if field.each:
        how = (
            f"A name and a number for each {spoken(field.each.parameters[0])}, with commas between."
        )
        return f"{field.about} {how}".lstrip()
    return _TABLE_FIELDS.get(field.name, field.about)


def _group(field: Field) -> Group:
    if field.name in GEAR:
        return "gear"
    if field.name in _TABLE_FIELDS:
        return "table"
    if field.path[:1] == ("pools",):
        return "pools"
    return "formulas" if field.role == "formula" else "stats"


def _label(text: str) -> str:
    """`hp_max` is HP max."""
    first, space, rest = spoken(text).partition(" ")
    is_initials = len(first) <= 2 and rest in ("", "max")
    return (first.upper() if is_initials else first[0].upper() + first[1:]) + space + rest
