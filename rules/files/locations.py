"""Pydantic's error locations as paths in the data.

A location also names the branch of each union that it passes through, and a branch's tag may be
spelt like a key. Only the model's schema tells the two apart.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from rules.files.problems import KeyPath

Schema = Mapping[str, Any]


class Location(NamedTuple):
    path: KeyPath
    known_keys: tuple[str, ...] = ()
    """If the path ends at a key that its model lacks, the keys that the model has."""


def locate(model: type[BaseModel], steps: KeyPath) -> Location:
    schema: Schema = model.__pydantic_core_schema__
    definitions = {definition["ref"]: definition for definition in schema.get("definitions", ())}

    def follow(schema: Schema, steps: KeyPath, path: KeyPath) -> Iterator[Location]:
        if not steps or steps == ("[key]",):
            yield Location(path)
        elif schema["type"] == "definition-ref":
            yield from follow(definitions[schema["schema_ref"]], steps, path)
        elif schema["type"] in ("union", "tagged-union"):
            for branch in _branches(schema, steps[0]):
                yield from follow(branch, steps[1:], path)
        elif parts := _parts(schema, steps[0]):
            for part in parts:
                yield from follow(part, steps[1:], (*path, steps[0]))
        elif schema["type"] == "model-fields" and len(steps) == 1:
            yield Location((*path, steps[0]), tuple(_fields(schema)))
        else:
            for inner in _wrapped(schema):
                yield from follow(inner, steps, path)

    return next(follow(schema, steps, ()), Location(steps))


def _branches(union: Schema, tag: str | int) -> list[Schema]:
    choices = union["choices"]
    if isinstance(choices, dict):
        return [choices[tag]] if tag in choices else list(choices.values())
    return [choice[0] if isinstance(choice, tuple) else choice for choice in choices]


def _parts(schema: Schema, step: str | int) -> list[Schema]:
    """The schemas that the value under `step` may have."""
    if schema["type"] == "model-fields":
        return [field for name, field in _fields(schema).items() if name == step]
    if schema["type"] == "dict":
        return [schema.get("values_schema", {"type": "any"})]
    items = schema.get("items_schema", []) if isinstance(step, int) else []
    return items if isinstance(items, list) else [items]


def _fields(schema: Schema) -> dict[str, Schema]:
    fields = {}
    for name, field in schema["fields"].items():
        alias = field.get("validation_alias", name)
        fields[alias if isinstance(alias, str) else alias[0][0]] = field
    return fields


def _wrapped(schema: Schema) -> list[Schema]:
    inner = [schema[part] for part in ("schema", "lax_schema", "python_schema") if part in schema]
    return [*inner, *schema.get("steps", ())]
