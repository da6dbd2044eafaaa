"""Every request to a forum: with timeouts, and with failures sorted by what they allow next."""

import re
from collections.abc import Callable, Container
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property, partial
from http import HTTPStatus
from ssl import SSLCertVerificationError
from typing import Any

import requests
from urllib3.exceptions import MaxRetryError, SSLError

from webhooks.connector import FloodError, ForumError, OutcomeUnknownError

CONNECT_SECONDS = 5
READ_SECONDS = 20
LONGEST_PAUSE_SECONDS = 24 * 60 * 60


class Client:
    """Keeps one forum's cookies and connections. Errors never quote an address or a body."""

    def __init__(
        self, base: str, headers: dict[str, str] | None = None, stock_waits: Container[float] = ()
    ) -> None:
        """`stock_waits` are those that the forum puts on every error page, whatever the cause."""
        self.base = base
        self._stock_waits = stock_waits
        self.session = requests.Session()
        self.session.headers.update({"User-Agent": "Turnkeeper", **(headers or {})})
        # Else every request scans the environment, and a .netrc file replaces the forum's key.
        self.session.trust_env = False

    @cached_property
    def _terms(self) -> dict[str, Any]:
        """The timeouts, and the proxies and certificates that the environment names."""
        found = requests.Session().merge_environment_settings(self.base, {}, None, None, None)
        return {**found, "timeout": (CONNECT_SECONDS, READ_SECONDS)}

    def get(self, path: str, **options: Any) -> requests.Response:
        return self._answer(ForumError, partial(self.session.get, self._url(path), **options))

    def post(self, path: str, **options: Any) -> requests.Response:
        options = {"allow_redirects": False, **options}
        send = partial(self.session.post, self._url(path), **options)
        return self._answer(OutcomeUnknownError, send)

    def post_bytes(self, body: bytes, headers: dict[str, str]) -> requests.Response:
        """To the base address, with no cookies. It takes a third less work than `post`."""

        def send(**terms: Any) -> requests.Response:
            request = self._blank_post.copy()
            request.headers.update(headers)
            request.prepare_body(body, None)
            return self.session.send(request, allow_redirects=False, **terms)

        return self._answer(OutcomeUnknownError, send)

    def path_of(self, address: str) -> str | None:
        """What follows the forum's own address in a pasted one, or None if it is elsewhere."""
        pasted, home = _plain(address), _plain(self.base).rstrip("/")
        return pasted[len(home) + 1 :] if pasted.startswith(f"{home}/") else None

    def reach(self) -> None:
        """Raises unless something answers at the base address, whatever it says."""
        try:
            self.session.head(self.base, **self._terms)
        except requests.RequestException as error:
            raise _explain(error, ForumError) from None

    def _url(self, path: str) -> str:
        return f"{self.base.rstrip('/')}/{path}" if path else self.base

    @cached_property
    def _blank_post(self) -> requests.PreparedRequest:
        return self.session.prepare_request(requests.Request("POST", self.base))

    def _answer(
        self, failure: type[ForumError], send: Callable[..., requests.Response]
    ) -> requests.Response:
        try:
            response = send(**self._terms)
        except requests.RequestException as error:
            raise _explain(error, failure) from None
        wait = None if response.ok else _retry_after(response)
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            raise FloodError("The forum asked for a pause (HTTP 429).", retry_after=wait)
        if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            wait = None if wait is None or wait in self._stock_waits else wait
            raise failure(f"The forum failed (HTTP {response.status_code}).", retry_after=wait)
        return response


def front_page(address: str) -> str:
    """A forum's address, without what a browser shows after it, such as `index.php?sid=1f`."""
    return re.split(r"/index\.php\b|[?#]", address, maxsplit=1)[0]


def _plain(address: str) -> str:
    """An address without the parts that people leave out or that make no difference."""
    host, _, path = re.sub(r"(?i)^(https?://)?(www\.)?", "", address.strip()).partition("/")
    return f"{host.lower()}/{path}"


def _explain(error: requests.RequestException, failure: type[ForumError]) -> ForumError:
    wrapped = error.args[0] if error.args else None
    # urllib3 wraps the failures that come before anything was sent, and those of TLS at any time.
    if isinstance(wrapped, MaxRetryError):
        if not isinstance(wrapped.reason, SSLError):
            return ForumError("The forum could not be reached.")
        if isinstance(wrapped.reason.args[0], SSLCertVerificationError):
            return ForumError("The forum's HTTPS certificate is not valid.")
    return failure("The forum did not finish its answer.")


def _retry_after(response: requests.Response) -> float | None:
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return min(float(value), LONGEST_PAUSE_SECONDS)
    try:
        wait = (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    except TypeError, ValueError, OverflowError:
        return None
    return min(max(0.0, wait), LONGEST_PAUSE_SECONDS)
