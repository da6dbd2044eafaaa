"""Putting commands before the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from rules import fold, rule, understand
from rules.rulings import Post, Ruling, State, Verdict
from service.referee.commands import Noted, as_command, echo
from service.referee.ledger import Occasion, enter
from service.referee.replies import Reply, refusal
from service.referee.sitting import Sitting
from service.referee.wording import is_decision
from service.store.models.games import PostRow

_OUT_OF_CHARACTER_VERBS = ("status", "help")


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

    def is_out_of_place(self, noted: Noted) -> bool:
        return (
            noted["kind"] == "action"
            and self.sitting.is_ooc(self.post.scene)
            and fold(noted["text"]).partition(" ")[0] not in _OUT_OF_CHARACTER_VERBS
        )

    def for_rules(self) -> Post:
        post, sitting = self.post, self.sitting
        commands = tuple(
            as_command(noted)
            for noted in self.commands
            if not self.decides(noted) and not self.is_out_of_place(noted)
        )
        words = 0 if sitting.is_ooc(post.scene) else self.words
        return Post(post.key, post.author, sitting.is_gm(post.author), commands, self.streak, words)

    def confusion(self) -> Ruling | None:
        """The ruling that the part is unclear, if it is."""
        return understand(self.sitting.table(self.post.scene, self.at), self.for_rules())

    def occasion(self) -> Occasion:
        post = self.post
        commands = [[n["slot"], n["kind"], n["text"], n["argument"]] for n in self.commands]
        return Occasion("post", post.scene, self.at, post.key, post.author, {"commands": commands})

    def ruling(self, *, late: bool = False) -> Ruling:
        """The rules' word on it, with the refusal of any action in an out-of-character thread."""
        post = self.for_rules()
        ruling = Ruling()
        if post.commands or not self.sitting.is_ooc(self.post.scene):
            ruling = rule(self.sitting.table(self.post.scene, self.at), post, late=late)
        misplaced = [as_command(noted) for noted in self.commands if self.is_out_of_place(noted)]
        if not misplaced:
            return ruling
        reason = "This thread is out of character. Post actions where the character is playing."
        return replace(
            ruling,
            verdicts=[
                *ruling.verdicts,
                *(Verdict(post.id, command.slot, State.REFUSED) for command in misplaced),
            ],
            lines=[*ruling.lines, *refusal(echo(misplaced), reason)],
        )

    def rule(self, reply: Reply) -> None:
        enter(self.sitting, self.ruling(), self.occasion(), reply)
