"""A loaded game on a real database, with a clock that the test moves."""

from datetime import UTC, datetime, timedelta
from itertools import count

from sqlalchemy import delete, select

from rules import read_value
from service import inbox
from service.games import load_game
from service.referee import Referee
from service.referee.queue import open_items
from service.referee.sitting import MAIN_SCENE, Sitting
from service.store.models.forums import Letter
from service.store.models.games import GameRow
from webhooks.connector import Delivery

LINKED = datetime(2026, 3, 14, 12, tzinfo=UTC)
GENERIC = "{name: lantern, kind: generic, secret_env: SECRET, reply_url: 'http://localhost/reply'}"
READABLE = "{name: lantern, kind: mybb, url: 'http://localhost', username: bot, password_env: WORD}"
GAME = """\
name: abbey
ruleset: ralfer
forum: {forum}
gms: [1]
threads: [412]
characters:
  Mira: {{player: 57, level: 6, hp: 100}}
  Bram: {{player: 58, level: 6, hp: 100}}
  Ogre: {{level: 3}}
"""


def minute(number):
    return LINKED + timedelta(minutes=number)


class Campaign:
    def __init__(self, database, folder, forum=GENERIC):
        self.database = database
        self.now = LINKED
        self.file = folder / "abbey.yaml"
        self.text = GAME.format(forum=forum)
        self.id = self.load(self.text).game_id
        self.referee = Referee(database, self.clock)
        self.now = minute(60)
        self._post_ids = count(1000)

    def clock(self):
        return self.now

    def load(self, text, **options):
        self.file.write_text(text, encoding="utf-8")
        return load_game(self.database, self.file, self.now, **options)

    def deliver(self, text, by="57", *, kind="created", post=None, at=None, **more):
        """Leaves a delivery in the inbox. `at` dates the post's creation, or else its change."""
        fields = {
            "thread": "412",
            "created_at": (at or self.now) if kind == "created" else minute(1),
            "revised_at": at,
            "author_name": f"user{by}",
        } | more
        origin = fields.pop("origin", "webhook")
        post = post or str(next(self._post_ids))
        delivery = Delivery(kind, post=post, author=by, text=text, **fields)
        forum_id = self.rows(GameRow)[0].forum_id
        inbox.accept(self.database, forum_id, [delivery], origin, self.now)

    def settle(self):
        while self.referee.advance(self.id):
            pass

    def post(self, *delivery, **details):
        self.deliver(*delivery, **details)
        self.settle()

    def letters(self):
        """Empties the outbox. Each letter is its address and its text."""
        with self.database.write() as connection:
            letters = connection.execute(select(Letter).order_by(Letter.id)).all()
            connection.execute(delete(Letter))
        return [
            (
                letter.thread or f"to {letter.recipient}",
                "\n".join("".join(s["text"] for s in line) for line in letter.document["lines"]),
            )
            for letter in letters
        ]

    def replies(self):
        return [text for address, text in self.letters() if not address.startswith("to ")]

    def value(self, name, field="hp"):
        with self.database.read() as connection:
            sitting = Sitting(connection, self.id, self.now)
            entity = sitting.cast().named(name).id
            return read_value(sitting.table(MAIN_SCENE, self.now), entity, field)

    def queue(self):
        with self.database.read() as connection:
            return [item.kind for item in open_items(Sitting(connection, self.id, self.now))]

    def rows(self, model):
        with self.database.read() as connection:
            return connection.execute(select(model).order_by(*model.__table__.primary_key)).all()
