"""SMF's addresses, forms and signs of success."""

import re
from collections.abc import Iterator
from functools import partial
from typing import ClassVar
from urllib.parse import quote

from webhooks.board import OffsetBoard, pick
from webhooks.connector import (
    AwaitingApprovalError,
    FloodError,
    ForumError,
    Message,
    PrivateFloodError,
    RefusedError,
)
from webhooks.webpage import WebPage, attribute, author, fingerprint, unquote
from webhooks.window import Entry, Source

_FORM = "form#postmodify"
# SMF does not say when the oldest of an hour's private messages stops counting.
_HOURLY_LIMIT_RETRY_SECONDS = 600
_MEMBER = re.compile(r"smf_member_id = (\d+)")
_PROFILE = re.compile(r"action=profile;u=(\d+)")
_SIGNED_IN_AS = re.compile(r"sa=check;member=(\d+)")
_QUOTE = re.compile(r"\[quote author=[^\n]* date=(?P<time>\d+)\]\n(?P<text>.*)\n\[/quote\]", re.S)


class SMF(OffsetBoard):
    dialect: ClassVar[str] = "smf"
    form = _FORM
    notices = ("#fatal_error .padding", "#error_list", ".errorbox")
    section_link = 'a[href*="board="], a[href*="board,"]'
    flood_wait = 5
    thread_address = re.compile(r"(?:index\.php)?[?/](?:[^#]*[;&])?topic[=,](\d+)")
    post_address = re.compile(r"(?:index\.php)?[?/](?:[^#]*[;&])?msg[=,](\d+)")
    later_page = re.compile(r"topic[=,]\d+\.([1-9]\d*)")
    post_path = "index.php?msg={post}"
    members_link = "bbc_link"

    def submit_password(self) -> tuple[str | None, WebPage]:
        fields = self.login_page("index.php?action=login", "#frmLogin").fields("#frmLogin")
        login = {"user": self.username, "passwrd": self.password, "cookielength": "3153600"}
        answer = self.submit("index.php?action=login2", fields | login)
        if wait := self.wait_asked(answer, answer.notice(self.notices)):
            raise FloodError(self.explain("The forum wants a pause.", answer), retry_after=wait)
        found = _SIGNED_IN_AS.search(answer.destination)
        return found[1] if found else None, answer

    def is_signed_in(self, page: WebPage) -> bool:
        return page.script_value(_MEMBER) not in (None, "0")

    def skip_to(self, thread: str, offset: int) -> WebPage:
        return self.open(f"index.php?topic={quote(thread)}.{offset}")

    def find(self, thread: str, post: str) -> Entry | None:
        page = self.open(f"index.php?topic={quote(thread)}.msg{quote(post)}")
        return pick(self.posts_on(page, thread), post)

    def entries(self, page: WebPage) -> Iterator[Entry]:
        posts = list(page.numbered("msg"))
        if posts and posts[0][0] > posts[-1][0]:
            raise ForumError("Turn off “Show most recent posts at the top” in the bot's profile.")
        # The posts of a locked topic can't be quoted, and it has no link for replying.
        quotable = page.has('a[href*="action=post;"][href*="topic="]')
        for post, node in posts:
            yield Entry(
                post,
                *author(node.css(".poster h4 a"), _PROFILE),
                fingerprint=fingerprint((node.css_first(f"#msg_{post}") or node).html),
                fetch=partial(self._source, post) if quotable else lambda: None,
                state="hidden" if "approvebg" in attribute(node, "class") else "shown",
            )

    def _source(self, post: int) -> Source | None:
        page = WebPage(self.client.get(f"index.php?action=quotefast;quote={post};xml"))
        if not page.has("smf > quote"):
            raise ForumError("The forum did not give a post's text.")
        return unquote(page.text("smf > quote"), _QUOTE)

    def reply_path(self, thread: str) -> str:
        return f"index.php?action=post;topic={quote(thread)}.0"

    def warns_of_approval(self, form: WebPage) -> bool:
        return "not_approved" in form.fields(_FORM)

    def reply(self, thread: str, message: Message) -> None:
        page = self._usable(self.open(self.reply_path(thread)))
        fields = page.fields(_FORM)
        # With this field, a post by someone else meanwhile brings a warning instead.
        fields.pop("last_msg", None)
        typed = {"message": message.text, "icon": "xx", "ns": "NS", "goback": "1"}
        answer = self.submit("index.php?action=post2", fields | typed)
        if not re.search(r"\b(topic|board)[=,]\d", answer.destination):
            raise self.failure(answer, message)
        # The answer is the same either way: only the form tells.
        if self.warns_of_approval(page):
            raise AwaitingApprovalError

    def private_form(self, account: str) -> WebPage:
        page = self.open(f"index.php?action=pm;sa=send;u={quote(account)}")
        if page.has("#pm_too_many_per_hour"):
            problem = self.explain("The forum wants a pause.", page)
            raise PrivateFloodError(problem, retry_after=_HOURLY_LIMIT_RETRY_SECONDS)
        return self._usable(page)

    def write_to(self, account: str, subject: str, message: Message) -> None:
        page = self.private_form(account)
        if not page.attribute("input[name=to]", "value"):
            raise RefusedError(f"The forum has no member {account}.")
        typed = {"recipient_to[]": account, "subject": subject, "message": message.text}
        answer = self.submit("index.php?action=pm;sa=send2", page.fields(_FORM) | typed)
        if "done=sent" not in answer.destination:
            raise self.failure(answer, message)

    def _usable(self, page: WebPage) -> WebPage:
        self.require_form(page, _FORM)
        if page.has(f'{_FORM} [name*="_vv["]'):
            raise RefusedError(
                "The forum sets the bot a captcha, as it does for members with few posts. "
                "Raise the post count in the bot's profile to 5 or more."
            )
        return page

    def sent_folders(self) -> Iterator[str]:
        form = "form[name=pmFolder]"
        # Without a start, SMF opens the folder's last page, which in this order is the oldest.
        yield self.open_form("index.php?action=pm;f=sent;sort=date;desc;start=0", form).text(form)

    def wait_asked(self, answer: WebPage, notice: str) -> float | None:
        if not answer.has('#fatal_error [id$="_WaitTime_broken"]'):
            return None
        # The notice gives the whole wait, which this attempt restarted. SMF counts whole seconds.
        found = re.search(r"\d+", notice)
        return (int(found[0]) if found else self.flood_wait) + 1
