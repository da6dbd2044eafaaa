"""The controls for a game's settings and its house rules, made from their definitions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules import Ruleset
from rules.files import key
from rules.names import spoken
from rules.ruleset.vocabulary import split_signature
from service.referee.setups import GameSettings

_MOST_SAMPLED = 12
_WORDING = {
    "turn_order": (
        "Turn order",
        "Strict: one at a time. Blocks: neighbouring players in any order. Sides: a side at a time."
        " Free: anyone, once a round.",
    ),
    "turn_hours": ("Hours to post a turn", "At 0 there is no clock."),
    "reminder_hours": (
        "Hours of warning before a turn runs out",
        "Left empty, a quarter of the clock.",
    ),
    "missed_turn": (
        "When a turn runs out",
        "With no standing orders: pass the turn, or ask you in the queue.",
    ),
    "skip_weekends": ("Stop the turn clock at weekends", ""),
    "time_zone": ("Time zone", "For the deadlines in replies, such as Europe/London."),
    "hold_pvp": (
        "Ask me before one player's character harms another's",
        "Outside a fight that a GM started.",
    ),
    "double_post_hours": (
        "Hours that a double post shares its actions",
        "Unless somebody else posts between. At 0, every post has its own.",
    ),
    "roll_tags": (
        "Answer [roll] and [dice] tags",
        "Switch this off where the board rolls them itself.",
    ),
    "posts_per_minute": ("Most posts with commands from one account in a minute", ""),
}


@dataclass(frozen=True, slots=True)
class Control:
    name: str
    label: str
    hint: str
    value: object
    type: str = "text"
    choices: Sequence[tuple[str, str]] = ()
    default: str = ""


def setting_controls(values: Mapping[str, Any]) -> Iterator[Control]:
    """In the order of their wording."""
    schemas = GameSettings.model_json_schema()["properties"]
    for name, schema in (_WORDING | schemas).items():
        label, hint = _WORDING.get(name, (spoken(name).capitalize(), ""))
        shape, default = schema.get("anyOf", [schema])[0], schema["default"]
        value = values.get(name, default)
        if shape["type"] == "boolean":
            yield Control(name, label, hint, bool(value), "checkbox")
        elif "enum" in shape:
            choices = [(word, word.capitalize()) for word in shape["enum"]]
            unset = [("", "As the ruleset says")] if default is None else []
            yield Control(name, label, hint, value or "", "select", unset + choices)
        else:
            yield Control(name, label, hint, f"{value:g}" if isinstance(value, float) else value)


def typed_settings(form: Mapping[str, str]) -> dict[str, Any]:
    """Only those that differ from their defaults."""
    given: dict[str, Any] = {}
    for control in setting_controls({}):
        text = form.get(control.name, "").strip()
        if control.type == "checkbox":
            given |= {control.name: bool(text)} if bool(text) != control.value else {}
        elif text and text != str(control.value):
            given[control.name] = text
    return given


def house_rule_controls(ruleset: Ruleset, values: Mapping[str, Any]) -> Iterator[Control]:
    """The ruleset's listed house rules, and any other value that the game has replaced."""
    fields = ruleset.vocabulary.fields
    written = {split_signature(key(name))[0]: name for name in values}
    for field in fields.values():
        if field.role == "house rule" or field.name in written:
            name = written.get(field.name, field.name)
            words = ("yes", "no") if field.type == "yes/no" else field.choices.values()
            value, default = _as_text(values.get(name)), _as_text(field.default)
            label = spoken(field.name).capitalize()
            label += f" ({', '.join(field.parameters)})" if field.parameters else ""
            choices = [(word, word) for word in dict.fromkeys(words)]
            if choices and field.type != "list" and value in ("", *dict(choices)):
                usual = [("", f"As the ruleset says: {default}")]
                yield Control(name, label, field.about, value, "select", usual + choices)
            else:
                yield Control(name, label, field.about, value, default=default)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def sample_sheet(ruleset: Ruleset) -> str:
    """The numbers that a new player gives, at their defaults."""
    vocabulary, creation = ruleset.vocabulary, ruleset.file.creation
    asked = [
        key(each)
        for name in (creation.fields if creation else ())
        for each in vocabulary.lists.get(name, [name])
    ]
    numbers = [
        f"{spoken(field.name)} {field.default if isinstance(field.default, int) else 0}"
        for field in vocabulary.fields.values()
        if field.type == "number"
        and (field.name in asked if asked else field.role == "stat" and field.path)
    ]
    return f"[sheet=Name]{', '.join(numbers[:_MOST_SAMPLED])}[/sheet]"
