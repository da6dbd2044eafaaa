"""What forums with a JSON API and a key have in common."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from http import HTTPStatus
from http.cookiejar import DefaultCookiePolicy
from typing import Any, ClassVar

from pydantic import BaseModel
from requests import Response

from webhooks.checks import ADDRESS_ADVICE, THREAD_ADVICE, Step, run_checks
from webhooks.connector import (
    BadBodyError,
    Check,
    Connection,
    CredentialsError,
    Cursor,
    ForumError,
    Message,
    OutcomeUnknownError,
    Reading,
    RefusedError,
)
from webhooks.http import Client, front_page
from webhooks.payloads import parse
from webhooks.window import PagedReader

_LONGEST_QUOTATION = 300


class ApiError(ForumError):
    """The forum's own "no", which each caller interprets."""

    def __init__(self, status: int, said: str, code: str = "") -> None:
        super().__init__(f"The forum answered HTTP {status}: {said[:_LONGEST_QUOTATION]}")
        self.status, self.said, self.code = status, said, code

    @property
    def is_unseen(self) -> bool:
        """Whether what was asked for is missing, or closed to the bot."""
        return self.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class ApiForum(PagedReader):
    thread_path: ClassVar[re.Pattern[str]]
    """Finds a thread's id in what follows the forum's own address."""

    def __init__(self, connection: Connection) -> None:
        key = (connection.api_key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise CredentialsError("The API key holds characters that no key has: copy it again.")
        self.connection = connection
        self._client = Client(front_page(connection.url or ""), self.authorization(key))
        # A session cookie would take the key's place, and forums guard those against forgery.
        self._client.session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        self._bot = connection.bot

    @abstractmethod
    def authorization(self, key: str) -> dict[str, str]: ...

    @abstractmethod
    def identify(self) -> str:
        """Asks the forum whose key this is."""

    @abstractmethod
    def explain(self, response: Response) -> ForumError:
        """The error in a 4xx answer. Raises `BadBodyError` if the answer is not the API's."""

    @abstractmethod
    def check_posting(self, thread: str) -> None:
        """Raises with the remedy if the bot's replies there would be refused or held."""

    @abstractmethod
    def reply(self, message: Message) -> None: ...

    @abstractmethod
    def send_privately(self, message: Message) -> None: ...

    @abstractmethod
    def was_sent_privately(self, message: Message) -> bool: ...

    def bot_account(self) -> str:
        self._bot = self._bot or self.identify()
        return self._bot

    def send(self, message: Message) -> None:
        # Some forums take a key with no account for a guest's, and guests may be allowed to post.
        self.bot_account()
        try:
            (self.reply if message.thread else self.send_privately)(message)
        except ApiError as error:
            self.suspect_key(error)
            raise RefusedError(str(error)) from None

    def suspect_key(self, error: ApiError) -> None:
        """A bad key and a lack of permission can get the same answer; this raises for the key."""
        if error.status == HTTPStatus.FORBIDDEN:
            self.identify()

    def catch_up(self, thread: str, cursor: Cursor | None, since: datetime) -> Reading:
        try:
            return super().catch_up(thread, cursor, since)
        except ApiError as error:
            raise ForumError(f"The bot can't read thread {thread}. {error}") from None

    def was_sent(self, message: Message) -> bool:
        return super().was_sent(message) if message.thread else self.was_sent_privately(message)

    def thread_id(self, address: str) -> str | None:
        found = self.thread_path.match(self._client.path_of(address) or "")
        return found[1] if found else None

    def check(self, thread: str | None) -> Iterator[Check]:
        return run_checks(
            [
                ("Reach the forum", self._client.reach, ADDRESS_ADVICE),
                ("Sign in", self._check_identity, ""),
            ],
            self._thread_steps(thread) if thread else [],
        )

    def _thread_steps(self, thread: str) -> list[Step]:
        return [
            (f"Read thread {thread}", partial(self.page, thread, 1), THREAD_ADVICE),
            (f"May reply in thread {thread}", partial(self.check_posting, thread), ""),
        ]

    def _check_identity(self) -> None:
        account = self.identify()
        if account != self.bot_account():
            raise ForumError(
                f"The key is account {account}'s: correct the bot's account id, or leave it out."
            )

    def get[Model: BaseModel](self, model: type[Model], path: str, **query: Any) -> Model:
        # A redirect to another host would carry the key there.
        response = self._client.get(path, params=query, allow_redirects=False)
        return self._read(model, response, ForumError)

    def post[Model: BaseModel](self, model: type[Model], path: str, **options: Any) -> Model:
        return self._read(model, self._client.post(path, **options), OutcomeUnknownError)

    def _read[Model: BaseModel](
        self, model: type[Model], response: Response, failure: type[ForumError]
    ) -> Model:
        status = response.status_code
        if response.is_redirect:
            raise ForumError(
                f"The forum redirects (HTTP {status}). Give its final address. If that is right, "
                "sign in as the bot and see whether it is banned or has something to accept."
            )
        try:
            if response.ok:
                return parse(model, response.content)
            error = self.explain(response)
        except BadBodyError:
            raise (failure if response.ok else ForumError)(
                f"The answer (HTTP {status}) is not from the forum's API: "
                "check the forum's address, and that no firewall stands in between."
            ) from None
        raise error


def path_id(typed: str | None) -> str:
    """An id fit for an address, where any other text could lead to a different request."""
    if not (typed and typed.isascii() and typed.isdecimal()):
        raise RefusedError("This forum's threads, posts and accounts are known by their numbers.")
    return typed
