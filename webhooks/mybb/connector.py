"""MyBB's addresses, forms and signs of success."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import ClassVar
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser

from webhooks.board import Board, pick
from webhooks.connector import (
    AwaitingApprovalError,
    Cursor,
    ForumError,
    Message,
    Reading,
    RefusedError,
)
from webhooks.mybb.merges import BelowSeam, Seam, find_seam
from webhooks.webpage import WebPage, author, fingerprint, unquote
from webhooks.window import Entry, Source

_FORM = "form[name=input]"
_PROFILE = re.compile(r"(?:action=profile&uid=|\buser-)(\d+)")
_WAIT = re.compile(r"wait (\d+) more second")
_QUOTE = re.compile(r"\[quote=[^\n]* dateline='(?P<time>\d+)'\]\n(?P<text>.*?)\n?\[/quote\]", re.S)
# MyBB renders mis-nested tags as mis-nested HTML, which moves text out of its post once parsed.
# So the page is cut up first, at tags that members can't type.
_POST = re.compile(r'(<[a-z]+ [^<>]*\bid="post_(\d+)"[^<>]*>)')
_BODY = re.compile(r'<[a-z]+ [^<>]*\bid="(?:pid|post_meta)_\d+"[^<>]*>')


class MyBB(Board):
    dialect: ClassVar[str] = "mybb"
    form = _FORM
    notices = ("div.error li", "#content td.trow1:only-child")
    section_link = 'a[href*="forumdisplay.php"], a[href^="forum-" i]'
    flood_wait = 60
    thread_address = re.compile(r"(?:showthread\.php\?(?:[^#]*&)?tid=|thread-)(\d+)")
    post_address = re.compile(r"(?:showthread\.php\?(?:[^#]*&)?pid=|post-)(\d+)")
    later_page = re.compile(r"page[=-](\d+)")
    post_path = "showthread.php?pid={post}"
    members_link = "mycode_url"

    def submit_password(self) -> tuple[str | None, WebPage]:
        form = 'form[action$="member.php"]'
        fields = self.login_page("member.php?action=login", form).fields(form)
        login = {"username": self.username, "password": self.password, "remember": "yes"}
        answer = self.submit("member.php", fields | login)
        _, login_key = self.cookie("mybbuser")
        return login_key.partition("_")[0], answer

    def is_signed_in(self, page: WebPage) -> bool:
        return page.has(f'a[href*="logoutkey="]:not(.{self.members_link})')

    def turn_to(self, thread: str, number: int) -> WebPage:
        return self.open(f"showthread.php?tid={quote(thread)}&mode=linear&page={number}")

    def thread_shown(self, page: WebPage) -> str | None:
        return page.attribute("input[name=tid]", "value") or None

    def catch_up(self, thread: str, cursor: Cursor | None, since: datetime) -> Reading:
        seam = cursor.get("seam") if cursor else find_seam(self, thread, since)
        if not seam:
            return super().catch_up(thread, cursor, since)
        reading = BelowSeam(self, Seam(*seam), since).catch_up(thread, cursor, since)
        return replace(reading, cursor={**reading.cursor, "seam": list(seam)})

    def find(self, thread: str, post: str) -> Entry | None:
        page = self.open(f"showthread.php?tid={quote(thread)}&mode=linear&pid={quote(post)}")
        entries = self.posts_on(page, thread)
        number = int(page.text("span.pagination_current") or 1)
        # MyBB opens the page of the last post that was made in the same second.
        while number > 1 and not pick(entries, post) and entries[0].id > int(post):
            number -= 1
            entries = self.posts_on(self.turn_to(thread, number), thread)
        return pick(entries, post)

    def entries(self, page: WebPage) -> Iterator[Entry]:
        pieces = _POST.split(page.html)
        for tag, post, html in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            heading, *body = _BODY.split(html)
            links = f"a:not(.{self.members_link}):not(#edited_by_{post} *)"
            deleted = not body or "deleted_post" in tag
            yield Entry(
                int(post),
                *author(LexborHTMLParser(heading).css(links), _PROFILE),
                fingerprint=fingerprint(body[0]) if body else "",
                fetch=partial(self._source, post),
                state="deleted" if deleted else "hidden" if "unapproved_post" in tag else "shown",
            )

    def _source(self, post: str) -> Source | None:
        # One post at a time: in a batch, a member could type a wrapper that passes for the next.
        prefix, _ = self.cookie("mybbuser")
        response = self.client.get(
            "xmlhttp.php?action=get_multiquoted&load_all=1", cookies={f"{prefix}multiquote": post}
        )
        try:
            return unquote(response.json()["message"], _QUOTE)
        except ValueError, LookupError, TypeError:
            raise ForumError("The forum did not give a post's text.") from None

    def reply_path(self, thread: str) -> str:
        return f"newreply.php?tid={quote(thread)}"

    def warns_of_approval(self, form: WebPage) -> bool:
        warning = form.text(f".red_alert:has(+ {_FORM})")
        return bool(warning) and "attachment" not in warning

    def was_sent(self, message: Message) -> bool:
        if super().was_sent(message):
            return True
        # MyBB hides a post that awaits approval even from its author.
        if message.thread and self.warns_of_approval(self.open(self.reply_path(message.thread))):
            raise RefusedError("This may be waiting for a moderator, where the bot can't see it.")
        return False

    def reply(self, thread: str, message: Message) -> None:
        fields = self.open_form(self.reply_path(thread), _FORM).fields(_FORM)
        typed = {"message": message.text, "postoptions[disablesmilies]": "1"}
        answer = self.submit("newreply.php", fields | typed)
        if not self.thread_address.search(answer.destination):
            raise self.failure(answer, message)
        if "#pid" not in answer.destination:
            raise AwaitingApprovalError

    def private_form(self, account: str) -> WebPage:
        return self.open_form(f"private.php?action=send&uid={quote(account)}", _FORM)

    def write_to(self, account: str, subject: str, message: Message) -> None:
        page = self.private_form(account)
        name = page.text("textarea[name=to]").strip(", ")
        if not name:
            raise RefusedError(f"The forum has no member {account}.")
        typed = {"to": name, "subject": subject, "message": message.text}
        options = {"options[disablesmilies]": "1", "options[savecopy]": "1"}
        answer = self.submit("private.php", page.fields(_FORM) | typed | options)
        if not answer.destination.endswith("private.php"):
            raise self.failure(answer, message)

    def sent_folders(self) -> Iterator[str]:
        yield self.open_form("private.php?fid=2", "form[name=pmForm]").text("form[name=pmForm]")

    def wait_asked(self, answer: WebPage, notice: str) -> float | None:
        found = _WAIT.search(notice)
        return float(found[1]) if found else None
