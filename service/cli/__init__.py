"""The `turnkeeper` command."""

import atexit
import gc
from functools import cache
from importlib import import_module

import click

# Each command's module, which is imported only when the command is wanted.
_COMMANDS = {
    "backup": "archive",
    "check": "rulesets",
    "demo": "demo",
    "doctor": "doctor",
    "export": "games",
    "load": "games",
    "new-ruleset": "rulesets",
    "play": "playing",
    "reference": "rulesets",
    "reset-password": "accounts",
    "restore": "archive",
    "schema": "rulesets",
    "serve": "running",
    "verify": "archive",
    "worker": "running",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        _spare_the_collector()
        module = import_module(f"{__name__}.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@cache
def _spare_the_collector() -> None:
    """What imports make lasts for good, and what a batch of rulings makes dies with the batch."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


@click.group(cls=_LazyGroup)
@click.version_option(package_name="turnkeeper")
def main() -> None:
    """A referee for play-by-post forum games."""
