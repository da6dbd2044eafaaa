"""phpBB's addresses, forms and signs of success."""

import re
import time
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus
from typing import ClassVar, Literal
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from webhooks.board import OffsetBoard, pick
from webhooks.connector import AwaitingApprovalError, Connection, Message, RefusedError
from webhooks.flooding import FloodTimer
from webhooks.webpage import WebPage, attribute, author, fingerprint, unquote
from webhooks.window import Entry, Source

# phpBB refuses a form that comes back within the second in which it was issued.
FORM_SECONDS = 1.0

_FORM = "form#postform"
_COMPOSE = "ucp.php?i=pm&mode=compose"
_NEW_MEMBER = (
    "Take the bot out of the group Newly Registered Users (ACP > Users and Groups), whose posts "
    "need approval and who can't send private messages."
)
_GUEST = "1"
_OLDEST_FIRST = "sk=t&sd=a"
_PROFILE = re.compile(r"mode=viewprofile&u=(\d+)")
_PASSING_REFUSAL = re.compile(r"so soon after your last|form was invalid")
# A name is quoted if it has a space or a bracket, and a short post has no line breaks round it.
_QUOTE = re.compile(
    r"""\[quote=(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^ \]]*)"""
    r"[^\]]* time=(?P<time>\d+)[^\]]*\]\n?(?P<text>.*?)\n?\[/quote\]",
    re.S,
)


class PhpBB(OffsetBoard):
    dialect: ClassVar[str] = "phpbb"
    form = _FORM
    notices = (f"{_FORM} p.error", "form#login .error", "#message p")
    section_link = 'a[href*="viewforum.php"]'
    flood_wait = 15
    thread_address = re.compile(r"viewtopic\.php\?(?:[^#]*&)?t=(\d+)")
    post_address = re.compile(r"viewtopic\.php\?(?:[^#]*&)?p=(\d+)")
    later_page = re.compile(r"&start=([1-9]\d*)")
    post_path = f"viewtopic.php?p={{post}}&st=0&{_OLDEST_FIRST}"
    members_link = "postlink"

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._flood = FloodTimer()

    def send(self, message: Message) -> None:
        super().send(message)
        self._flood.restart()

    def submit(self, path: str, fields: Mapping[str, str]) -> WebPage:
        time.sleep(FORM_SECONDS)
        return super().submit(path, fields)

    def submit_password(self) -> tuple[str | None, WebPage]:
        path = "ucp.php?mode=login"
        fields = self.login_page(path, "form#login").fields("form#login")
        login = {"username": self.username, "password": self.password, "login": "Login"}
        answer = self.submit(path, fields | login)
        return self._cookie_account(), answer

    def is_signed_in(self, page: WebPage) -> bool:
        return self._cookie_account() is not None

    def _cookie_account(self) -> str | None:
        _, account = self.cookie("_u")
        return None if account in ("", _GUEST) else account

    def skip_to(self, thread: str, offset: int) -> WebPage:
        # phpBB lists the bot's unapproved posts but counts them only under a limit in days.
        # Without one, each of them pushes somebody's post off every page. A year is the longest.
        path = f"viewtopic.php?t={quote(thread)}&{_OLDEST_FIRST}&start={offset}"
        page = self.open(f"{path}&st=365")
        return page if any(page.numbered("p")) else self.open(f"{path}&st=0")

    def find(self, thread: str, post: str) -> Entry | None:
        page = self.open(self.post_path.format(post=quote(post)))
        missing = page.response.status_code == HTTPStatus.NOT_FOUND and page.has("#message")
        if missing or self.thread_shown(page) not in (thread, None):
            return None
        return pick(self.posts_on(page, thread), post) or self.search(thread, int(post))

    def entries(self, page: WebPage) -> Iterator[Entry]:
        for post, node in page.numbered("p"):
            posted = attribute(node.css_first(".author time"), "datetime")
            yield Entry(
                post,
                *author(node.css(".author a"), _PROFILE),
                fingerprint=fingerprint((node.css_first(".content") or node).html),
                fetch=partial(self._source, post),
                created_at=datetime.fromisoformat(posted).astimezone(UTC) if posted else None,
                state=_state(node),
            )

    def _source(self, post: int) -> Source | None:
        page = self.open(f"posting.php?mode=quote&p={post}")
        return unquote(page.text("textarea[name=message]"), _QUOTE)

    def reply_path(self, thread: str) -> str:
        return f"posting.php?mode=reply&t={quote(thread)}"

    def reply(self, thread: str, message: Message) -> None:
        fields = self.open_form(self.reply_path(thread), _FORM).fields(_FORM)
        # With this field, a post by someone else meanwhile brings a review page instead.
        fields.pop("topic_cur_post_id", None)
        answer = self.submit(self.reply_path(thread), fields | _typed(message))
        if not re.search(r"view(topic|forum)\.php", answer.destination):
            raise self.failure(answer, message)
        if not answer.response.is_redirect:
            raise AwaitingApprovalError(_NEW_MEMBER)

    def private_form(self, account: str) -> WebPage:
        return self.open_form(f"{_COMPOSE}&u={quote(account)}", _FORM, _NEW_MEMBER)

    def write_to(self, account: str, subject: str, message: Message) -> None:
        fields = self.private_form(account).fields(_FORM)
        if f"address_list[u][{account}]" not in fields:
            raise RefusedError(f"Member {account} does not exist, or takes no private messages.")
        answer = self.submit(_COMPOSE, fields | _typed(message) | {"subject": subject})
        if "mode=view" not in answer.destination:
            raise self.failure(answer, message)

    def sent_folders(self) -> Iterator[str]:
        # A message moves from the first to the second when it is read.
        for folder in ("outbox", "sentbox"):
            yield self.open_form(f"ucp.php?i=pm&folder={folder}", "#viewfolder").text("#viewfolder")

    def wait_asked(self, answer: WebPage, notice: str) -> float | None:
        return self._flood.left_of(self.flood_wait) if _PASSING_REFUSAL.search(notice) else None


def _typed(message: Message) -> dict[str, str]:
    return {"message": message.text, "disable_smilies": "on", "post": "Submit"}


def _state(post: LexborNode) -> Literal["shown", "hidden", "deleted"]:
    """Only a post's author and moderators are shown one that is not public."""
    if "deleted" in attribute(post, "class").split():
        return "deleted"
    return "hidden" if post.css_first(".post-notice.unapproved") else "shown"
