"""Signing in and out."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, insert, select, update

from service.accounts.tokens import digest_of, new_token
from service.accounts.users import USERS, User, hash_password, password_matches, user_named
from service.store.database import Database, upsert
from service.store.models.accounts import AttemptRow, SessionRow, UserRow

SESSION_LIFE = timedelta(days=30)
ATTEMPT_WINDOW = timedelta(minutes=15)


class TooManyAttemptsError(Exception):
    pass


def authenticate(
    database: Database, name: str, password: str, limits: Mapping[str, int], now: datetime
) -> User | None:
    """`limits` gives the failures that each source of this attempt may have in one window.

    An attempt counts as failed until it has succeeded, so guesses made at once gain nothing.
    """
    sources = {digest_of(source): most for source, most in sorted(limits.items())}
    with database.write() as connection:
        connection.execute(delete(AttemptRow).where(AttemptRow.since <= now - ATTEMPT_WINDOW))
        if any(_count_failure(connection, source, now) > most for source, most in sources.items()):
            raise TooManyAttemptsError
        user = user_named(connection, name)
        stored = select(UserRow.password_hash).where(UserRow.id == (user and user.id))
        password_hash = connection.scalar(stored)
    if password_hash is None:
        hash_password(password)  # An unknown name must take as long as a wrong password.
        return None
    if not password_matches(password_hash, password):
        return None
    with database.write() as connection:
        for source in sources:
            counted = update(AttemptRow).where(AttemptRow.source == source)
            connection.execute(counted.values(failures=AttemptRow.failures - 1))
    return user


def _count_failure(connection: Connection, source: str, now: datetime) -> int:
    first = upsert(connection, AttemptRow).values(source=source, since=now, failures=1)
    another = first.on_conflict_do_update(
        index_elements=["source"], set_={"failures": AttemptRow.failures + 1}
    )
    return connection.execute(another.returning(AttemptRow.failures)).scalar_one()


def open_session(connection: Connection, user_id: int, now: datetime) -> str:
    token = new_token()
    connection.execute(delete(SessionRow).where(SessionRow.expires_at <= now))
    connection.execute(
        insert(SessionRow).values(
            digest=digest_of(token), user_id=user_id, expires_at=now + SESSION_LIFE
        )
    )
    return token


def user_of_session(connection: Connection, token: str, now: datetime) -> User | None:
    live = (SessionRow.digest == digest_of(token)) & (SessionRow.expires_at > now)
    row = connection.execute(USERS.join(SessionRow).where(live)).first()
    return User(*row) if row else None


def close_session(connection: Connection, token: str) -> None:
    connection.execute(delete(SessionRow).where(SessionRow.digest == digest_of(token)))
