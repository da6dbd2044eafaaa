"""The base of every stand-in forum: an in-memory board behind a real HTTP server on loopback.

A test plays the members and moderators through the methods here, which are the same for every
kind of forum. A subclass supplies `handle`, which speaks its forum's protocol and enforces its
limits, and `webhooks_for` if the forum sends any.
"""

import contextlib
import itertools
import socket
import threading
import time
from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import requests
from werkzeug import Request, Response
from werkzeug.serving import WSGIRequestHandler, make_server

from webhooks.connector import Connection


@dataclass
class Post:
    id: str
    thread: str
    author: str
    text: str
    created_at: datetime
    edited_at: datetime | None = None
    state: str = "shown"  # or hidden (awaiting approval), deleted (restorable) or purged


@dataclass
class PrivateMessage:
    to: str
    text: str
    subject: str = ""
    sent_at: datetime | None = None


class _QuietHandler(WSGIRequestHandler):
    def log(self, *_):
        pass


class StandIn:
    """Use as a context manager. Ids are text, and any number is a member's id."""

    kind: str
    credentials: tuple[tuple[str, str], ...] = ()
    """Pairs such as ("api_key", "..."), named as `Connection` names them."""
    thread = "412"
    bot = "99"
    bot_name = "Turnkeeper"
    page_size = 10
    flood_wait = 0
    """Seconds that the bot must leave between posts. A subclass gives its forum's default."""
    holds_replies = False
    """Whether the bot's posts wait for a moderator."""

    def __init__(self, *, clock=lambda: datetime.now(UTC), flood_wait=None, name="lantern"):
        self.name = name
        self.clock = clock
        if flood_wait is not None:
            self.flood_wait = flood_wait
        self.threads = {self.thread}
        self.locked = set()
        self.posts = {}
        self.private_messages = []
        self.requests = []
        """The method and address of each request served."""
        self.webhooks = []
        """The headers (named in lower case) and body of each webhook, delivered or not."""
        self.webhook_url = None
        """Where webhooks go. While it is None they are lost."""
        self.port = 0
        self._skipped = timedelta()
        self._ids = itertools.count(9001)
        self._last_post_by_bot = None
        self._failures = deque()
        self._lines_to_drop = 0
        self._stalls = deque()
        self._undelivered = deque()
        self._lock = threading.RLock()
        self._server = None

    def __enter__(self):
        self.come_back()
        return self

    def __exit__(self, *_):
        self.go_down()

    # How to connect

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def settings(self):
        """The keys of the game file's `forum` that are this kind's own and are not secret."""
        return {"url": self.url}

    @property
    def forum(self):
        """The game file's `forum`."""
        variables = {f"{field}_env": self._variable(field) for field, _ in self.credentials}
        return {"name": self.name, "kind": self.kind, **self.settings, **variables}

    @property
    def environment(self):
        return {self._variable(field): value for field, value in self.credentials}

    @property
    def connection(self):
        return Connection(name=self.name, **self.settings, **dict(self.credentials))

    def _variable(self, field):
        return f"{self.name}_{field}".upper()

    # What people do

    def post(self, author, text, *, thread=None, hidden=False, at=None):
        """Returns the post's id. Members are held to no limits: only the bot is."""
        with self._changing():
            return self.add(str(author), text, str(thread or self.thread), hidden, at).id

    def edit(self, post, text):
        with self._changing():
            self.posts[post].text, self.posts[post].edited_at = text, self.now()
            self.announce("edited", self.posts[post])

    def move(self, post, thread):
        with self._changing():
            self.threads.add(thread)
            self.posts[post].thread = thread

    def delete(self, post):
        self._set_state(post, "deleted", "deleted")

    def purge(self, post):
        self._set_state(post, "purged", "purged")

    def hide(self, post):
        self._set_state(post, "hidden", "hidden")

    def show(self, post):
        """Approves a hidden post, or restores a deleted one."""
        self._set_state(post, "shown", "shown")

    def _set_state(self, post, state, event):
        with self._changing():
            self.posts[post].state = state
            self.announce(event, self.posts[post])

    @property
    def replies(self):
        """The text of each of the bot's posts, in any thread and any state."""
        with self._lock:
            return [post.text for post in self.posts.values() if post.author == self.bot]

    def private_messages_within(self, seconds):
        since = self.now() - timedelta(seconds=seconds)
        return [message for message in self.private_messages if message.sent_at > since]

    # Time and trouble

    def now(self):
        return self.clock() + self._skipped

    def wait(self, seconds):
        """Moves this board's clock on."""
        self._skipped += timedelta(seconds=seconds)

    def go_down(self):
        """Refuses connections until `come_back`. Members can still post."""
        if self._server:
            self._server.shutdown()
            self._serving.join()
            self._server = None

    def come_back(self):
        self._server = make_server(
            "127.0.0.1", self.port, self._serve, threaded=True, request_handler=_QuietHandler
        )
        self.port = self._server.port
        self._serving = threading.Thread(target=self._server.serve_forever, args=(0.01,))
        self._serving.daemon = True
        self._serving.start()

    def fail_next(self, status, *, times=1, retry_after=None):
        """Answers the next requests with this status, such as 429 or 500, and does nothing."""
        headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
        self._failures.extend(Response("Try later", status, headers) for _ in range(times))

    def drop_next_reply(self):
        """Accepts the bot's next post or private message, then hangs up without answering."""
        self._lines_to_drop += 1

    def stall_next_post(self, seconds):
        """Acts on the next POST only after this long, whether or not its sender still waits."""
        self._stalls.append(seconds)

    # For subclasses

    def handle(self, request: Request) -> Response:
        raise NotImplementedError

    def webhooks_for(self, event, post):
        """Pairs of headers and body for: created, edited, deleted, purged, hidden or shown."""
        return []

    def name_of(self, account):
        return self.bot_name if account == self.bot else f"member{account}"

    def listed(self, thread, states=("shown",)):
        return [p for p in self.posts.values() if p.thread == thread and p.state in states]

    def paginate(self, posts, number):
        """The posts on that page, and the number of the last page."""
        last = max(1, -(-len(posts) // self.page_size))
        return posts[(number - 1) * self.page_size : number * self.page_size], last

    def flood_left(self):
        """Seconds until the bot may post again."""
        if self._last_post_by_bot is None:
            return 0
        return max(0, self.flood_wait - (self.now() - self._last_post_by_bot).total_seconds())

    def restart_flood_wait(self):
        self._last_post_by_bot = self.now()

    def accept_reply(self, thread, text):
        self.restart_flood_wait()
        return self.add(self.bot, text, thread, self.holds_replies)

    def add(self, author, text, thread, hidden=False, at=None):
        post = Post(str(next(self._ids)), thread, author, text, at or self.now())
        post.state = "hidden" if hidden else "shown"
        self.threads.add(thread)
        self.posts[post.id] = post
        self.announce("created", post)
        return post

    def announce(self, event, post):
        for headers, body in self.webhooks_for(event, post):
            self.webhooks.append(({name.lower(): value for name, value in headers.items()}, body))
            self._undelivered.append(self.webhooks[-1])

    @contextlib.contextmanager
    def _changing(self):
        with self._lock:
            yield
            due, self._undelivered = self._undelivered, deque()
        for headers, body in due if self.webhook_url else ():
            with contextlib.suppress(requests.RequestException):
                requests.post(self.webhook_url, data=body, headers=headers, timeout=10)

    def _serve(self, environ, start_response):
        request = Request(environ)
        request.get_data()
        if request.method == "POST" and self._stalls:
            time.sleep(self._stalls.popleft())
        with self._changing():
            self.requests.append((request.method, request.full_path.rstrip("?")))
            before = self._written_by_bot()
            response = self._failures.popleft() if self._failures else self.handle(request)
            if self._lines_to_drop and self._written_by_bot() != before:
                self._lines_to_drop -= 1
                environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
        return response(environ, start_response)

    def _written_by_bot(self):
        return self.replies, len(self.private_messages)
