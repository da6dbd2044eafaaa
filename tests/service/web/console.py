"""The web application over a real database, with games to play in and people to sign in as."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count

from flask.testing import FlaskClient
from itsdangerous import URLSafeTimedSerializer
from selectolax.lexbor import LexborHTMLParser
from sqlalchemy import select

from rules import read_value
from service.accounts.grants import grant
from service.accounts.sessions import open_session
from service.accounts.users import create_user
from service.games import load_game
from service.inbox import accept
from service.referee import Referee
from service.referee.sitting import MAIN_SCENE, Sitting
from service.store.models.forums import Letter
from service.store.models.games import GameRow
from service.web import create_app
from webhooks.connector import Delivery

ABBEY = {
    "name": "abbey",
    "ruleset": "ralfer",
    "forum": {"name": "lantern", "kind": "desk"},
    "gms": ["gm"],
    "threads": ["412"],
    "catalog": {"Broad Sword": {"kind": "weapon", "min": 4, "max": 10}},
    "characters": {
        "Mira": {"player": "ana", "level": 6, "str": 16, "has": ["Broad Sword"]},
        "Bram": {"player": "bo", "level": 1},
        "Ogre": {"level": 3},
    },
}


def html(response):
    return LexborHTMLParser(response.text)


def words(response):
    """What a reader sees of the page's own content."""
    return " ".join(html(response).css_first("main").text().split())


class Visitor(FlaskClient):
    def submit(self, path, data=(), **fields):
        """Posts a form with this visitor's CSRF token, and follows any redirect."""
        form = {"csrf_token": self.csrf_token(), **dict(data), **fields}
        return self.post(path, data=form, follow_redirects=True)

    def csrf_token(self):
        with self.session_transaction() as session:
            raw = session.setdefault("csrf_token", "made-for-a-test")
        return URLSafeTimedSerializer(self.application.secret_key, "wtf-csrf-token").dumps(raw)


class Console:
    def __init__(self, database, folder):
        self.database, self.folder = database, folder
        self.skipped = timedelta()
        self.referee = Referee(database, self.clock)
        self.app = create_app(database, wake=self.rule, clock=self.clock)
        self.app.testing = True
        self.app.test_client_class = Visitor
        self._post_ids = count(9001)

    def clock(self):
        return datetime.now(UTC) + self.skipped

    def wait(self, **span):
        self.skipped += timedelta(**span)
        self.rule(self.referee.due_games())

    def rule(self, game_ids):
        """Does the worker's ruling on the spot."""
        for game_id in game_ids:
            while self.referee.advance(game_id):
                pass

    def load(self, **changes):
        """Loads the abbey's game file with these keys changed, and gives the game's row."""
        path = self.folder / "game.yaml"
        path.write_text(json.dumps(ABBEY | changes))
        return self.game(load_game(self.database, path, self.clock()).name)

    def game(self, name="abbey"):
        with self.database.read() as connection:
            return connection.execute(select(GameRow).where(GameRow.name == name)).one()

    def stranger(self):
        return self.app.test_client()

    def sign_in(self, name, *, operator=False, games=(), forums=()):
        """A new user's client. The user has no password, which would be slow to hash."""
        with self.database.write() as connection:
            user = create_user(connection, name, "", operator=operator)
            grant(connection, user.id, games=games, forums=forums)
            token = open_session(connection, user.id, self.clock())
        client = self.stranger()
        client.user = user
        with client.session_transaction() as session:
            session["token"] = token
        return client

    def post(self, author, text, *, edit=None, thread="412", game="abbey", name=None):
        """A post, or an edit of one, arrives from the forum and is ruled on. Gives its id."""
        post, now = edit or str(next(self._post_ids)), self.clock()
        delivery = Delivery(
            kind="edited" if edit else "created",
            post=post,
            thread=thread,
            author=author,
            author_name=name or author,
            text=text,
            created_at=now,
            revised_at=now,
        )
        self.rule(accept(self.database, self.game(game).forum_id, [delivery], "webhook", now))
        return post

    def value(self, character, field, game="abbey"):
        with self.database.read() as connection:
            sitting = Sitting(connection, self.game(game).id, self.clock())
            table = sitting.table(MAIN_SCENE, sitting.now)
            return read_value(table, sitting.cast().named(character).id, field)

    def replies(self):
        """The plain text of everything that waits to go to a thread."""
        letters = select(Letter.document).where(Letter.thread.is_not(None)).order_by(Letter.id)
        with self.database.read() as connection:
            return [
                "\n".join("".join(span["text"] for span in line) for line in document["lines"])
                for document in connection.scalars(letters)
            ]
