"""Using a forum that has no API as one of its members: by signing in and filling in forms."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar
from urllib.parse import urlsplit

from webhooks.checks import ADDRESS_ADVICE, THREAD_ADVICE, Step, run_checks
from webhooks.connector import (
    Check,
    Connection,
    CredentialsError,
    FloodError,
    ForumError,
    Message,
    OutcomeUnknownError,
    PrivateFloodError,
    RefusedError,
)
from webhooks.http import Client, front_page
from webhooks.webpage import WebPage
from webhooks.window import PagedReader

_LONGEST_SUBJECT = 80
# A refusal that can't be understood may be a flood wait, so it is waited out this many times.
_PATIENCE = 3
# MyBB asks for half an hour, and SMF for an hour, even after a database's moment of trouble.
_STOCK_WAITS = (1800, 3600)


class Member(PagedReader):
    """Keeps the bot signed in, and sorts the forum's refusals by what they allow next."""

    needs: ClassVar[tuple[str, ...]] = ("url", "username", "password")

    form: ClassVar[str]
    """The form in which replies and private messages are written."""
    notices: ClassVar[tuple[str, ...]]
    """Where the forum explains a refusal, the most exact place first."""
    section_link: ClassVar[str]
    """A link that the front page has unless the forum is closed for maintenance."""
    flood_wait: ClassVar[int]
    """The forum's default pause between posts, in seconds."""

    def __init__(self, connection: Connection) -> None:
        self.client = Client(front_page(connection.url or ""), stock_waits=_STOCK_WAITS)
        self.username = connection.username or ""
        self.password = connection.password or ""
        self._account: str | None = None
        self._doubts: Counter[str] = Counter()

    @abstractmethod
    def submit_password(self) -> tuple[str | None, WebPage]:
        """Fills in the login form. Gives the account, if it worked, and the forum's answer."""

    @abstractmethod
    def is_signed_in(self, page: WebPage) -> bool: ...

    @abstractmethod
    def reply_path(self, thread: str) -> str: ...

    def warns_of_approval(self, form: WebPage) -> bool:
        """Whether the reply form says that the post will wait for a moderator."""
        return False

    @abstractmethod
    def reply(self, thread: str, message: Message) -> None: ...

    @abstractmethod
    def private_form(self, account: str) -> WebPage:
        """Raises with the remedy if the bot may not write private messages."""

    @abstractmethod
    def write_to(self, account: str, subject: str, message: Message) -> None: ...

    @abstractmethod
    def sent_folders(self) -> Iterator[str]:
        """The text of each listing of the bot's latest private messages."""

    @abstractmethod
    def wait_asked(self, answer: WebPage, notice: str) -> float | None:
        """The seconds to wait, if this refusal is known to be one that passes."""

    def bot_account(self) -> str:
        return self._account or self._sign_in()

    def send(self, message: Message) -> None:
        if message.thread is not None:
            self.reply(message.thread, message)
        else:
            assert message.to is not None
            # The marker goes in the subject because a folder's listing shows nothing else.
            ending = f" ({message.marker})"
            subject = (message.subject or "Turnkeeper")[: _LONGEST_SUBJECT - len(ending)]
            self.write_to(message.to, subject + ending, message)
        self._doubts.clear()

    def was_sent(self, message: Message) -> bool:
        if message.thread is not None:
            return super().was_sent(message)
        return any(message.marker in folder for folder in self.sent_folders())

    def check(self, thread: str | None) -> Iterator[Check]:
        return run_checks(
            [
                ("Reach the forum", self.client.reach, ADDRESS_ADVICE),
                ("Sign in", self.bot_account, ""),
            ],
            [("May send private messages", self._check_private_form, "")],
            self._thread_steps(thread) if thread else [],
        )

    def _thread_steps(self, thread: str) -> list[Step]:
        return [
            (f"Read thread {thread}", partial(self.page, thread, 1), THREAD_ADVICE),
            (
                f"May reply in thread {thread}",
                partial(self._check_reply_form, thread),
                "The thread must be open, and the bot free to reply in it.",
            ),
            ("Read a post's author and text", partial(self._check_posts, thread), ""),
        ]

    def _check_private_form(self) -> None:
        self.private_form(self.bot_account())

    def _check_reply_form(self, thread: str) -> None:
        if self.warns_of_approval(self.open_form(self.reply_path(thread), self.form)):
            raise ForumError("The bot's posts would wait for a moderator: exempt its account.")

    def _check_posts(self, thread: str) -> None:
        shown = [entry for entry in self.page(thread, 1).entries if entry.state == "shown"]
        if all(entry.author == "0" for entry in shown):
            raise ForumError(
                "No post links to its author's profile. Let the bot view profiles, and set its "
                "account to the forum's default theme."
            )
        if shown[0].source is None:
            raise ForumError("The bot can't quote posts. Allow BBCode in the thread's section.")

    def open(self, path: str) -> WebPage:
        """The page as the bot sees it, after signing in again if the login has lapsed."""
        self.bot_account()
        page = WebPage(self.client.get(path))
        if not self.is_signed_in(page):
            self._sign_in()
            page = WebPage(self.client.get(path))
            if not self.is_signed_in(page):
                raise ForumError(self.explain("The forum does not keep the bot signed in.", page))
        return page

    def open_form(self, path: str, form: str, remedy: str = "") -> WebPage:
        return self.require_form(self.open(path), form, remedy)

    def require_form(self, page: WebPage, form: str, remedy: str = "") -> WebPage:
        if page.fields(form):
            return page
        if not self.open("index.php").has(self.section_link):
            raise ForumError(self.explain("The forum is closed.", page))
        problem = self.explain("The forum won't let the bot write there.", page)
        raise RefusedError(f"{problem} {remedy}".strip())

    def login_page(self, path: str, form: str) -> WebPage:
        page = WebPage(self.client.get(path))
        # A form sent to an address that redirects is lost, which would look like a bad password.
        sites = {urlsplit(step.url)[:2] for step in (*page.response.history, page.response)}
        if len(sites) > 1:
            raise ForumError("The forum redirects to another address. Give that one instead.")
        if not page.fields(form):
            raise ForumError(
                f"No login form was found (HTTP {page.response.status_code}). Check the forum's "
                "kind, and that its address is that of its front page."
            )
        return page

    def submit(self, path: str, fields: Mapping[str, str]) -> WebPage:
        return WebPage(self.client.post(path, data=fields))

    def cookie(self, ending: str) -> tuple[str, str]:
        """The board's own prefix to a cookie's name, and its value. Both are empty if unset."""
        for cookie in self.client.session.cookies:
            if cookie.name.endswith(ending):
                return cookie.name.removesuffix(ending), cookie.value or ""
        return "", ""

    def explain(self, problem: str, page: WebPage) -> str:
        if notice := page.notice(self.notices):
            return f"{problem} It said: “{notice}”"
        # Such as new terms to accept, or a password that has expired.
        if page.response.history and (title := page.notice(("head title",))):
            return f"{problem} It showed “{title}” instead: sign in as the bot and see to that."
        return problem

    def failure(self, answer: WebPage, message: Message) -> ForumError:
        """What an answer that lacks the forum's sign of success means."""
        notice = answer.notice(self.notices)
        if not self.is_signed_in(answer) and (notice or answer.has("input[type=password]")):
            return ForumError("The bot's login lapsed while it was writing.")
        if not notice:
            return OutcomeUnknownError("The forum's answer did not say if it took the message.")
        wait = self.wait_asked(answer, notice)
        if wait is None and not answer.in_english and self._doubts[message.marker] < _PATIENCE:
            self._doubts[message.marker] += 1
            wait = self.flood_wait
        if wait is not None:
            flood = FloodError if message.thread else PrivateFloodError
            return flood(self.explain("The forum wants a pause.", answer), retry_after=wait)
        return RefusedError(self.explain("The forum refused the message.", answer))

    def _sign_in(self) -> str:
        self._account = None
        self.client.session.cookies.clear()
        try:
            self._account, answer = self.submit_password()
        except OutcomeUnknownError as error:
            raise ForumError(str(error), retry_after=error.retry_after) from None
        if not self._account:
            raise CredentialsError(
                f"{self.explain('The forum rejected the login.', answer)} Check the bot's user "
                "name and password, and sign in once by hand to clear any captcha."
            )
        return self._account
