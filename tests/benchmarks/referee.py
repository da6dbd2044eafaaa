"""What the referee spends on a post, in a new game and in an old and crowded one.

python -m tests.benchmarks.referee [EARLIER_POSTS]
"""

import sys
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from sqlalchemy import delete, select

from service import inbox
from service.games import load_game
from service.referee import Referee
from service.scenarios import scratch_database
from service.store.models.forums import Forum, Letter
from webhooks.connector import Delivery

START = datetime(2026, 1, 1, tzinfo=UTC)
POST = "The rain had not let up since noon. " * 55 + "[action]attack Ogre[/action]"
GAME = """\
name: bench
ruleset: ralfer
forum: {name: desk, kind: desk}
gms: [gm]
threads: [1]
characters:
  Ogre: {level: 100000}
"""


class Bench:
    def __init__(self, database, characters):
        self.database, self.now, self.numbers = database, START, count()
        sheets = "".join(f"  Hero {n}: {{player: p{n}, level: 6}}\n" for n in range(characters))
        with TemporaryDirectory() as folder:
            path = Path(folder, "game.yaml")
            path.write_text(GAME + sheets)
            self.game_id = load_game(database, path, START).game_id
        self.characters = characters
        self.referee = Referee(database, lambda: self.now)

    def seconds_a_post(self, posts):
        with self.database.write() as connection:
            connection.execute(delete(Letter))
            forum_id = connection.scalar(select(Forum.id))
            for _ in range(posts):
                number = next(self.numbers)
                self.now += timedelta(seconds=5)
                author = f"p{number % self.characters}"
                post = Delivery("created", "1", str(number), author, author, POST, self.now)
                inbox.store(connection, forum_id, [post], "webhook", self.now)
        started = process_time()
        while self.referee.advance(self.game_id):
            pass
        return (process_time() - started) / posts


def main(earlier_posts=100_000):
    with scratch_database() as one, scratch_database() as other:
        new, old = Bench(one, characters=4), Bench(other, characters=2000)
        for _ in range(earlier_posts // 1000):
            old.seconds_a_post(1000)
        for label, posts, rounds in [("one at a time", 1, 300), ("in a backlog", 200, 15)]:
            pairs = [(new.seconds_a_post(posts), old.seconds_a_post(posts)) for _ in range(rounds)]
            young, aged = (median(times) * 1000 for times in zip(*pairs, strict=True))
            print(f"{label}: {young:.2f} ms of CPU in a new game, {aged:.2f} ms in the old one")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
