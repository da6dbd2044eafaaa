"""Runs in the peers' environment. Each line read names a job and its inputs, and is answered with
the processor time that one input took."""

import json
import sys

import bbcode
import d20

from tests.benchmarks.rows import cpu_seconds

JOBS = {
    "total": lambda text: d20.roll(text).total,
    "working": lambda text: str(d20.roll(text)),
    "tokenize": bbcode.Parser().tokenize,
}

for line in sys.stdin:
    job, inputs = json.loads(line)
    print(cpu_seconds(JOBS[job], inputs), flush=True)
