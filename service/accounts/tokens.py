"""Secrets that the service makes for itself."""

import secrets
from hashlib import sha256

from sqlalchemy import select

from service.store.database import Database, upsert
from service.store.models.accounts import SigningKey


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest_of(token: str) -> str:
    """What is stored in a token's place, so that a backup signs nobody in."""
    return sha256(token.encode()).hexdigest()


def signing_key(database: Database) -> str:
    """The same in every process."""
    with database.read() as connection:
        if key := connection.scalar(select(SigningKey.key)):
            return str(key)
    with database.write() as connection:
        first = upsert(connection, SigningKey).values(id=1, key=new_token())
        connection.execute(first.on_conflict_do_nothing())
        return connection.execute(select(SigningKey.key)).scalar_one()
