"""A ruleset's reference page, in Markdown, written from its file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from rules.names import spoken
from rules.ruleset.fields import Field, Role
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.schema import Action, Condition
from rules.ruleset.vocabulary import ACTIVITY, BESTIARY

Rows: TypeAlias = Iterator[Sequence[str]]


def reference(ruleset: Ruleset) -> str:
    file, vocabulary = ruleset.file, ruleset.vocabulary
    described = ("Name", "Default", "Notes")
    sections = (
        f"# {_text(file.name)}",
        _text(f"{file.about} {file.credit}"),
        _table("Actions", ("Write", "Costs", "Notes"), _actions(ruleset)),
        _table("GM commands", ("Write", "Notes"), _gm_actions(ruleset)),
        _table("Each post or turn has", ("Budget", "Amount", "Or pay with"), _budgets(ruleset)),
        _table("Sheet", described, _fields(_in_role(ruleset, "stat"))),
        _table("Pools", ("Pool", "Maximum"), _pools(ruleset)),
        _table("Worked-out values", ("Name", "Formula"), _formulas(ruleset)),
        _table("Scene values", described, _fields(vocabulary.scene_fields.values())),
        _table("Conditions", ("Condition", "Holds", "Effect"), _conditions(ruleset)),
        _table("Timers", ("Timer", "Lasts", "Started again by", "Stopped by"), _timers(ruleset)),
        _table("Sheet posts", ("For", "May give"), _sheet_posts(ruleset)),
        _table("Catalog", ("Kind", "Fields, with their defaults"), _kinds(ruleset)),
        f"Starter entries: {_text(', '.join(file.catalog))}." if file.catalog else "",
        _table("House rules", described, _fields(_in_role(ruleset, "house rule"))),
    )
    return "\n\n".join(filter(None, sections)) + "\n"


def _actions(ruleset: Ruleset) -> Rows:
    for name, action in ruleset.file.actions.items():
        anytime = "It need not wait for your turn." if action.anytime else ""
        yield _forms(name, action), _costs(ruleset, action), _text(f"{action.about} {anytime}")


def _gm_actions(ruleset: Ruleset) -> Rows:
    for name, action in ruleset.file.gm_actions.items():
        yield _forms(name, action), _text(action.about)


def _forms(name: str, action: Action) -> str:
    return "<br>".join(map(_code, action.forms or [spoken(name)]))


def _costs(ruleset: Ruleset, action: Action) -> str:
    kind = ruleset.type_of(action)
    costs = [f"{name}: {cost.text}" for name, cost in action.cost.items()]
    if kind != "free":
        costs.insert(0, f"{kind}: 1" if kind in ruleset.file.budget else kind)
    return _codes(costs) or ("It varies" if ruleset.spends(action) else "Free")


def _budgets(ruleset: Ruleset) -> Rows:
    for name, budget in ruleset.file.budget.items():
        yield _code(name), _code(budget.amount.text), _codes(budget.fallbacks)


def _pools(ruleset: Ruleset) -> Rows:
    for name, pool in ruleset.file.pools.items():
        start = "0" if pool.starts_empty else pool.start.text if pool.start else None
        maximum = _code(pool.max) if pool.max else "None"
        yield _code(name), f"{maximum}; it starts at {_text(start)}" if start else maximum


def _formulas(ruleset: Ruleset) -> Rows:
    fields = (each for each in _in_role(ruleset, "formula") if each.path[0] != "pools")
    return (row[:2] for row in _fields(fields))


def _in_role(ruleset: Ruleset, role: Role) -> list[Field]:
    return [each for each in ruleset.vocabulary.fields.values() if each.path and each.role == role]


def _fields(fields: Iterable[Field]) -> Rows:
    """Stats that were written as one group share a row."""
    groups = defaultdict(list)
    for field in fields:
        groups[field.path].append(field.each or field)
    for first, *others in groups.values():
        alike = " and so on" if others and first.role == "formula" else ""
        choices = f"One of: {', '.join(_choices(first))}." if first.choices else ""
        names = _codes(map(_signature, (first, *others)))
        yield names, _default(first) + alike, _text(f"{first.about} {choices}")


def _signature(field: Field) -> str:
    return f"{field.name}({', '.join(field.parameters)})" if field.parameters else field.name


def _choices(field: Field) -> Iterable[str]:
    return dict.fromkeys(field.choices.values())


def _default(field: Field) -> str:
    if field.required:
        return "required"
    if field.type == "yes/no":
        return _code("yes" if field.default else "no")
    if field.default is None:
        return _code("0") if field.type == "number" else field.type
    if isinstance(field.default, list):
        return _code(", ".join(field.default))
    return _code(str(field.default))


def _kinds(ruleset: Ruleset) -> Rows:
    for name, fields in ruleset.vocabulary.kinds.items():
        if name not in (ACTIVITY, BESTIARY):
            yield _code(name), ", ".join(map(_catalog_field, fields.values()))


def _catalog_field(field: Field) -> str:
    choices = f"; one of {', '.join(_choices(field))}" if field.choices else ""
    return f"{_code(field.name)} ({_default(field)}{_escaped(choices)})"


def _conditions(ruleset: Ruleset) -> Rows:
    for name, condition in ruleset.file.conditions.items():
        lasts = _text(condition.lasts.text) if condition.lasts else "until it is cleared"
        holds = _code(condition.when.text) if condition.when else lasts
        yield _code(name), holds, " ".join(_effects(condition))


def _effects(condition: Condition) -> Iterator[str]:
    if condition.about:
        yield _text(condition.about)
    if condition.out or condition.skips_turns:
        yield "Out of the fight." if condition.out else "Loses its turns."
    if condition.stacks > 1:
        yield f"It stacks up to {condition.stacks} times."
    if condition.allows:
        yield f"Allows only {_codes(map(spoken, condition.allows))}."
    if condition.forbids:
        yield f"Forbids {_codes(map(spoken, condition.forbids))}."
    if condition.bonuses:
        yield _codes(f"{name} + {bonus.text}" for name, bonus in condition.bonuses.items())
    if condition.upkeep:
        yield "Upkeep: " + _codes(f"{name}: {cost.text}" for name, cost in condition.upkeep.items())


def _timers(ruleset: Ruleset) -> Rows:
    for name, timer in ruleset.file.timers.items():
        restarted, stopped = ", ".join(timer.restarted_by), ", ".join(timer.stopped_by)
        yield _code(name), _code(timer.lasts.text), restarted, stopped


def _sheet_posts(ruleset: Ruleset) -> Rows:
    file, lists = ruleset.file, ruleset.vocabulary.lists
    for label, rules in (("A new character", file.creation), ("A level-up", file.advancement)):
        if rules and rules.fields:
            yield label, _codes(each for name in rules.fields for each in lists.get(name, [name]))


def _table(title: str, headings: Sequence[str], rows: Rows) -> str:
    if not (body := list(rows)):
        return ""
    lines = (f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *body))
    return "\n".join((f"## {title}", "", *lines))


def _codes(texts: Iterable[str]) -> str:
    return ", ".join(map(_code, texts))


def _code(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").replace("|", "\\|").split()) + "`"


def _text(text: str) -> str:
    return _escaped(" ".join(text.split()))


def _escaped(text: str) -> str:
    return re.sub(r"([\\|<\[*])", r"\\\1", text)
