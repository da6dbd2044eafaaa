"""What is said when a fight ends."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rules.names import counted, listed
from rules.play.effects.act import HIDDEN
from rules.play.report import masked
from rules.play.sheets.table import Table
from rules.rulings import Record, Span


def tell(table: Table, rounds: int, parts: Sequence[Record]) -> None:
    table.report.note(Span(f"The fight lasted {counted(rounds, 'round')}.", bold=True))
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for part in parts:  # One who left and came back has two.
        tallies[part["name"]].update(part["tally"])
    for name, tally in tallies.items():
        if tally:
            table.report.note(masked(_line(name, tally, reveal=False), _line(name, tally)))
    if fallen := dict.fromkeys(part["name"] for part in parts if part["fell"]):
        table.report.note(f"Fallen: {listed(fallen)}.")


def _line(name: str, tally: Counter[str], *, reveal: bool = True) -> str:
    dealt, taken = (
        tally[figure] if reveal or not tally[f"{figure} in secret"] else HIDDEN
        for figure in ("dealt", "taken")
    )
    return f"{name} dealt {dealt} damage and took {taken}."
