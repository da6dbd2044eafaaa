"""Users and their passwords."""

import unicodedata
from dataclasses import dataclass

from sqlalchemy import Connection, delete, exists, select, update
from werkzeug.security import check_password_hash, generate_password_hash

from rules import fold
from service.store.database import upsert
from service.store.models.accounts import SessionRow, UserRow

_LONGEST_NAME = 40
_SHORTEST_PASSWORD = 10

USERS = select(UserRow.id, UserRow.name, UserRow.operator)


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str
    """For signing in, and for the ledger."""
    operator: bool


class NameTakenError(ValueError):
    pass


def fault_in_name(name: str) -> str | None:
    if len(name) > _LONGEST_NAME:
        return f"A name can have {_LONGEST_NAME} characters at most."
    return None if any(map(str.isalnum, name)) else "Choose a name, with a letter or a digit in it."


def fault_in_password(password: str) -> str | None:
    if len(password) < _SHORTEST_PASSWORD:
        return f"That is too short. Use {_SHORTEST_PASSWORD} characters or more."
    return None


def hash_password(password: str) -> str:
    """Slow on purpose, so call it outside any transaction."""
    return generate_password_hash(_as_typed_anywhere(password), "scrypt")


def password_matches(password_hash: str, password: str) -> bool:
    return check_password_hash(password_hash, _as_typed_anywhere(password))


def _as_typed_anywhere(password: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", password)


def create_user(connection: Connection, name: str, password_hash: str, *, operator: bool) -> User:
    new = upsert(connection, UserRow).values(
        name=name, key=fold(name), password_hash=password_hash, operator=operator
    )
    user_id = connection.scalar(new.on_conflict_do_nothing().returning(UserRow.id))
    if user_id is None:
        raise NameTakenError(f"Somebody here is already called {name}. Choose another name.")
    return User(user_id, name, operator)


def all_users(connection: Connection) -> list[User]:
    listed = USERS.order_by(UserRow.operator.desc(), UserRow.key)
    return [User(*row) for row in connection.execute(listed)]


def user_by_id(connection: Connection, user_id: int) -> User | None:
    row = connection.execute(USERS.where(UserRow.id == user_id)).first()
    return User(*row) if row else None


def user_named(connection: Connection, name: str) -> User | None:
    row = connection.execute(USERS.where(UserRow.key == fold(name))).first()
    return User(*row) if row else None


def has_operator(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().where(UserRow.operator))))


def set_password(connection: Connection, user_id: int, password_hash: str) -> None:
    """Also signs the user out everywhere."""
    this_user = update(UserRow).where(UserRow.id == user_id)
    connection.execute(this_user.values(password_hash=password_hash))
    connection.execute(delete(SessionRow).where(SessionRow.user_id == user_id))


def remove_gm(connection: Connection, user_id: int) -> None:
    """Their games stay, in the operator's care."""
    connection.execute(delete(UserRow).where(UserRow.id == user_id, ~UserRow.operator))
