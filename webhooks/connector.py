"""What the application needs from a forum, whichever software it runs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Literal, Protocol, runtime_checkable

# A connector's own note of how far it has read a thread: JSON, small, and free of post text.
type Cursor = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Connection:
    """An operator's settings for one forum, with the credentials looked up."""

    name: str
    url: str | None = None
    reply_url: str | None = None
    bot: str | None = None
    username: str | None = None
    secret: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Delivery:
    """A post as a forum showed it at one moment, with nothing personal beyond the author's name.

    A hidden or unapproved post is never `created` or `edited` until it is shown. A deletion may
    lack the author and the text.
    """

    kind: Literal["created", "edited", "deleted"]
    thread: str
    post: str
    author: str
    author_name: str
    text: str
    created_at: datetime | None
    revised_at: datetime | None = None
    """When the forum says that this state arose. None where it gives nothing to order edits by."""


@dataclass(frozen=True, slots=True)
class Cue:
    """A webhook's news that a thread has more to show than the webhook could carry."""

    thread: str


@dataclass(frozen=True, slots=True)
class Reading:
    deliveries: Sequence[Delivery]
    """Oldest first. Repeating one is harmless; leaving one out is not."""
    cursor: Cursor
    complete: bool = True
    """False when a bounded read stopped short of the thread's end."""
    replies: Sequence[str] = ()
    """The words of the bot's own posts that were seen to be public, markers included."""


@dataclass(frozen=True, slots=True)
class Message:
    """A sealed reply: identical on every attempt. It has either a `thread` or a recipient."""

    marker: str
    """Letters and digits that are unique to this message."""
    text: str
    created_at: datetime
    thread: str | None = None
    in_reply_to: str | None = None
    to: str | None = None
    subject: str = ""


@dataclass(frozen=True, slots=True)
class Check:
    """One step of `turnkeeper doctor`. `fix` says what to do, and is set only on failure."""

    step: str
    fix: str | None = None
    vital: bool = True
    """Whether failing it leaves nothing else worth trying."""


class BadSignatureError(Exception):
    """A webhook that is not provably the forum's."""


class BadBodyError(Exception):
    """A webhook whose body can't be understood. The message names the field, never its value."""


class ForumError(Exception):
    """A request failed, certainly with no effect. The message gives the likely cause."""

    def __init__(self, cause: str, *, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class FloodError(ForumError):
    """The forum is well, but wants a pause before the next request."""


class PrivateFloodError(FloodError):
    """The pause is one between private messages, and need hold up no reply in a thread."""


class CredentialsError(ForumError):
    """The forum rejected the bot's password or key. Trying again soon risks a lockout."""


class RefusedError(ForumError):
    """Sending this message again would not help, or would repeat it: a person must look."""


class AwaitingApprovalError(RefusedError):
    """The forum has the message, but shows it to nobody until a moderator approves it."""

    def __init__(self, remedy: str = "Exempt the bot's account from approval.") -> None:
        super().__init__(
            "The forum is holding the bot's post for a moderator. Approve it there, and don't "
            f"post it again. {remedy}"
        )


class OutcomeUnknownError(ForumError):
    """The forum may or may not have acted on the request."""


class Connector(Protocol):
    """Built from a `Connection` without touching the network; used by one thread at a time."""

    dialect: ClassVar[str]
    """The name of the markup that the forum renders."""
    needs: ClassVar[tuple[str, ...]]
    """The `Connection` fields that an operator must supply."""

    def __init__(self, connection: Connection) -> None: ...

    def send(self, message: Message) -> None:
        """Returns only on the forum's own sign of success; else raises a `ForumError`."""

    def check(self, thread: str | None) -> Iterator[Check]:
        """Tries the connection step by step, posting nothing, and stops at a vital failure."""


@runtime_checkable
class Receiver(Protocol):
    """A forum that sends webhooks."""

    def receive(self, headers: Mapping[str, str], body: bytes) -> Sequence[Delivery | Cue]:
        """Verifies and reads one request, with no network call. Safe from any thread.

        Header names are looked up in lower case. Events that are not play give nothing.
        """


@runtime_checkable
class Reader(Protocol):
    """A forum whose threads can be read. Its replies have no idempotency key, so they show their
    marker, and `was_sent` settles an attempt whose outcome is unknown."""

    def bot_account(self) -> str:
        """The id of the account that replies come from."""

    def thread_id(self, address: str) -> str | None:
        """The thread that a pasted address shows, or None if it isn't one of this forum's."""

    def catch_up(self, thread: str, cursor: Cursor | None, since: datetime) -> Reading:
        """New and newly shown posts, and edits and deletions in a bounded window of recent ones.

        `since` is when the thread was linked: no post made before it is ever delivered, and every
        post made after it is, also on the first read.
        """

    def reread(self, thread: str, post: str) -> Delivery:
        """The post as it stands: `edited`, or `deleted` where the forum shows that it is gone."""

    def was_sent(self, message: Message) -> bool:
        """Whether the bot has already posted this message. Raises where that can't be known."""
