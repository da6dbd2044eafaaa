"""The form that connects a forum, made from what its kind needs."""

import secrets
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.files import InvalidError, Problem, validate
from service.forums import CREDENTIALS, DESK, ForumSetup
from webhooks.connector import Receiver
from webhooks.kinds import connector_class

_ADDRESSES = ("url", "reply_url")
_NAMES = {
    "bbcode": "Plain BBCode",
    "generic": "Custom webhook",
    "mybb": "MyBB",
    "nodebb": "NodeBB",
    "phpbb": "phpBB",
    "proboards": "ProBoards",
    "roleplayerguild": "Roleplayer Guild",
    "gaia": "Gaia Online",
    "smf": "SMF",
    "vbulletin": "vBulletin",
    "xenforo": "XenForo",
}


def software_name(kind_or_dialect: str) -> str:
    return _NAMES.get(kind_or_dialect, kind_or_dialect.capitalize())


def new_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(24)).decode()}"


@dataclass(slots=True)
class ForumForm:
    kind: str
    values: dict[str, Any] = field(default_factory=dict)
    """As a game file's `forum` holds them."""
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def needs(self) -> tuple[str, ...]:
        return () if self.kind == DESK else connector_class(self.kind).needs

    @property
    def plain(self) -> list[str]:
        """The keys that are no secret. A dialect with overrides is left to the game file."""
        has_dialect = self.kind in (DESK, "generic")
        dialect = (
            ["dialect"] if has_dialect and not isinstance(self.values.get("dialect"), dict) else []
        )
        bot = ["bot"] if self.kind == "generic" else []
        return [*(need for need in self.needs if need not in CREDENTIALS), *bot, *dialect]

    @property
    def credentials(self) -> list[str]:
        needed = [need for need in self.needs if need in CREDENTIALS]
        sends = self.kind != DESK and issubclass(connector_class(self.kind), Receiver)
        return list(dict.fromkeys([*needed, *(["secret"] if sends else [])]))

    def read(self, name: str, form: Mapping[str, str]) -> tuple[ForumSetup, dict[str, str]]:
        """The set-up, and the credentials that were typed. Raises InvalidError."""
        before = self.values
        keys = (*self.plain, *(f"{each}_env" for each in self.credentials))
        self.values = {**before, **{key: form.get(key, "").strip() or None for key in keys}}
        typed = {each: form.get(each, "") for each in self.credentials}
        # A password may end in a space, but a pasted key never means to.
        typed = {each: text if each == "password" else text.strip() for each, text in typed.items()}
        typed = {each: text for each, text in typed.items() if text}
        # What is stored is never sent to an address other than the one it was typed for.
        moved = any(before.get(key) != self.values.get(key) for key in _ADDRESSES)
        kept = [] if moved else before.get("stored", [])
        kept = [each for each in kept if not self.values.get(f"{each}_env")]
        self.values |= {f"{each}_env": None for each in typed}
        stored = [each for each in self.credentials if each in (*kept, *typed)]
        self._require(stored, lost=before.get("stored", []) if moved else [])
        written = {**self.values, "name": name, "kind": self.kind, "stored": stored or None}
        return validate(ForumSetup, written), typed

    def _require(self, stored: list[str], lost: list[str]) -> None:
        problems = [
            Problem(
                (need,),
                "The address has changed, so type this again."
                if need in lost
                else "This is needed.",
            )
            for need in dict.fromkeys((*self.needs, *lost))
            if not (need in stored or self.values.get(need) or self.values.get(f"{need}_env"))
        ]
        if problems:
            raise InvalidError(problems)
