"""A ruleset's reference page, in Markdown, written from its file."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from rules.names import spoken
from rules.ruleset.fields import Field
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.schema import Action, Condition, SheetRules
from rules.ruleset.vocabulary import ACTIVITY, BESTIARY


def reference(ruleset: Ruleset) -> str:
    file, vocabulary = ruleset.file, ruleset.vocabulary
    fields = [field for field in vocabulary.fields.values() if field.path]
    by_role = {
        role: [each for each in fields if each.role == role]
        for role in ("stat", "formula", "pool", "house rule")
    }
    kinds = {
        name: kind for name, kind in vocabulary.kinds.items() if name not in (ACTIVITY, BESTIARY)
    }
    sections = [
        _table("Actions", ("Write", "Costs", "Notes"), _actions(ruleset, file.actions)),
        _table(
            "GM commands",
            ("Write", "Notes"),
            (row[::2] for row in _actions(ruleset, file.gm_actions)),
        ),
        _table(
            "Each post or turn has",
            ("Budget", "Amount", "Can also be paid by"),
            (
                (_code(name), _code(each.amount.text), _codes(each.fallbacks))
                for name, each in file.budget.items()
            ),
        ),
        _table("Sheet", ("Field", "Default", "Notes"), _grouped(by_role["stat"])),
        _table(
            "Pools",
            ("Pool", "Maximum"),
            (
                (_code(name), _code(pool.max) if pool.max else "None; it starts at 0")
                for name, pool in file.pools.items()
            ),
        ),
        _table(
            "Worked-out values",
            ("Value", "Formula"),
            (row[:2] for row in _grouped(by_role["formula"])),
        ),
        _table(
            "Scene values",
            ("Value", "Default", "Notes"),
            _grouped(vocabulary.scene_fields.values()),
        ),
        _table(
            "Conditions",
            ("Condition", "Holds", "Effect"),
            (_condition(*each) for each in file.conditions.items()),
        ),
        _table(
            "Timers",
            ("Timer", "Lasts", "Started again by", "Stopped by"),
            (
                (
                    _code(name),
                    _code(each.lasts.text),
                    ", ".join(each.restarted_by),
                    ", ".join(each.stopped_by),
                )
                for name, each in file.timers.items()
            ),
        ),
        _table(
            "Sheet posts",
            ("For", "May give"),
            _sheet_posts(("A new character", file.creation), ("A level-up", file.advancement)),
        ),
        _table(
            "Catalog",
            ("Kind", "Fields, with their defaults"),
            (
                (_code(name), ", ".join(map(_catalog_field, kind.values())))
                for name, kind in kinds.items()
            ),
        ),
        f"Starter entries: {_text(', '.join(file.catalog))}." if file.catalog else "",
        _table("House rules", ("Name", "Default", "Notes"), _grouped(by_role["house rule"])),
    ]
    opening = (f"# {_text(file.name)}", _text(f"{file.about} {file.credit}".strip()))
    return "\n\n".join(filter(None, (*opening, *sections))) + "\n"


def _actions(ruleset: Ruleset, actions: Mapping[str, Action]) -> Iterator[tuple[str, str, str]]:
    for name, action in actions.items():
        has_own_price = any(each in ruleset.file.budget for each in action.cost)
        kind = action.type or ("" if has_own_price else ruleset.basic_action)
        costs = [f"1 {kind}" if kind in ruleset.file.budget else kind] if kind else []
        costs += [f"{each}: {cost.text}" for each, cost in action.cost.items()]
        notes = f"{action.about} {'It need not wait for your turn.' * action.anytime}"
        yield "<br>".join(map(_code, action.forms or [spoken(name)])), _codes(costs), _text(notes)


def _grouped(fields: Iterable[Field]) -> Iterator[tuple[str, str, str]]:
    """Stats that were written as one group share a row."""
    for _, members in groupby(sorted(fields, key=_first_seen()), lambda field: field.path):
        first, *others = members
        names = [
            f"{each.name}({', '.join(each.parameters)})" if each.parameters else each.name
            for each in (first, *others)
        ]
        default = _default(first) + (" and so on" if others and first.role == "formula" else "")
        choices = (
            f"One of: {', '.join(dict.fromkeys(first.choices.values()))}." if first.choices else ""
        )
        yield _codes(names), default, _text(f"{first.about} {choices}")


def _first_seen() -> Callable[[Field], int]:
    places: dict[object, int] = {}
    return lambda field: places.setdefault(field.path, len(places))


def _default(field: Field) -> str:
    if field.required:
        return "required"
    if field.type == "yes/no":
        return _code("yes" if field.default else "no")
    if field.default is None:
        return _code("0") if field.type == "number" else field.type
    return _code(
        ", ".join(field.default) if isinstance(field.default, list) else str(field.default)
    )


def _catalog_field(field: Field) -> str:
    choices = f": {' / '.join(dict.fromkeys(field.choices.values()))}" if field.choices else ""
    return f"{_code(field.name)} ({_default(field)}{_text(choices)})"


def _condition(name: str, condition: Condition) -> tuple[str, str, str]:
    holds = (
        _code(condition.when.text)
        if condition.when
        else _text(condition.lasts.text)
        if condition.lasts
        else "until it is cleared"
    )
    effects = [
        _text(condition.about),
        "Out of the fight." * condition.out,
        "Loses its turns." * condition.skips_turns,
        f"Allows only: {_codes(map(spoken, condition.allows))}." if condition.allows else "",
        f"Forbids: {_codes(map(spoken, condition.forbids))}." if condition.forbids else "",
        _codes(f"{field} + {bonus.text}" for field, bonus in condition.bonuses.items()),
    ]
    return _code(name), holds, " ".join(filter(None, effects))


def _sheet_posts(*kinds: tuple[str, SheetRules | None]) -> Iterator[tuple[str, str]]:
    return ((label, _codes(rules.fields)) for label, rules in kinds if rules)


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    if not (body := list(rows)):
        return ""
    lines = (f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *body))
    return "\n".join((f"## {title}", "", *lines))


def _codes(texts: Iterable[str]) -> str:
    return ", ".join(map(_code, texts))


def _code(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").replace("|", "\\|").split()) + "`"


def _text(text: str) -> str:
    return re.sub(r"([\\|<\[*])", r"\\\1", " ".join(text.split()))
