"""The players' links: the address that they start with, and the key that makes them unguessable."""

import hmac
import re
from base64 import b32encode
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import Connection, delete, insert, select

from service.store.models.desk import AddressRow

PATH = "/r"
VARIABLE = "PUBLIC_URL"
PUBLIC_ADDRESS = select(AddressRow.url).limit(1)

_KEY = re.compile(r"([1-9][0-9]{0,14})-([1-9][0-9]{0,14})-[a-z2-7]{24}")
_ADDRESS = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", re.I | re.A)


class Claim(NamedTuple):
    """What a key says it opens. Only `is_genuine` says whether it does."""

    game_id: int
    ruling: int


def key_for(secret: bytes, game_id: int, ruling: int) -> str:
    named = f"{game_id}-{ruling}"
    signature = hmac.digest(secret, f"receipt {named}".encode(), "sha256")
    return f"{named}-{b32encode(signature[:15]).decode().lower()}"


def claim_of(key: str) -> Claim | None:
    parts = _KEY.fullmatch(key)
    return Claim(int(parts[1]), int(parts[2])) if parts else None


def is_genuine(key: str, claim: Claim, secret: bytes) -> bool:
    return hmac.compare_digest(key, key_for(secret, *claim))


def clean_address(typed: str) -> str:
    """Raises ValueError unless it is a site's address and no more."""
    address = typed.strip().rstrip("/")
    if not _ADDRESS.fullmatch(address):
        raise ValueError(
            "Give the address at which players reach this site, with nothing after the host name"
            " or port, such as https://referee.example.org."
        )
    return urlsplit(address).geturl()


def set_public_address(connection: Connection, address: str | None) -> None:
    """With none, replies carry no links."""
    connection.execute(delete(AddressRow))
    if address:
        connection.execute(insert(AddressRow).values(id=1, url=address))
