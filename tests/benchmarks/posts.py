"""Signed 2 KB posts over HTTP, beside the plain receiver."""

from functools import partial
from statistics import median
from time import sleep, time

from tests.benchmarks.bench import CHARACTERS
from tests.benchmarks.forum import deliver
from tests.benchmarks.rows import Row, in_turns, ms, race

ROUNDS = 7


def _rate(server, posts):
    return lambda: 1 / server.seconds_a_post(posts)


def intake(bench):
    server, posts = bench.game().serve(worker=False), 2000
    rates = in_turns(ROUNDS, _rate(server, posts), _rate(bench.baseline, posts))
    server.stop()
    if server.rows_in("inbox") != ROUNDS * posts:
        raise RuntimeError("Posts were acknowledged and not stored.")
    yield race("Intake (`serve --no-worker`)", *rates, "baseline", 2)


def sustained(bench):
    server = bench.game().serve()
    rates = in_turns(ROUNDS, _rate(server, 1000), _rate(bench.baseline, 1000))
    server.stop()
    yield race("Post, ruling and reply, sustained in one game", *rates, "baseline", 1 / 3)


def _from_idle(server):
    sleep(0.1)
    return server.seconds_a_post(1)


def latency(bench):
    server = bench.game().serve()
    ours, theirs = in_turns(
        41, partial(_from_idle, server), lambda: bench.baseline.seconds_a_post(100)
    )
    server.stop()
    measure, ratio = "Median time from post to reply, idle", ours / theirs
    yield Row(measure, ms(ours), f"baseline {ms(theirs)}", ratio, "at most 20x", ratio <= 20)


def postgresql(bench):
    servers = [bench.game(url=url).serve() for url in (bench.postgresql(), None)]
    ours, sqlite = in_turns(ROUNDS, *(_rate(server, 1000) for server in servers))
    yield Row("Sustained on PostgreSQL", f"{ours:,.0f}/s", f"SQLite {sqlite:,.0f}/s", ours / sqlite)
    ours, sqlite = in_turns(41, *(partial(_from_idle, server) for server in servers))
    yield Row("From post to reply on PostgreSQL", ms(ours), f"SQLite {ms(sqlite)}", ours / sqlite)
    for server in servers:
        server.stop()


def restart(bench):
    """The server dies with a backlog, as it is sending: its hold on the forum must first lapse."""
    server = bench.game().serve(worker=False)
    deliver(server.port, server.attacks(2000)[1])
    server.stop()
    server.serve().replies.take(100, saying="")
    server.kill()
    began = time()
    server.serve()
    arrivals = (server.replies.take(1, saying="")[0][0] for _ in range(2000))
    waited = next(at for at in arrivals if at > began + 0.1) - began
    server.stop()
    measure = "From a restart after `kill -9` to the next reply"
    yield Row(measure, f"{waited:.1f} s", target="at most 15 s", met=waited <= 15)


def age(bench):
    old, new = bench.old_game, bench.game().serve()
    for manner, rounds, posts in [("one at a time", 300, 1), ("in a rush", 15, 300)]:
        aged, young = in_turns(rounds, _rate(old, posts), _rate(new, posts))
        measure = f"A post after {bench.earlier_posts:,}, with {CHARACTERS:,} characters, {manner}"
        times, ratio = (ms(1 / aged), f"new game {ms(1 / young)}"), young / aged
        yield Row(measure, *times, ratio, "at most 1.2x", ratio <= 1.2)
    new.stop()
    rate = median(rate for rate, _ in old.history)
    yield Row(f"Sustained over those {bench.earlier_posts:,} posts", f"{rate:,.0f}/s")


def memory(bench):
    sizes = [size for _, size in bench.old_game.history]
    halfway, last = sizes[len(sizes) // 2], sizes[-1]
    yield Row(
        f"Memory of `serve` after {bench.earlier_posts:,} posts",
        f"{last:.0f} MB",
        f"after half of them {halfway:.0f} MB",
        last / halfway,
        "under 200 MB, and flat (1.05x)",
        max(sizes) < 200 and last / halfway <= 1.05,
    )
