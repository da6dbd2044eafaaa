"""A ruleset file, key by key. docs/rulesets/reference.md says what each one means."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import AliasChoices, BeforeValidator, Field

from rules.files import FileModel, key
from rules.formulas import Formula, parse
from rules.names import spoken
from rules.ruleset.fields import FieldType
from rules.ruleset.lengths import Lasting
from rules.ruleset.steps import Places, Steps
from rules.ruleset.values import (
    ByName,
    Expression,
    Flag,
    Name,
    Scalar,
    Several,
    Words,
    formula,
    from_text,
    short_for,
)

_IN_WORDS = BeforeValidator(lambda word: spoken(key(word)) if isinstance(word, str) else word)
_ANY_SCALAR = BeforeValidator(lambda value: value, json_schema_input_type=Scalar)

Written = Annotated[str, _ANY_SCALAR]
Whole = Annotated[int, _ANY_SCALAR]
TurnOrder = Annotated[Literal["strict", "blocks", "sides", "free"], _IN_WORDS]
Event = Literal[
    "combat start",
    "round start",
    "round end",
    "turn start",
    "turn end",
    "turn skipped",
    "combat end",
    "post start",
    "post end",
    "before damage",
    "damaged",
    "deals damage",
    "falls",
    "healed",
    "another acts",
]
Disturbance = Literal["post", "action", "damage", "combat"]


def _as_event(typed: object) -> object:
    """`End of turn` is `turn end`."""
    if not isinstance(typed, str):
        return typed
    return re.sub(r"^(start|end) of (?:the )?(\w+)$", r"\2 \1", spoken(key(typed)))


def _bound(typed: str) -> int | Formula:
    if any(map(str.isalpha, typed)):
        return formula(typed)
    if not re.fullmatch(r"[+-]?\d{1,15}", typed):
        raise ValueError(f"This should be a whole number or a formula, not {typed}.")
    return int(typed)


Bound = Annotated[int | Formula, from_text(_bound)]


class FieldSpec(FileModel):
    """A stat, a house rule, or a field of a kind of catalog entry."""

    type: Annotated[FieldType, _IN_WORDS] | None = None
    default: Any = Field(None, validation_alias=AliasChoices("default", "value"))
    label: str | None = None
    about: str = ""
    one_of: Words[Written] = ()
    required: Flag = False
    min: Bound | None = None
    max: Bound | None = None


class HouseRule(FieldSpec):
    default: Any = Field(None, validation_alias=AliasChoices("value", "default"))


class StatSpec(FieldSpec):
    each_of: dict[str, str] | tuple[str, ...] = ()
    shown: Flag = False
    derived: ByName[Expression] = Field({}, alias="with")


def _type_or_default(value: object) -> object:
    if value is None or isinstance(value, dict):
        return value
    if isinstance(value, list):
        return {"type": "list", "default": value}
    return {"type" if str(value).lower() in get_args(FieldType) else "default": value}


def _short_field(spec: Any) -> BeforeValidator:
    return BeforeValidator(
        _type_or_default, json_schema_input_type=spec | Scalar | list[str] | None
    )


class Pool(FileModel):
    """A value that is spent and regained. With no `max` it is a counter, which starts at 0."""

    label: str | None = None
    max: Written | None = None
    min: Annotated[
        Bound | None,
        BeforeValidator(
            lambda value: None if str(value).lower() == "none" else value,
            json_schema_input_type=Scalar,
        ),
    ] = 0
    start: Expression | None = None
    shield: Name | None = None
    fills: Flag = False

    @property
    def starts_empty(self) -> bool:
        return self.start.text == "0" if self.start else self.fills or self.max is None


class Budget(FileModel):
    """Something that each post, or turn, has a limited number of."""

    amount: Expression = parse("1")
    label: str | None = None
    fallbacks: Words[Name] = Field((), alias="or")


class ActionType(FileModel):
    cost: Places = {}
    anytime: Flag = False


class Action(FileModel):
    about: str = ""
    forms: Several[str] = ()
    takes: ByName[Words[str]] = {}
    type: str | None = None
    cost: Places = {}
    anytime: Flag = False
    aside: Flag = False
    harms: Expression | None = None
    steps: Steps = ()


class Condition(FileModel):
    label: str | None = None
    about: str = ""
    when: Expression | None = None
    lasts: Lasting | None = None
    stacks: Annotated[Whole, Field(ge=1)] = 1
    bonuses: ByName[Expression] = {}
    upkeep: Places = {}
    allows: Words[Name] | None = None
    forbids: Words[Name] = ()
    out: Flag = False
    skips_turns: Flag = False
    quiet: Flag = False
    on_end: Steps = ()


class Trigger(FileModel):
    on: Words[Annotated[Event, BeforeValidator(_as_event)]]
    condition: Expression | None = Field(None, alias="if")
    steps: Steps


class Timer(FileModel):
    label: str | None = None
    lasts: Lasting
    condition: Expression | None = Field(None, alias="while")
    automatic: Flag = False
    restarted_by: Words[Annotated[Disturbance, _IN_WORDS]] = ()
    restarted_if: Expression | None = None
    stopped_by: Words[Annotated[Disturbance, _IN_WORDS]] = ()
    steps: Steps = ()


class Activity(FileModel):
    """A catalog entry that takes real time: training, crafting, travel."""

    lasts: Lasting
    cost: Places = {}
    words: Whole = 0
    approval: Flag = False
    condition: Expression | None = Field(None, alias="while")
    restarted_by: Words[Annotated[Disturbance, _IN_WORDS]] = ()
    stopped_by: Words[Annotated[Disturbance, _IN_WORDS]] = ("combat",)
    steps: Steps = Field((), alias="reward")


class Turns(FileModel):
    order: TurnOrder | None = None
    roll: ByName[Expression] = {}
    rank: Several[Expression] = ()
    ties: Expression | None = None
    every_round: Expression | None = None
    first: Expression | None = None


class Distances(FileModel):
    names: Words[str] = ()
    default: Expression = parse("1")


class SheetRules(FileModel):
    """What a `[sheet]` post may give, and the steps that check it."""

    fields: Words[Name] = ()
    steps: Steps = ()


class Example(FileModel):
    about: str = ""
    catalog: dict[str, Any] = {}
    sheet: dict[str, Any] = {}
    target: dict[str, Any] | None = None
    action: Several[str] = ()
    words: Whole = 0
    dice: Words[Whole] = ()
    says: Several[Written] = ()
    expect: dict[str, Several[Written]] = {}


class RulesetFile(FileModel):
    """A Turnkeeper ruleset."""

    name: str = "Homebrew"
    about: str = ""
    credit: str = ""
    extends: str | None = None
    house_rules: ByName[Annotated[HouseRule, short_for("value", HouseRule)]] = {}
    lists: ByName[Words[Written]] = {}
    stats: ByName[Annotated[StatSpec, _short_field(StatSpec)]] = {}
    scene: ByName[Annotated[FieldSpec, _short_field(FieldSpec)]] = {}
    formulas: ByName[Expression] = {}
    pools: ByName[Annotated[Pool, short_for("max", Pool)]] = {}
    tables: ByName[dict[str, Any]] = {}
    distances: Distances = Field(default_factory=Distances)
    kinds: ByName[ByName[Annotated[FieldSpec, _short_field(FieldSpec)]] | None] = {}
    equipment: Words[Name] = ()
    equipment_limits: ByName[Annotated[Whole, Field(ge=1)]] = {}
    catalog: dict[str, Any] = {}
    budget: ByName[Annotated[Budget, short_for("amount", Budget)]] = {}
    action_types: ByName[ActionType] = {}
    turns: Turns = Field(default_factory=Turns)
    prose_counts: Expression | None = None
    conditions: ByName[Condition] = {}
    triggers: ByName[Trigger] = {}
    actions: ByName[Action] = {}
    gm_actions: ByName[Action] = {}
    routines: ByName[Steps] = {}
    timers: ByName[Timer] = {}
    creation: SheetRules | None = None
    advancement: SheetRules | None = None
    examples: tuple[Example, ...] = ()
