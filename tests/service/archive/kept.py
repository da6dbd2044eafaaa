"""The kept databases, one for each schema, and the means to play in them."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import select

from rules import read_value
from service import inbox
from service.games import game_named
from service.referee import Referee
from service.referee.queue import open_items
from service.referee.sitting import MAIN_SCENE, Sitting
from service.store.models import Model
from webhooks.connector import Delivery

FOLDER = Path(__file__).with_name("fixtures")
KEPT = sorted(FOLDER.glob("*.backup"))
KEPT_AT = datetime(2026, 3, 14, 12, tzinfo=UTC)
GM, ANA, BO = "1", "57", "58"
PASSWORD = "a lantern in the fog"
THREADS = {"ralfer": "1", "kowsauni": "2", "spewal": "3", "dark-star": "4", "might-mind-magic": "5"}


def every_row(database):
    with database.read() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in Model.metadata.sorted_tables
        }


class Network:
    """A game of each system, named after it. The clock moves on a minute with every post."""

    def __init__(self, database, lead=timedelta()):
        self.database = database
        self.now = KEPT_AT + lead

    def clock(self):
        return self.now

    def game(self, name):
        with self.database.read() as connection:
            return game_named(connection, name)

    def deliver(self, game, author, text, edits=None):
        self.now += timedelta(minutes=1)
        post, created_at = edits or (f"{self.now:%j%H%M}", self.now)
        kind, revised_at = ("edited", self.now) if edits else ("created", None)
        delivery = Delivery(kind, THREADS[game], post, author, author, text, created_at, revised_at)
        inbox.accept(self.database, self.game(game).forum_id, [delivery], "webhook", self.now)
        return post, created_at

    def settle(self, game):
        Referee(self.database, self.clock).finish(self.game(game).id)

    def post(self, game, author, text, edits=None):
        post = self.deliver(game, author, text, edits)
        self.settle(game)
        return post

    def value(self, game, name, field="hp"):
        with self.database.read() as connection:
            sitting = Sitting(connection, self.game(game).id, self.now)
            character = sitting.cast().named(name).id
            return read_value(sitting.table(MAIN_SCENE, self.now), character, field)

    def queue(self, game):
        with self.database.read() as connection:
            sitting = Sitting(connection, self.game(game).id, self.now)
            return [item.kind for item in open_items(sitting)]
