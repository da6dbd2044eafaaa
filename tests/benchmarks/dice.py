"""Rolls a second, side by side with the d20 library.

    uv run --isolated --with d20 python -m tests.benchmarks.dice

Each of our rolls pays for parsing, a new keyed roller and a new run, as a command in a post does.
"""

from itertools import count
from statistics import median
from time import process_time

import d20

from rules.dice import KeyedDice
from rules.formulas import Run, parse

ROLLS = 5_000
ROUNDS = 9
DICE = KeyedDice(b"benchmark")
BONUSES = count(1)


def our_total(text, key):
    return parse(text).evaluate(None, Run(DICE.roller(key)))


def our_working(text, key):
    return parse(text).explain(None, Run(DICE.roller(key))).render()


def their_total(text, _key):
    return d20.roll(text).total


def their_working(text, _key):
    return str(d20.roll(text))


def rate(roll, dice, repeated):
    rolls = [(f"{dice}+{5 if repeated else next(BONUSES)}", f"post {n}") for n in range(ROLLS)]
    started = process_time()
    for text, key in rolls:
        roll(text, key)
    return ROLLS / (process_time() - started)


def main():
    print(f"{'':32}{'ours':>10}{'d20':>10}{'ratio':>7}")
    contests = {"total": (our_total, their_total), "working": (our_working, their_working)}
    for result, rivals in contests.items():
        for dice in ("1d20", "4d6kh3"):
            for repeated in (True, False):
                rounds = [[rate(roll, dice, repeated) for roll in rivals] for _ in range(ROUNDS)]
                ours, theirs = map(median, zip(*rounds, strict=True))
                case = f"{dice}+n, {'repeated' if repeated else 'new'}, {result}"
                print(f"{case:32}{ours:10,.0f}{theirs:10,.0f}{ours / theirs:7.2f}")


if __name__ == "__main__":
    main()
