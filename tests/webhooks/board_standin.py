"""Logins, page links and rendering for the stand-ins of forums that are used through forms."""

import inspect
import re
import secrets
from html import escape
from pathlib import Path
from string import Template

from werkzeug import Response

from tests.webhooks.standin import PrivateMessage, StandIn

PASSWORD = "correct horse & é"
GUEST = "0"
NOBODY = "404"
"""The one number that is no member's id."""


class BoardStandIn(StandIn):
    credentials = (("password", PASSWORD),)
    routes: tuple[tuple[str, str], ...]
    """Patterns of "METHOD /path?query", each with the name of the method that takes its groups."""
    login_cookie: str
    members_link: str
    longest_post: int
    language = "en"
    pinned = False
    closed = False
    """Whether the board is down for maintenance."""

    def __init__(self, **options):
        super().__init__(**options)
        self.password = PASSWORD
        self.failed_logins = 0
        self.logins = set()
        self.names = {}
        self.signed_in = False

    @property
    def settings(self):
        return {"url": self.url, "username": self.bot_name}

    def lapse(self):
        """Ends the bot's login."""
        self.logins.clear()

    def name_of(self, account):
        return self.names.get(account) or super().name_of(account)

    def handle(self, request):
        self.signed_in = request.cookies.get(self.login_cookie) in self.logins
        for pattern, name in self.routes:
            if found := re.fullmatch(pattern, f"{request.method} {request.full_path.rstrip('?')}"):
                return self.gate(name) or getattr(self, name)(request, *found.groups())
        return Response("<h1>Not found</h1>", 404, mimetype="text/html")

    def gate(self, route):
        if "login" in route:
            return None
        if self.closed:
            return self.notice("Back after maintenance.")
        return None if self.signed_in else self.get_login(None)

    def try_password(self, name, password):
        """The new login's key, or None. After three failures even the right password fails."""
        if (name, password) != (self.bot_name, self.password) or self.failed_logins >= 3:
            self.failed_logins += 1
            return None
        self.failed_logins, self.signed_in = 0, True
        self.logins.add(key := f"{self.bot}_{secrets.token_hex(8)}")
        return key

    def fill(self, fixture, **values):
        path = Path(inspect.getfile(self.layout)).with_name("fixtures") / f"{fixture}.html"
        return Template(path.read_text(encoding="utf-8")).substitute(values)

    def layout(self, body, head):
        raise NotImplementedError

    def respond(self, body, status=200, head=""):
        return Response(self.layout(body, head), status, mimetype="text/html")

    def say(self, sentence):
        return sentence if self.language == "en" else "Das geht so nicht."

    def get_index(self, request):
        return self.respond(self.fill("index"))

    def render(self, text):
        """Tags are replaced one by one, so that mis-nested ones give mis-nested HTML."""
        ago = f"{len(self.requests)} minutes ago"
        html = escape(text, quote=False).replace("\n", "<br>")
        for tag, replacement in (
            (r"\[quote[^\]]*\]", f"<blockquote><cite>Someone wrote, {ago}:</cite>"),
            (r"\[/quote\]", "</blockquote>"),
            (r"\[align=\w+\]", "<div>"),
            (r"\[/align\]", "</div>"),
            (r"\[([bs])\]", r'<span class="style_\1">'),
            (r"\[/[bs]\]", "</span>"),
            (r'\[url=([^\]"]+)\]', rf'<a class="{self.members_link}" href="\1" title="{ago}">'),
            (r"\[/url\]", "</a>"),
        ):
            html = re.sub(tag, replacement, html)
        return html

    def byline(self, post, profile):
        if post.author == GUEST:
            return "A passer-by"
        return f'<a href="{profile}{post.author}">{escape(self.name_of(post.author))}</a>'

    def pager(self, current, last, address):
        numbers = sorted({1, current - 1, current, current + 1, last} & set(range(1, last + 1)))
        title = f'<h2><a href="{address(1)}">1984</a></h2>'
        return title + " ".join(
            f'<span class="pagination_current">{number}</span>'
            if number == current
            else f'<a href="{address(number)}">{number}</a>'
            for number in numbers
        )

    def pin_box(self, name):
        """A moderator's reply form has it, and the thread ends up as the box is sent."""
        return f'<input type="checkbox" name="{name}" {"checked" if self.pinned else ""}>'

    def own_or_shown(self, thread):
        """What the bot is shown, on forums where an author sees a post that awaits approval."""
        listed = self.listed(thread, ("shown", "hidden"))
        return [post for post in listed if post.state == "shown" or post.author == self.bot]

    def accept_private(self, account, form):
        message = PrivateMessage(account, form["message"], form["subject"], self.now())
        self.private_messages.append(message)

    def subjects(self, messages):
        return "".join(f"<li>{escape(message.subject)}</li>" for message in messages)
