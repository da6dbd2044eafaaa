"""A stand-in forum joined to the inbox and outbox, with no referee and a clock that tests move."""

from datetime import UTC, datetime, timedelta
from pkgutil import resolve_name

from sqlalchemy import select

from rules.files import Source, validate
from service.forums import ForumSetup, link_thread, save_forum
from service.games.loading import upload_game
from service.outbox import Draft, enqueue
from service.store.models.forums import Forum
from service.worker.envoy import Envoy
from tests.webhooks.standin import StandIn
from webhooks.markup import Document, Span


def stand_in(kind, **options):
    module = resolve_name(f"tests.webhooks.{kind}.standin")
    (found,) = (
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, StandIn) and vars(value).get("kind")
    )
    return found(**options)


class ManualClock:
    def __init__(self):
        self.now = datetime.now(UTC)

    def __call__(self):
        return self.now

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)


def add_game(database, forum_id, name, thread, now):
    game = f"{{name: {name}, ruleset: ralfer, gms: [1], threads: [{thread}]}}"
    return upload_game(database, Source.from_text(game, name), forum_id, None, now).game_id


class Wiring:
    def __init__(self, database, board, clock, **settings):
        self.database, self.board, self.clock = database, board, clock
        self.forum_id = self.configure(**settings)
        self.game_id = add_game(database, self.forum_id, board.name, board.thread, clock())
        self.thread_id = self.link(board.thread)
        self.restart()

    def configure(self, **settings):
        with self.database.write() as connection:
            return save_forum(connection, validate(ForumSetup, self.board.forum | settings))

    def link(self, thread):
        self.board.threads.add(thread)
        with self.database.write() as connection:
            return link_thread(
                connection, self.forum_id, thread, self.game_id, "scene", self.clock()
            )

    def restart(self):
        self.envoy = Envoy(self.database, self.clock)

    def write(self, *lines, **address):
        document = Document(lines=tuple((Span(text=line),) for line in lines))
        draft = Draft(document, **(address or {"thread": self.board.thread}))
        with self.database.write() as connection:
            enqueue(
                connection, [draft], game_id=self.game_id, forum_id=self.forum_id, now=self.clock()
            )

    def work(self, after=0):
        """Moves the clock on, then does all that is due."""
        self.clock.wait(after)
        for _ in range(100):
            due = self.envoy.due_forums()
            if not due:
                return
            for forum_id in due:
                self.envoy.visit(forum_id)
        raise AssertionError("The forum's work never ends.")

    def rows(self, model):
        with self.database.read() as connection:
            return connection.execute(select(model).order_by(model.id)).all()

    @property
    def forum(self):
        return next(row for row in self.rows(Forum) if row.id == self.forum_id)
