"""What a GM starts from when writing a ruleset."""

from importlib.resources import files
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from rules.ruleset.extending import REMOVE
from rules.ruleset.loading import built_in_text
from rules.ruleset.schema import RulesetFile


class _Generator(GenerateJsonSchema):
    # A default such as the formula `me` has no JSON form, and an editor has no need of it.
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012


def starting_text(built_in: str | None) -> str:
    """A built-in ruleset's file, or else a small commented one."""
    if built_in:
        return built_in_text(built_in)
    return (files("rules.ruleset") / "template.yaml").read_text(encoding="utf-8")


def json_schema() -> dict[str, Any]:
    """For an editor's completion. `turnkeeper check` is the judge of what is valid."""
    schema = RulesetFile.model_json_schema(schema_generator=_Generator)
    for section in schema["properties"].values():
        if isinstance(entry := section.get("additionalProperties"), dict):
            section["additionalProperties"] = {"anyOf": [entry, {"const": REMOVE}]}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
