"""Putting commands before the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from rules import rule, understand
from rules.rulings import Post, Ruling
from service.referee.commands import Noted, as_command
from service.referee.ledger import Occasion, enter
from service.referee.replies import Reply
from service.referee.sitting import Sitting
from service.referee.wording import is_decision
from service.store.models.games import PostRow


@dataclass(frozen=True, slots=True)
class Part:
    """What appeared at one time: a whole post, or what an edit put into it."""

    sitting: Sitting
    post: PostRow
    commands: Sequence[Noted]
    streak: str
    at: datetime
    words: int = 0
    problems: Sequence[str] = ()

    def only(self, commands: Sequence[Noted]) -> Self:
        return replace(self, commands=commands)

    def decides(self, noted: Noted) -> bool:
        """Whether the command is the referee's own business, and not the rules'."""
        return (
            noted["kind"] == "gm"
            and self.sitting.is_gm(self.post.author)
            and is_decision(noted["text"])
        )

    def for_rules(self) -> Post:
        post, sitting = self.post, self.sitting
        in_character = not sitting.is_ooc(post.scene)
        return Post(
            post.key,
            post.author,
            sitting.is_gm(post.author),
            tuple(as_command(noted) for noted in self.commands if not self.decides(noted)),
            self.streak,
            self.words if in_character else 0,
            in_character,
        )

    def confusion(self) -> Ruling | None:
        """The ruling that the part is unclear, if it is."""
        return understand(self.sitting.table(self.post.scene, self.at), self.for_rules())

    def occasion(self) -> Occasion:
        post = self.post
        commands = [[n["slot"], n["kind"], n["text"], n["argument"]] for n in self.commands]
        return Occasion("post", post.scene, self.at, post.key, post.author, {"commands": commands})

    def ruling(self, *, late: bool = False) -> Ruling:
        return rule(self.sitting.table(self.post.scene, self.at), self.for_rules(), late=late)

    def rule(self, reply: Reply) -> None:
        enter(self.sitting, self.ruling(), self.occasion(), reply)
