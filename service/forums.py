"""A forum's set-up: what a game file says of it, and what the store keeps."""

import os
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import sqlalchemy as sa
from pydantic import AfterValidator, Field, model_validator

from rules.files import FileModel, InvalidError, Problem, key, suggest
from service.store.models.forums import Forum, Thread
from webhooks.connector import Connection, ForumError, Reader
from webhooks.kinds import KINDS, connector_class
from webhooks.markup import Dialect, dialect

DESK = "desk"
CREDENTIALS = {"secret": "webhook secret", "api_key": "API key", "password": "password"}
_IDENTITY = ("url", "username", "api_key_env", "bot")


class MissingCredentialError(ForumError):
    """A credential that a forum's set-up names is not to be found."""


def _name(name: str) -> str:
    if not re.fullmatch(r"\w[\w .'-]*", name):
        raise ValueError("A forum's name is part of an address: use letters, digits and hyphens.")
    return name


def _kind(typed: str) -> str:
    kinds = (*KINDS, DESK)
    if key(typed) not in kinds:
        raise ValueError(
            f"{typed} isn't a kind of forum.{suggest(typed, kinds)} The kinds are"
            f" {', '.join(kinds)}; desk suits any board that the bot can't reach."
        )
    return key(typed)


def _address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("This should be a web address, starting with https:// or http://.")
    if parts.password:
        raise ValueError("An address can't hold a password, which would show in exports.")
    return url


def _variable(name: str) -> str:
    if not re.fullmatch(r"(?!whsec_)[A-Za-z_][A-Za-z0-9_]*", name):
        raise ValueError(
            "Give the name of an environment variable here, such as FORUM_SECRET, not its value."
        )
    return name


_Address = Annotated[str, AfterValidator(_address)]
_Variable = Annotated[str, AfterValidator(_variable)]


class ForumSetup(FileModel):
    """A game file's `forum`. It names the variables that hold credentials, never their values."""

    name: Annotated[str, AfterValidator(_name)]
    kind: Annotated[str, AfterValidator(_kind)]
    url: _Address | None = None
    reply_url: _Address | None = None
    bot: str | None = None
    username: str | None = None
    secret_env: _Variable | None = None
    api_key_env: _Variable | None = None
    password_env: _Variable | None = None
    stored: list[Literal["secret", "api_key", "password"]] | None = None
    """The credentials that were typed in the console, and so need no variable."""
    dialect: str | dict[str, Any] | None = None
    poll_seconds: float | None = Field(default=None, ge=0.1, le=3600)
    practice: bool | None = None
    """For a desk with no board behind it: the desk is the thread."""

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        needs = () if self.kind == DESK else connector_class(self.kind).needs
        wanted = (need for need in needs if need not in (self.stored or ()))
        keys = [f"{need}_env" if need in CREDENTIALS else need for need in wanted]
        problems = [
            Problem((name,), f"A {self.kind} forum needs {name}.")
            for name in keys
            if not getattr(self, name)
        ]
        if self.practice and self.kind != DESK:
            problems.append(Problem(("practice",), "Only a desk forum can be for practice."))
        try:
            forum_dialect(self.kind, self.settings)
        except ValueError as error:
            problems.append(Problem(("dialect",), str(error)))
        if problems:
            raise InvalidError(problems)
        return self

    @property
    def settings(self) -> dict[str, Any]:
        """Everything given but the name and kind, as `Forum.settings` holds it."""
        return self.model_dump(exclude={"name", "kind"}, exclude_none=True)


def forum_dialect(kind: str, settings: Mapping[str, Any]) -> Dialect:
    """The operator's `dialect` is a name, or overrides that may say which one it `extends`."""
    usual = "bbcode" if kind == DESK else connector_class(kind).dialect
    chosen = settings.get("dialect", usual)
    if isinstance(chosen, str):
        return dialect(key(chosen))
    overrides = {key(name): value for name, value in chosen.items()}
    return dialect(key(str(overrides.pop("extends", usual))), overrides)


def is_pasted(kind: str, settings: Mapping[str, Any]) -> bool:
    """Whether posts reach Turnkeeper only when a GM gets round to pasting them."""
    return kind == DESK and not settings.get("practice")


def is_readable(kind: str) -> bool:
    return kind != DESK and issubclass(connector_class(kind), Reader)


def has_secret(settings: Mapping[str, Any]) -> bool:
    """Whether the forum is set up to send webhooks."""
    return "secret_env" in settings or "secret" in settings.get("stored", ())


def connection_of(forum: sa.Row[Any]) -> Connection:
    """What a connector is built from, with the credentials looked up."""
    settings, credentials = forum.settings, dict(forum.credentials or {})
    for credential, label in CREDENTIALS.items():
        if variable := settings.get(f"{credential}_env"):
            credentials[credential] = os.environ.get(variable)
            if not credentials[credential]:
                raise MissingCredentialError(
                    f"The environment variable {variable} is not set. Set it to the forum's"
                    f" {label} and restart Turnkeeper."
                )
        elif credential in settings.get("stored", ()) and credential not in credentials:
            raise MissingCredentialError(
                f"The forum's {label} is not stored here. Type it again in the console."
            )
    public = {field: settings.get(field) for field in ("url", "reply_url", "bot", "username")}
    return Connection(forum.name, **public, **credentials)


def save_forum(
    connection: sa.Connection, setup: ForumSetup, typed: Mapping[str, str] | None = None
) -> int:
    """Creates the forum of this name or updates it, and gives its id.

    `typed` holds new values for the credentials that the set-up says are `stored`.
    """
    settings, typed = setup.settings, typed or {}
    stored = connection.execute(sa.select(Forum).where(Forum.name == setup.name)).first()
    if stored is None:
        new = sa.insert(Forum).values(
            name=setup.name, kind=setup.kind, settings=settings, credentials=typed, bot=setup.bot
        )
        return connection.execute(new.returning(Forum.id)).scalar_one()
    if stored.kind != setup.kind:
        message = f"{setup.name} is already a {stored.kind} forum. Give this one another name."
        raise InvalidError([Problem(("forum", "kind"), message)])
    if typed or stored.settings != settings:
        known = {**(stored.credentials or {}), **typed}
        credentials = {name: known[name] for name in setup.stored or () if name in known}
        same_bot = "api_key" not in typed and all(
            stored.settings.get(name) == settings.get(name) for name in _IDENTITY
        )
        connection.execute(
            sa.update(Forum)
            .where(Forum.id == stored.id)
            .values(
                settings=settings,
                credentials=credentials,
                bot=stored.bot if same_bot else setup.bot,
            )
        )
    return int(stored.id)


def link_thread(
    connection: sa.Connection,
    forum_id: int,
    remote_id: str,
    game_id: int,
    scene: str,
    now: datetime,
) -> int:
    """Watches a thread from now on, and gives its row's id. Linking it again changes nothing."""
    same = (Thread.forum_id == forum_id) & (Thread.remote_id == remote_id)
    if linked := connection.execute(sa.select(Thread.id, Thread.game_id).where(same)).first():
        if linked.game_id != game_id:
            message = f"Thread {remote_id} already belongs to another game, which must unlink it."
            raise InvalidError([Problem(("threads",), message)])
        return int(linked.id)
    kind = connection.execute(sa.select(Forum.kind).where(Forum.id == forum_id)).scalar_one()
    start = now if is_readable(kind) else None
    new = sa.insert(Thread).values(
        forum_id=forum_id,
        remote_id=remote_id,
        game_id=game_id,
        scene=scene,
        linked_at=now,
        caught_up_to=start,
        read_at=start,
    )
    return connection.execute(new.returning(Thread.id)).scalar_one()
