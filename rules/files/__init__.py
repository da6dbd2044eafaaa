"""Reading the YAML files that people write, and telling them where the mistakes are."""

from rules.files.models import FileModel, validate
from rules.files.names import key, suggest
from rules.files.problems import FileError, InvalidError, Problem
from rules.files.source import Data, Source

__all__ = [
    "Data",
    "FileError",
    "FileModel",
    "InvalidError",
    "Problem",
    "Source",
    "key",
    "suggest",
    "validate",
]
