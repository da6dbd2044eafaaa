"""A backup's file: gzipped lines of JSON, with the contents first and then every row in turn."""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from io import SEEK_END
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel, ValidationError

_FIRST_LINE = b'"A Turnkeeper backup"\n'
_DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error)


class BackupError(Exception):
    """The message says why, and nothing has been changed."""


class Part(BaseModel):
    table: str
    columns: list[str]
    rows: int
    last_id: int | None
    """The highest id ever given out. Other tables may remember one whose row has gone."""


class Contents(BaseModel):
    revision: str
    parts: list[Part]

    def rows_in(self, table: str) -> int:
        return sum(part.rows for part in self.parts if part.table == table)


def write_backup(path: Path, contents: Contents, rows: Iterable[Sequence[Any]]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not (path.is_file() and (_is_backup(path) or not path.stat().st_size)):
        raise BackupError(f"{path} exists, and is not a backup. Choose another name.")
    path = path.resolve()
    with TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with gzip.open(file, "wb", compresslevel=6) as lines:
                lines.write(_FIRST_LINE + contents.model_dump_json().encode() + b"\n")
                for row in rows:
                    lines.write(json.dumps(row, default=datetime.isoformat).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def read_backup(path: Path) -> Iterator[tuple[Contents, Iterator[list[Any]]]]:
    if not _is_backup(path):
        raise BackupError(f"{path} is not a file that `turnkeeper backup` wrote.")
    with gzip.open(path) as lines:
        try:
            lines.seek(0, SEEK_END)  # Tests the checksum before any row is believed.
            lines.seek(len(_FIRST_LINE))
            yield Contents.model_validate_json(lines.readline()), map(json.loads, lines)
        except (*_DAMAGE, ValidationError, json.JSONDecodeError) as error:
            raise damaged(path) from error


def damaged(path: Path) -> BackupError:
    return BackupError(f"{path} is cut short or damaged. Copy it again, or use another backup.")


def _is_backup(path: Path) -> bool:
    with gzip.open(path) as lines:
        try:
            return lines.read(len(_FIRST_LINE)) == _FIRST_LINE
        except gzip.BadGzipFile:
            return False
        except _DAMAGE as error:
            raise damaged(path) from error
