"""Typed models of what a file holds."""

from functools import cache

from pydantic import AliasChoices, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.fields import FieldInfo

from rules.files.mistakes import problems_of
from rules.files.names import key
from rules.files.problems import InvalidError


class FileModel(BaseModel):
    """Keys match however they are spelt, and one that is left empty takes its default.

    A subclass's own before-validators and discriminators run earlier, on the keys as typed, so
    they should compare through `key`.
    """

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: object) -> object:
        if data is None:
            return {}
        if not isinstance(data, dict):
            return data
        fields = _fields_by_key(cls)
        respelt = {}
        for typed, value in data.items():
            name, required = fields.get(key(str(typed)), (typed, True))
            if name != typed and (name in data or name in respelt):
                respelt[typed] = value  # Left as typed, to be reported as a repeat.
            elif required or value is not None:
                respelt[name] = value
        return respelt


def validate[Model: BaseModel](model: type[Model], data: object) -> Model:
    """The data as a model, or an InvalidError that holds every mistake in it."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InvalidError(problems_of(error, model)) from error


@cache
def _fields_by_key(model: type[BaseModel]) -> dict[str, tuple[str, bool]]:
    """For each spelling of a field, the one that pydantic expects and whether it is required."""
    fields = {}
    for name, field in model.model_fields.items():
        aliases = _aliases(field) or [name]
        for spelling in (name, *aliases):
            fields[key(spelling)] = aliases[0], field.is_required()
    return fields


def _aliases(field: FieldInfo) -> list[str]:
    alias = field.validation_alias
    choices = alias.choices if isinstance(alias, AliasChoices) else [alias]
    return [choice for choice in choices if isinstance(choice, str)]
