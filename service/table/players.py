"""A game's forum accounts, by the names that a GM knows them by."""

from collections import defaultdict

from sqlalchemy import select

from rules import fold
from rules.files import suggest
from service.forums import DESK, is_readable
from service.referee.sitting import Sitting
from service.store.models.games import AuthorRow


class Accounts:
    """The players, then the GMs, then whoever else has posted."""

    def __init__(self, sitting: Sitting) -> None:
        seen = select(AuthorRow.account, AuthorRow.name).filter_by(game_id=sitting.game.id)
        posted = {author.account: author.name for author in sitting.connection.execute(seen)}
        members = sitting.cast().members.values()
        players = sorted({member.player for member in members if member.player}, key=fold)
        self._kind = sitting.forum_kind
        self.names: dict[str, str] = {
            account: posted.get(account) or account
            for account in (*players, *sitting.setup.gms, *posted)
        }
        self._called: dict[str, set[str]] = defaultdict(set)
        for account, name in self.names.items():
            self._called[fold(name)].add(account)
            self._called[fold(account)].add(account)

    def meant(self, typed: str) -> str:
        """The account with this id or name, or else a new one. Raises ValueError."""
        if typed in self.names:
            return typed
        match sorted(self._called.get(fold(typed), ())):
            case [account]:
                return account
            case [_, *_] as several:
                raise ValueError(f"Several accounts are called {typed}: {', '.join(several)}.")
        if is_readable(self._kind) and not typed.isdecimal():
            hint = suggest(typed, self.names.values()) or " Ask them to post anything there first."
            raise ValueError(f"Nobody called {typed} has posted in this game's threads.{hint}")
        return typed

    def as_typed(self, account: str) -> str:
        """Its name, unless that could mean another account."""
        name = self.names.get(account, account)
        return name if self._called.get(fold(name)) == {account} else account

    def in_words(self, account: str) -> str:
        """At the desk an account is a name. Elsewhere it has none until it posts."""
        name = self.names.get(account, account)
        return name if name != account or self._kind == DESK else f"account {account}"
