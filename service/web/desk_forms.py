"""The form in which a GM types or pastes a post."""

import re
import secrets
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from flask_wtf import FlaskForm
from wtforms import DateTimeLocalField, HiddenField, SelectField, StringField, TextAreaField
from wtforms.validators import Length, Optional, StopValidation, ValidationError

from service.desk.pasting import PROSE, Paste
from service.desk.reviewing import commands_in
from service.desk.thread import people
from service.referee.hearing import MOST_COMMANDS
from service.referee.pasted import digest_of
from service.referee.posts import LONGEST_POST
from service.referee.sitting import Sitting
from service.store.models.games import PostRow
from service.table.players import Accounts
from service.web.forms import one_line

_OLDEST = timedelta(days=3660)


def _tidy(text: str | None) -> str:
    return (text or "").replace("\r\n", "\n").strip()


class PasteForm(FlaskForm):  # type: ignore[misc]
    post = HiddenField()
    author = SelectField("Author", validate_choice=False, filters=[_tidy])
    newcomer = StringField("Or someone new", [Length(max=100)], filters=[_tidy])
    time = DateTimeLocalField("Time", [Optional()])
    link = StringField("Link", [Length(max=2000)], filters=[_tidy])
    text = TextAreaField("Post", [Length(max=LONGEST_POST)], filters=[_tidy])

    def __init__(
        self, sitting: Sitting, thread: str, edited: PostRow | None = None, **data: Any
    ) -> None:
        super().__init__(post=secrets.token_hex(8), **data)
        self.sitting, self.thread, self.edited = sitting, thread, edited
        self.is_prose = False
        self._accounts = Accounts(sitting)
        self.people = people(sitting, self._accounts)
        unchosen = [("", "Choose…")] if sitting.is_pasted else []
        self.author.choices = [*unchosen, *self.people.items()]
        self.zone = sitting.setup.settings.zone
        self.time.description = f"In {self.zone.key}. Leave it empty for just now."

    def validate_author(self, field: SelectField) -> None:
        if not (self.edited or self.newcomer.data or field.data in self.people):
            raise ValidationError("Say who wrote the post.")

    def validate_newcomer(self, field: StringField) -> None:
        try:
            self._account()
        except ValueError as error:
            raise ValidationError(str(error)) from error

    def validate_text(self, field: TextAreaField) -> None:
        if not (field.data or self.is_prose):
            raise ValidationError("The post is empty.")
        if self.sitting.is_pasted and not (self.text.errors or self.newcomer.errors):
            count = len(commands_in(self.sitting, self._account(), field.data or "").commands)
            if count > MOST_COMMANDS:
                raise ValidationError(
                    f"It has {count:,} commands, and the limit is {MOST_COMMANDS}."
                )

    def validate_link(self, field: StringField) -> None:
        if field.data and not re.fullmatch(r"(?i)https?://\w\S*", field.data):
            raise ValidationError("Give the post's whole address, starting with https://.")

    def validate_time(self, field: DateTimeLocalField) -> None:
        if field.data is None:
            raise StopValidation("Write it like 2026-03-14 19:02.")
        now = self.sitting.now.astimezone(self.zone)
        local = field.data.replace(tzinfo=self.zone)
        if local > now:
            raise ValidationError(f"That is still to come: in {self.zone.key} it is {now:%H:%M}.")
        if local < now - _OLDEST:
            raise ValidationError("That is over ten years ago. Check the year.")
        if local.astimezone(UTC).astimezone(self.zone) != local:
            raise ValidationError(f"The clocks skipped that time in {self.zone.key}.")

    def paste(self) -> Paste:
        """For a form that is valid."""
        # The same form sent again with other words, after the Back button, is another post.
        sent = (self.post.data, self._account(), self.time.data, self.text.data)
        paste = Paste(
            post=digest_of(repr(sent))[:16],
            thread=self.thread,
            author=self._account(),
            text=self.text.data or PROSE,
            at=self._moment(),
            link=self.link.data or None,
        )
        if post := self.edited:
            return replace(paste, post=post.remote_id, author=post.author, is_edit=True)
        return paste

    def _account(self) -> str:
        """A known member typed as someone new is still that member. Raises ValueError."""
        typed = one_line(self.newcomer.data)
        return self._accounts.meant(typed) if typed else str(self.author.data)

    def _moment(self) -> datetime:
        now = self.sitting.now
        at = self.time.data.replace(tzinfo=self.zone).astimezone(UTC) if self.time.data else now
        # The field has no seconds, so this minute means now.
        return now if now - at < timedelta(minutes=1) else at
