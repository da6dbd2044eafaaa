"""A ruleset's reference page, in Markdown, written from its file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rules.files import key
from rules.formulas import Formula
from rules.names import listed, spoken
from rules.ruleset.fields import Field, Role
from rules.ruleset.forms import Form
from rules.ruleset.ruleset import Ruleset
from rules.ruleset.schema import Action, Condition
from rules.ruleset.tables import Lookup
from rules.ruleset.vocabulary import ACTIVITY, BESTIARY

type Rows = Iterator[Sequence[str]]

_MOST_CHOICES = 12


def reference(ruleset: Ruleset) -> str:
    file, vocabulary = ruleset.file, ruleset.vocabulary
    described = ("Name", "Default", "Notes")
    sections = (
        f"# {_text(file.name)}",
        _text(f"{file.about} {file.credit}"),
        _table("Actions", ("Write", "Costs", "Notes"), _actions(ruleset)),
        _table("GM commands", ("Write", "Notes"), _gm_actions(ruleset)),
        _table("Each post or turn has", ("Budget", "Amount", "Or pay with"), _budgets(ruleset)),
        _prose(file.prose_counts),
        _table("Sheet", described, _fields(_in_role(ruleset, "stat"))),
        _table("Pools", ("Pool", "Maximum"), _pools(ruleset)),
        _table("Worked-out values", ("Name", "Formula"), _formulas(ruleset)),
        _table("Tables", ("Table", "Rows"), _tables(ruleset)),
        _table("Scene values", described, _fields(vocabulary.scene_fields.values())),
        _table("Conditions", ("Condition", "Holds", "Effect"), _conditions(ruleset)),
        _table("Timers", ("Timer", "Lasts", "Started again by", "Stopped by"), _timers(ruleset)),
        _table("Sheet posts", ("For", "May give"), _sheet_posts(ruleset)),
        _table("Catalog fields", ("Kind", "Field", "Default", "Notes"), _kinds(ruleset)),
        _table("Starter entries", ("Entry", "Kind", "Notes"), _entries(ruleset)),
        _table("House rules", described, _fields(_in_role(ruleset, "house rule"))),
    )
    return "\n\n".join(filter(None, sections)) + "\n"


def _actions(ruleset: Ruleset) -> Rows:
    for name, action in ruleset.file.actions.items():
        anytime = "It need not wait for your turn." if action.anytime else ""
        notes = " ".join((action.about, *_choices_in(ruleset.forms[name]), anytime))
        yield _forms(name, action), _costs(ruleset, action), _text(notes)


def _choices_in(forms: list[Form]) -> Iterator[str]:
    for slot in dict.fromkeys(slot for form in forms for slot in form.slots):
        words = [spoken(word) for word in dict.fromkeys(slot.words.values())]
        if 0 < len(words) <= _MOST_CHOICES:
            yield f"{slot.name.upper()} is {listed(words, 'or')}."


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


def _prose(counts: Formula | None) -> str:
    lead = "Outside a fight, a post of prose alone counts for lengths and upkeep"
    return f"{lead}: {_code(counts.text)}." if counts else ""


def _pools(ruleset: Ruleset) -> Rows:
    for name, pool in ruleset.file.pools.items():
        start = "0" if pool.starts_empty else pool.start.text if pool.start else None
        maximum = _code(pool.max) if pool.max else "None"
        starts = f"; it starts at {_text(start)}" if start else ""
        yield _code(name), maximum + starts + (", and damage adds to it" if pool.fills else "")


def _formulas(ruleset: Ruleset) -> Rows:
    """Those with brackets are parts of the rules, and no value that a sheet has."""
    groups = defaultdict(list)
    for field in _in_role(ruleset, "formula"):
        if field.path[0] != "pools" and not field.parameters:
            groups[field.path].append(field)
    for first, *others in groups.values():
        alike = f", and so for each of the {spoken(str(first.path[1]))}" if others else ""
        yield _code(first.name) + alike, _default(first)


def _tables(ruleset: Ruleset) -> Rows:
    for name, table in ruleset.tables.items():
        yield _code(name), "<br>".join(_rows(table)) if table.dimensions > 1 else _row(table)


def _rows(table: Lookup) -> Iterator[str]:
    for row in table.rows:
        gives = row.gives
        if isinstance(gives, Lookup):
            yield f"{_text(row.key)}: ({_row(gives)})"
        else:
            yield f"{_text(row.key)}: {_code(gives if isinstance(gives, str) else gives.text)}"


def _row(table: Lookup) -> str:
    return ", ".join(_rows(table))


def _in_role(ruleset: Ruleset, role: Role) -> list[Field]:
    return [each for each in ruleset.vocabulary.fields.values() if each.path and each.role == role]


def _fields(fields: Iterable[Field]) -> Rows:
    """Stats that were written as one group share a row."""
    groups = defaultdict(list)
    for field in fields:
        groups[field.path].append(field.each or field)
    for first, *others in groups.values():
        choices = f"One of: {', '.join(_choices(first))}." if first.choices else ""
        names = _codes(map(_signature, (first, *others)))
        group = f"{_text(spoken(str(first.path[1])).capitalize())}: " if others else ""
        notes = (_text(f"{first.about} {choices}"), *_bounds(first))
        yield group + names, _default(first), " ".join(notes).strip()


def _bounds(field: Field) -> Iterator[str]:
    for word, bound in (("least", field.minimum), ("most", field.maximum)):
        if bound is not None:
            yield f"At {word} {_code(bound.text) if isinstance(bound, Formula) else bound}."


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
    if isinstance(field.default, dict):
        return _codes(f"{name}: {_written(value)}" for name, value in field.default.items())
    return _code(_written(field.default))


def _written(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _kinds(ruleset: Ruleset) -> Rows:
    """The fields that every kind has come once, under `any`."""
    kinds = ruleset.vocabulary.kinds
    own = (each for name in kinds.keys() - {ACTIVITY, BESTIARY} for each in kinds[name].values())
    by_path = {field.path: field for field in own}
    for kind, specs in ruleset.file.kinds.items():
        fields = [
            by_path[path] for name in specs or () if (path := ("kinds", kind, name)) in by_path
        ]
        for row in list(_fields(fields)) or [("None", "", "")]:
            yield _code(kind), *row


def _entries(ruleset: Ruleset) -> Rows:
    """With the values that were written for each, but not its steps."""
    for name, written in ruleset.file.catalog.items():
        values = {key(field): value for field, value in written.items()}
        kind, about = values.pop("kind"), values.pop("about", None) or ""
        # An NPC's numbers may be secret.
        values = {} if key(kind) == BESTIARY else values
        plain = (f"{field}: {value}" for field, value in values.items() if isinstance(value, str))
        yield _text(name), _code(key(kind)), f"{_text(str(about))} {_codes(plain)}".strip()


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
        sums = (f"{name} + {bonus.text}" for name, bonus in condition.bonuses.items())
        yield _codes(each.replace("+ -", "- ") for each in sums)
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
            names = (f"the {spoken(n)}" if n in lists else _code(n) for n in rules.fields)
            yield label, ", ".join(names)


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
