"""The closed set of steps from which actions, triggers and timers are written."""

from annotationlib import Format, get_annotations
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Union

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator
from pydantic.json_schema import SkipJsonSchema

from rules.files import FileModel
from rules.files.problems import KeyPath
from rules.formulas import Formula, parse
from rules.ruleset.lengths import Duration, Lasting, Limit, Quota
from rules.ruleset.step_keys import UNREADABLE, step_word, why_unreadable
from rules.ruleset.values import (
    ByName,
    Expression,
    Loop,
    Looping,
    Name,
    Sentence,
    Several,
    Template,
    Words,
)
from rules.rulings import Tone

_ME = parse("me")


def _never_bare(advice: str) -> BeforeValidator:
    def validate(values: object) -> object:
        if isinstance(values, str):
            raise ValueError(advice)
        return values

    return BeforeValidator(validate)


Named = Annotated[
    ByName[Expression], _never_bare("Give this a name for the later steps, like {total: d20 + 2}.")
]
Places = Annotated[
    ByName[Expression], _never_bare("Write this as a name and a value in { }, like {mana: 2}.")
]


class BaseStep(FileModel):
    condition: Expression | None = Field(None, alias="if")

    def formulas(self) -> Iterator[tuple[KeyPath, Formula]]:
        """Its own, not those of the steps inside it, each with its place in the step."""
        for name, field in type(self).model_fields.items():
            value, word = getattr(self, name), field.alias or name
            if isinstance(value, Formula):
                yield (word,), value
            elif isinstance(value, dict):
                yield from (((word, each), formula) for each, formula in value.items())
            elif isinstance(value, Template | Duration | Quota | Loop):
                yield from (((word,), formula) for formula in value.formulas)


class Branching(BaseStep):
    then: Steps = ()
    otherwise: Steps = Field((), alias="else")


class If(Branching):
    """Takes the steps under `then`, or else those under `else`."""

    @model_validator(mode="after")
    def _leads_somewhere(self) -> If:
        if not self.then and not self.otherwise:
            raise ValueError("This `if` needs `then`, or a step beside it.")
        return self


class Check(Branching):
    """Reports success or failure."""

    check: Expression


class Let(BaseStep):
    """Names values for the later steps, silently."""

    let: Named


class Roll(BaseStep):
    """Names values, and shows their working."""

    roll: Named
    label: Sentence | None = None
    note: Sentence | None = None


class Say(BaseStep):
    """Adds a sentence to the reply."""

    say: Sentence


class Result(BaseStep):
    """Gives the outcome for the reply's headline."""

    result: Sentence
    tone: Tone = "good"


class Finish(BaseStep):
    """Gives the outcome, and leaves this action, routine or turn of a loop."""

    finish: Sentence
    tone: Tone = "muted"


class Require(BaseStep):
    """Refuses the action, at no cost, unless this holds."""

    require: Expression
    otherwise: Sentence = Field(alias="else")


class Hold(BaseStep):
    """Sends the action to the GM, with this reason."""

    hold: Sentence


class ForEach(BaseStep):
    """Takes the steps once for each item of a list."""

    for_each: Looping = Field(alias="for each")
    steps: Steps


class Repeat(BaseStep):
    """Takes the steps a number of times."""

    repeat: Expression
    steps: Steps


class Do(BaseStep):
    """Takes the steps of a routine, or of a catalog entry's field."""

    do: Name
    actor: Expression | None = Field(None, alias="as")
    given: ByName[Expression] = Field({}, alias="with")


class Damage(BaseStep):
    """Takes from a pool, and counts as harm."""

    damage: Expression
    to: Expression = _ME
    pool: str | None = None
    type: Expression | None = None


class Heal(BaseStep):
    """Gives to a pool, and says so."""

    heal: Expression
    to: Expression = _ME
    pool: str | None = None


class Set(BaseStep):
    """Replaces values on a sheet."""

    set: Places


class Add(BaseStep):
    """Adds to numbers, or puts items on lists."""

    add: Places


class Take(BaseStep):
    """Subtracts from numbers, or takes items off lists."""

    take: Places


class Spend(BaseStep):
    """Pays from a budget, pool or stat, or refuses the action."""

    spend: Places


class Grant(BaseStep):
    """Adds to this turn's budget."""

    grant: Places


class Apply(BaseStep):
    """Gives conditions."""

    apply: Words[Name]
    to: Expression = _ME
    lasting: Lasting | None = Field(None, alias="for")
    stacks: Expression = parse("1")


class Clear(BaseStep):
    """Ends conditions, or some of their stacks."""

    clear: Words[Name]
    who: Expression = Field(_ME, alias="from")
    stacks: Expression | None = None


class Start(BaseStep):
    """Starts a timer, or starts it again."""

    start: Name
    who: Expression = Field(_ME, alias="for")


class Stop(BaseStep):
    """Ends a timer without taking its steps."""

    stop: Name
    who: Expression = Field(_ME, alias="for")


class Cooldown(BaseStep):
    """Refuses the action if it was used too recently."""

    cooldown: Lasting
    of: Expression | None = None


class LimitUses(BaseStep):
    """Refuses the action if it was used too often."""

    limit: Limit
    of: Expression | None = None


class Reset(BaseStep):
    """Gives back the uses that are limited per this period, or ends all `cooldowns`."""

    reset: Words[Name]
    who: Expression = Field(_ME, alias="for")


class Distance(BaseStep):
    """Sets the distance to another character."""

    distance: Expression
    to: Expression


class Summon(BaseStep):
    """Brings in a character from a catalog entry's `sheet`."""

    summon: Expression
    lasting: Lasting | None = Field(None, alias="for")


class Dismiss(BaseStep):
    """Sends a summoned character away."""

    dismiss: Expression


_KINDS: tuple[type[BaseStep], ...] = (
    *(Let, Roll, Say, Result, Finish, Check, Require, Hold, ForEach, Repeat, Do),
    *(Damage, Heal, Set, Add, Take, Spend, Grant, Apply, Clear, Start, Stop),
    *(Cooldown, LimitUses, Reset, Distance, Summon, Dismiss),
)
# A step is known by the first key that its class declares.
STEPS = {next(iter(get_annotations(kind, format=Format.FORWARDREF))): kind for kind in _KINDS}


class Unreadable(FileModel):
    @model_validator(mode="before")
    @classmethod
    def _explain(cls, step: object) -> object:
        raise ValueError(why_unreadable(step, STEPS))


if TYPE_CHECKING:
    Step = BaseStep
else:
    _TAGGED = [Annotated[kind, Tag(word)] for word, kind in {**STEPS, "if": If}.items()]
    _UNREADABLE = Annotated[SkipJsonSchema[Unreadable], Tag(UNREADABLE)]
    Step = Annotated[
        Union[*_TAGGED, _UNREADABLE], Discriminator(lambda step: step_word(step, STEPS))
    ]

Steps = Several[Step]


class Effect(FileModel):
    """The steps in one field of a catalog entry."""

    steps: Steps


def branches(step: BaseStep) -> Iterator[tuple[str, tuple[BaseStep, ...]]]:
    """The lists of steps inside a step, each with its key."""
    if isinstance(step, Branching):
        yield from (("then", step.then), ("else", step.otherwise))
    elif isinstance(step, ForEach | Repeat):
        yield "steps", step.steps
