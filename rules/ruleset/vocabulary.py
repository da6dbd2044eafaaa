"""The names that a ruleset defines, gathered from its sections."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.files import InvalidError, Problem, key, suggest
from rules.files.problems import KeyPath
from rules.formulas import FUNCTIONS, parse
from rules.names import fold, spoken
from rules.ruleset.fields import FLAGS, Field, FieldType, Role, spellings
from rules.ruleset.schema import FieldSpec, Pool, RulesetFile, StatSpec

GEAR = ("has", "wielding", "wearing")
# On every sheet, whatever the ruleset.
COMMON_FIELDS = {
    **{name: Field(name, name, "entries") for name in GEAR},
    "side": Field("side", "side", "text"),
    "hidden": Field("hidden", "hidden", "yes/no"),
    "orders": Field("orders", "orders", "text"),
    "reward": Field("reward", "reward", "list"),
}
# What the engine knows of a character. Formulas can read these, and nothing can set them.
FACTS = (
    *("me", "name", "base", "is_player", "standing", "in_combat", "round", "words", "by_gm"),
    *("player", "source_of"),
    *("everyone", "others", "allies", "enemies", "fallen", "summons", "summoner"),
    *("left", "spent", "allowed", "used", "scene"),
)
# The engine's own functions, with how many values each may be given.
ENGINE_FUNCTIONS = {"distance": (1, 2), "text": (1,)}
ENTRY_FACTS = ("name", "kind", "about")
BESTIARY = "npc"
ACTIVITY = "activity"

# Keys that the engine keeps on a character's record, beside its sheet. The rest hold a dot.
OWN_KEYS = (
    *("name", "player", "draft", "copy", "loaded", "summons", "summoner"),
    *("fight", "last_fight", "turn", "queued", "tally", "fired", "paused_clock"),
)

_KEPT_WORDS = (*FACTS, *COMMON_FIELDS, *OWN_KEYS, "kind", "bonuses", "about")
_MOST_FIELDS = 2000
_SIGNATURE = re.compile(r"([^\W\d]\w*?)_?(?:\((.*)\))?")
_SYNTAX = ("if", "then", "else", "and", "or", "not", "in", "for", "nothing", *FLAGS)


class Vocabulary:
    def __init__(self, file: RulesetFile) -> None:
        self.problems: list[Problem] = []
        self._sections: dict[str, str] = {}
        self.lists = self._lists(file)
        self.fields = dict(COMMON_FIELDS)
        for name, rule in file.house_rules.items():
            self._define(self._field(name, rule, ("house_rules", name), "house rule"))
        for name, stat in file.stats.items():
            for each in self._stats(name, stat):
                self._define(each)
        for name, pool in file.pools.items():
            for each in _pool_fields(name, pool):
                self._define(each)
        for name, formula in file.formulas.items():
            self._formula(name, formula.text)
        for section in ("conditions", "timers", "tables"):
            for name in getattr(file, section):
                self._claim(name, (section, name))
        self._guard_functions(file)
        self.scene_fields = self._fields(file.scene, ("scene",))
        self.kinds = self._kinds(file)
        bands = self.words(file.distances.names)
        self.bands = list(dict.fromkeys(bands.values()))
        self.band_numbers = {word: self.bands.index(band) + 1 for word, band in bands.items()}

    def words(self, names: tuple[str, ...]) -> dict[str, str]:
        """By folded spelling. A list's name stands for its words, and a stat has its label too."""
        words = spellings(word for name in names for word in self.lists.get(key(name), [name]))
        labels = {fold(self.fields[w].label): w for w in words.values() if w in self.fields}
        return labels | words

    def _lists(self, file: RulesetFile) -> dict[str, tuple[str, ...]]:
        lists = {"action_types": (*file.budget, *file.action_types, "free")}
        for name, words in file.lists.items():
            self._claim(name, ("lists", name))
            lists[name] = words
        for name, stat in file.stats.items():
            if stat.each_of:
                self._claim(name, ("stats", name))
                lists[name] = tuple(map(key, stat.each_of))
        return lists

    def _guard_functions(self, file: RulesetFile) -> None:
        called = {name: field.path for name, field in self.fields.items() if field.is_called}
        for name, path in (called | {name: ("tables", name) for name in file.tables}).items():
            if name in FUNCTIONS or name in ENGINE_FUNCTIONS:
                self._report(path, f"The name {name} belongs to a function. Choose another.")

    def _kinds(self, file: RulesetFile) -> dict[str, dict[str, Field]]:
        kinds = {kind: self._kind(kind, specs or {}) for kind, specs in file.kinds.items()}
        shared = kinds.pop("any", {})
        return {
            **{kind: shared | fields for kind, fields in kinds.items()},
            BESTIARY: {"sheet": Field("sheet", "sheet", "sheet")},
            ACTIVITY: {},
        }

    def _kind(self, kind: str, specs: Mapping[str, FieldSpec]) -> dict[str, Field]:
        path = ("kinds", kind)
        if kind in (BESTIARY, ACTIVITY):
            self._report(path, f"Every ruleset has the kind {kind}. Choose another name.")
        for name in specs.keys() & {*ENTRY_FACTS, "bonuses"}:
            self._report((*path, name), f"Every entry has `{name}` already. Leave it out here.")
        return {
            name: replace(field, type="dice") if _has_dice(field) else field
            for name, field in self._fields(specs, path).items()
        }

    def _fields(self, specs: Mapping[str, FieldSpec], path: KeyPath) -> dict[str, Field]:
        return {name: self._field(name, spec, (*path, name)) for name, spec in specs.items()}

    def _field(self, signature: str, spec: FieldSpec, path: KeyPath, role: Role = "stat") -> Field:
        name, parameters = split_signature(signature)
        if len(spec.one_of) == 1 and key(spec.one_of[0]) not in self.lists:
            hint = suggest(spec.one_of[0], self.lists)
            self._report((*path, "one_of"), f"There is no list called {spec.one_of[0]}.{hint}")
        if isinstance(spec.min, int) and isinstance(spec.max, int) and spec.min > spec.max:
            self._report(path, f"The `min` of {name} is over its `max`.")
        if spec.type in ("steps", "sheet") and path[0] != "kinds":
            self._report(path, f"Only a field of a kind can hold `{spec.type}`.")
        field = Field(
            name,
            spec.label or spoken(name),
            spec.type or _implied_type(spec),
            role,
            choices=self.words(spec.one_of),
            required=spec.required,
            minimum=spec.min,
            maximum=spec.max,
            parameters=parameters,
            about=spec.about,
            path=path,
        )
        for word in field.moving_bounds if path[0] != "stats" else ():
            self._report((*path, word), f"Only a stat's or a pool's `{word}` may be a formula.")
        return self._with_default(field, spec.default)

    def _with_default(self, field: Field, typed: object) -> Field:
        try:
            return replace(field, default=field.accept(typed))
        except ValueError as error:
            self._report(field.path, str(error))
            return field

    def _stats(self, group: str, spec: StatSpec) -> Iterator[Field]:
        path = ("stats", group)
        labels = spec.each_of if isinstance(spec.each_of, dict) else {}
        for typed in spec.each_of or [group]:
            stat = self._field(key(typed), spec, path)
            stat = replace(stat, label=labels.get(typed, stat.label), shown=spec.shown)
            yield self._figures(stat) if stat.parameters else stat
            for suffix, formula in spec.derived.items():
                name = f"{stat.name}_{suffix}"
                text = re.sub(r"(?i)\bscore\b", stat.name, formula.text)
                where = (*path, "with", suffix)
                yield Field(name, spoken(name), role="formula", default=text, path=where)

    def _figures(self, one: Field) -> Field:
        """`bond(other)` keeps a figure for each name."""
        if one.type != "number" or len(one.parameters) > 1:
            message = "A stat with brackets keeps a number for each name, like bond(other): 0."
            self._report(one.path, message)
        return replace(one, type="list", default=None, parameters=(), required=False, each=one)

    def _formula(self, signature: str, text: str) -> None:
        name, parameters = split_signature(signature)
        path = ("formulas", signature)
        known = self.fields.get(name)
        if known and known.type == "number" and known.role != "pool":
            # This is how a ruleset that extends another gives an entered value a formula.
            parameters = parameters or known.parameters
            known = replace(known, required=False, parameters=parameters, path=path)
            self.fields[name] = self._with_default(known, text)
        else:
            new = Field(name, spoken(name), role="formula", parameters=parameters, path=path)
            self._define(self._with_default(new, text))

    def _define(self, field: Field) -> None:
        if len(self.fields) >= _MOST_FIELDS:
            message = f"A sheet can have {_MOST_FIELDS:,} stats, formulas and pools at most."
            raise InvalidError([Problem(field.path, message)])
        self._claim(field.name, field.path)
        self.fields.setdefault(field.name, field)

    def _claim(self, name: str, path: KeyPath) -> None:
        if name in _KEPT_WORDS or name in _SYNTAX:
            self._report(path, f"The name {name} has a meaning of its own. Choose another.")
        elif not name.isidentifier() or re.fullmatch(r"d(\d+|f)", name):
            self._report(path, f"{name} can't be a name. Use a word, like fire_resistance.")
        elif name in self._sections:
            self._report(path, f"The name {name} is already used under {self._sections[name]}.")
        self._sections.setdefault(name, str(path[0]))

    def _report(self, path: KeyPath, message: str) -> None:
        self.problems.append(Problem(path, message))


def split_signature(signature: str) -> tuple[str, tuple[str, ...]]:
    """`bonus(weapon, foe)` is a name and two parameters."""
    if not (parts := _SIGNATURE.fullmatch(signature)):
        return signature, ()
    return parts[1], tuple(key(each).strip("_") for each in (parts[2] or "").split(",") if each)


def _implied_type(spec: FieldSpec) -> FieldType:
    if isinstance(spec.default, list):
        return "list"
    if spec.one_of:
        return "text"
    return "yes/no" if str(spec.default).lower() in FLAGS else "number"


def _has_dice(field: Field) -> bool:
    return field.type == "number" and isinstance(field.default, str) and parse(field.default).rolls


def _pool_fields(name: str, pool: Pool) -> Iterator[Field]:
    path = ("pools", name)
    label = pool.label or (name.upper() if len(name) <= 2 else spoken(name).capitalize())
    start = pool.start.text if pool.start else "0" if pool.fills else None
    yield Field(name, label, role="pool", default=start, minimum=pool.min, path=path)
    if pool.max is None:
        return
    maximum = Field(f"{name}_max", f"{name}_max", minimum=0, path=(*path, "max"))
    if key(pool.max) in ("entered", "required"):
        yield replace(maximum, required=key(pool.max) == "required")
    else:
        yield replace(maximum, role="formula", default=pool.max)
