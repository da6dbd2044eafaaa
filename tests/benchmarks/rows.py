"""The table that the benchmark prints, and the timing that its parts share."""

from dataclasses import dataclass
from statistics import median
from time import process_time

HEADING = "| Measure | Turnkeeper | Beside it | Ratio | Target | Result |\n" + "| --- " * 6 + "|"


@dataclass
class Row:
    measure: str
    ours: str
    beside: str = ""
    ratio: float | None = None
    target: str = ""
    met: bool | None = None

    def __str__(self):
        ratio = "" if self.ratio is None else f"{self.ratio:.3g}x"
        result = {True: "met", False: "**missed**", None: ""}[self.met]
        cells = self.measure, self.ours, self.beside, ratio, self.target, result
        return f"| {' | '.join(cells)} |"


def in_turns(rounds, *jobs):
    """The median of each job's figures. They take turns, so that all meet the same conditions."""
    figures = [[job() for job in jobs] for _ in range(rounds)]
    return [median(each) for each in zip(*figures, strict=True)]


def race(measure, ours, theirs, peer, least):
    """A row for two rates."""
    ratio = ours / theirs
    rates = f"{ours:,.0f}/s", f"{peer} {theirs:,.0f}/s"
    return Row(measure, *rates, ratio, f"at least {least:.2g}x", ratio >= least)


def cpu_seconds(job, inputs):
    """For each input."""
    began = process_time()
    for each in inputs:
        job(each)
    return (process_time() - began) / len(inputs)


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"
