"""Deciding queue items as the GM saw them, or not at all."""

from collections.abc import Mapping
from dataclasses import replace

from rules import Command, RefusalError
from service.approvals.forecast import forecast
from service.approvals.items import stamp_of
from service.referee.decisions import held_of
from service.referee.overrides import Override
from service.referee.queue import Kind, Status
from service.referee.wording import Approve, Reject
from service.store.models.games import ItemRow


def decide_one(
    override: Override,
    number: int,
    stamp: str,
    decision: Approve | Reject,
    supplied: Mapping[str, str],
) -> None:
    """`supplied` holds the values that a sheet lacks, by field. Raises RefusalError."""
    sitting = override.sitting
    item = sitting.rows.get(ItemRow, number)
    if item and item.state == Status.OPEN:
        if stamp != stamp_of(sitting, item):
            raise RefusalError(f"Queue item {number} has changed since you saw it. Look again.")
        if supplied and item.kind == Kind.HELD and isinstance(decision, Approve):
            _supply(override, item, supplied)
            # As an amendment, a value that doesn't work keeps the item open, not refuses the sheet.
            decision = replace(decision, amended=decision.amended or held_of(item).commands[0].text)
    as_of = max(sitting.now, item.changed_at) if item else sitting.now
    override.decide(replace(decision, item=number), as_of)


def decide_many(
    override: Override, stamps: Mapping[int, str], decision: Approve | Reject
) -> dict[int, str]:
    """Gives why each item that was passed over was. Raises RefusalError if all were."""
    refused = {}
    for number, stamp in sorted(stamps.items()):
        try:
            decide_one(override, number, stamp, decision, {})
        except RefusalError as error:
            refused[number] = str(error).partition("\n")[0]
    if len(refused) == len(stamps):
        raise RefusalError("\n".join(refused.values()) or "Tick at least one item first.")
    return refused


def _supply(override: Override, item: ItemRow, supplied: Mapping[str, str]) -> None:
    sheet = forecast(override.sitting, item).unfinished
    if sheet is None:
        return
    if blank := [field.label for field in sheet.lacking if not supplied.get(field.name)]:
        raise RefusalError(f"Give a value for {', '.join(blank)}.")
    commands = [
        Command(slot, "gm", f"set {sheet.character} {field.name} {supplied[field.name]}")
        for slot, field in enumerate(sheet.lacking)
    ]
    override.command(item.scene, commands)
