from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli import main


@pytest.fixture
def turnkeeper(tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture
def check(turnkeeper):
    def run(text):
        Path("mine.yaml").write_bytes(text.encode())
        return turnkeeper("check", "mine.yaml")

    return run
