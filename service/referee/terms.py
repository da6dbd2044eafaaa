"""The words and prices that a GM gave to commands, as a ledger entry's events hold them."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import Any

from rules.rulings import Command, Terms
from service.store.models.games import EntryRow


def typed_events(commands: Iterable[Command]) -> dict[str, Any]:
    return {"typed": [list(astuple(command)) for command in commands]}


def typed_commands(entry: EntryRow) -> list[Command]:
    """Those that a GM typed in the console. They may hold secrets."""
    return [Command(*command) for command in entry.events.get("typed", ())]


def terms_events(terms: Mapping[int, Terms]) -> dict[str, Any]:
    return {"terms": [[slot, *astuple(each)] for slot, each in terms.items()]}


def terms_of(entry: EntryRow) -> dict[int, Terms]:
    return {slot: Terms(*given) for slot, *given in entry.events.get("terms", ())}
