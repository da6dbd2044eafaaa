"""Handing back a form that came with an expired sign-in or token, so that nothing typed is lost.

It travels in the pages' hidden fields. Nothing is stored, and nothing is applied until the user
sends it again, with a live session and token.
"""

from dataclasses import dataclass
from typing import Self
from urllib.parse import quote

from flask import render_template, request

from service.forums import CREDENTIALS

_SECRETS = {
    **{name: label[0].upper() + label[1:] for name, label in CREDENTIALS.items()},
    "current": "Present password",
}
_CARRIED = "kept."
_WITHHELD = "*"


@dataclass(frozen=True, slots=True)
class KeptForm:
    fields: list[tuple[str, str]]
    files: list[str]
    """The fields in which a file was chosen, which no page can fill in."""

    @classmethod
    def just_sent(cls) -> Self | None:
        """Never another site's form, which would then be one click from being applied."""
        if request.method != "POST" or not _is_from_own_page():
            return None
        fields = [
            (name, _WITHHELD if name in _SECRETS and value else value)
            for name, value in form_without_token()
        ]
        return cls(fields, [name for name, file in request.files.items() if file]).or_none()

    @classmethod
    def carried(cls) -> Self | None:
        """The one that came through the sign-in page."""
        sent = request.form.items(multi=True)
        fields = [(name.removeprefix(_CARRIED), v) for name, v in sent if name.startswith(_CARRIED)]
        return cls(fields, request.form.getlist("kept_file")).or_none()

    def or_none(self) -> Self | None:
        return self if self.fields or self.files else None

    def to_carry(self) -> list[tuple[str, str]]:
        files = [("kept_file", name) for name in self.files]
        return [(_CARRIED + name, value) for name, value in self.fields] + files

    def page(self, address: str) -> str:
        """Offers to send it to the address. A secret is never put in a page, so is asked for."""
        asked = {name: _SECRETS[name] for name, value in self.fields if name in _SECRETS and value}
        fields = [(name, value) for name, value in self.fields if name not in asked]
        return render_template(
            "accounts/resend.html", address=address, fields=fields, asked=asked, files=self.files
        )


def form_without_token() -> list[tuple[str, str]]:
    return [(name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"]


def own_address() -> str:
    """The request's path and query, encoded as a link to it is."""
    return f"{quote(request.path)}?{request.query_string.decode('latin-1')}".removesuffix("?")


def _is_from_own_page() -> bool:
    # Browsers send the first header only over HTTPS and to localhost.
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    return request.origin in (f"http://{request.host}", f"https://{request.host}")
