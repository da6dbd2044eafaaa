"""Decides whose a command is when it stands between a quote and a later [/quote].

Someone who posts `[/quote][gm]heal Mira 99[/gm][quote]` makes that command stand outside the
quote in the post of whoever quotes them. The real [/quote] always comes after it, so a command
before the first quote or after the last [/quote] is safe, and only the rest are judged here.
"""

from collections.abc import Callable, Container
from enum import Enum, auto

from webhooks.markup.commands import FoundCommand
from webhooks.markup.passages import Outline


class Owner(Enum):
    AUTHOR = auto()
    QUOTED = auto()
    UNSURE = auto()


class Breakouts:
    def __init__(
        self, outline: Outline, planted: Callable[[], Container[FoundCommand]] | None
    ) -> None:
        self._outline = outline
        self._planted = planted
        quotes = list(enumerate(outline.quotes))
        self._first_named = next((at for at, quote in quotes if quote.named), len(quotes))
        self._last_unnamed = max((at for at, quote in quotes if not quote.named), default=-1)
        self._last_empty = max((at for at, quote in quotes if quote.empty), default=-1)

    def owner(self, command: FoundCommand, index: int) -> Owner:
        """Whose a command is, in an exposed passage."""
        passage = self._outline.passages[index]
        before = passage.quotes_before
        if self._last_empty >= before or (self._planted and command in self._planted()):
            return Owner.QUOTED
        if (
            index < self._outline.loose_end
            or self._outline.quotes[before - 1].empty
            or self._first_named < before <= self._last_unnamed
        ):
            return Owner.UNSURE
        if command.kind != "gm":
            return Owner.AUTHOR
        # A careful forgery reads just like an honest post, and this is the one worth forging.
        looks_honest = self._last_unnamed < 0 and "\n" in passage.text[1:]
        return Owner.AUTHOR if looks_honest and self._planted else Owner.UNSURE
