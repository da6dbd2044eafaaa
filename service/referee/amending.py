"""What approving an edit or a deletion would undo, and what it would rule on instead."""

from dataclasses import dataclass, replace

from rules import RefusalError
from rules.rulings import Ruling, State, Verdict
from service.referee.commands import Noted, as_command, echo, identity, keys_of
from service.referee.parts import Part
from service.referee.replies import refusal
from service.referee.shares import has_share, is_built_on
from service.referee.sitting import Sitting
from service.referee.undoing import names, summary
from service.referee.wording import Later
from service.store.models.games import EntryRow, ItemRow, PostRow


@dataclass(frozen=True, slots=True)
class Amendment:
    entries: list[EntryRow]
    """The rulings to undo."""
    part: Part
    """The commands to rule on."""
    commands: list[Noted]
    """All of the post's commands afterwards."""

    @property
    def entangled(self) -> list[EntryRow]:
        """The rulings that brought this post's turn, and went on to build on it."""
        post = self.part.post.key
        return [each for each in self.entries if has_share(each, post) and is_built_on(each, post)]

    def check(self, number: int, later: Later) -> None:
        if confusion := self.part.confusion():
            lines = ("".join(span.text for span in line) for line in confusion.lines)
            raise RefusalError("\n".join(["The post is unclear as it now stands.", *lines]))
        if (shared := self.entangled) and later == "ask":
            raise RefusalError(
                f"The post's turn came in {names(shared)}, and later turns there depend on it:\n"
                + "\n".join(map(summary, shared))
                + f'\nAnswer "approve {number} with later" to undo all of that too,'
                f' or "approve {number} only" to let the rest stand.'
            )

    def apply(self) -> Ruling:
        """To be called once the entries are undone."""
        part, post = self.part, self.part.post
        post.commands, post.proposed = self.commands, None
        part.sitting.rows.save(post)
        ruling = part.ruling(late=True) if part.commands else Ruling()
        decisions = [as_command(noted) for noted in part.commands if part.decides(noted)]
        if not decisions:
            return ruling
        return replace(
            ruling,
            verdicts=[
                *ruling.verdicts,
                *(Verdict(post.key, command.slot, State.REFUSED) for command in decisions),
            ],
            lines=[*ruling.lines, *refusal(echo(decisions), "A decision needs a new post.")],
        )


def amendment_of(sitting: Sitting, item: ItemRow) -> Amendment:
    post = sitting.rows.one(PostRow, item.post)
    ruled: list[Noted] = post.commands
    proposed: list[Noted] = post.proposed or []
    # A budget is shared by all that one ruling covers, so those commands are redone together.
    kept = _common_start(ruled, proposed)
    while kept and _entries(ruled[kept - 1 : kept]) & _entries(ruled[kept:]):
        kept -= 1
    redone = ruled[kept:] or ruled[-1:]
    streak = redone[0]["streak"] if redone else str(post.streak)
    whole = Part(sitting, post, proposed, streak, item.changed_at, item.detail["words"])
    # A decision is about other posts, and stands whatever becomes of this one.
    decided = {identity(n): n for n in ruled[kept:] if whole.decides(n)}
    rest = [decided.get(identity(noted), noted) for noted in proposed[kept:]]
    positions = _entries([noted for noted in ruled[kept:] if not whole.decides(noted)])
    entries = [sitting.rows.one(EntryRow, position) for position in sorted(positions)]
    return Amendment(
        [entry for entry in entries if entry.undone_by is None],
        whole.only([noted for noted in rest if identity(noted) not in decided]),
        [*ruled[:kept], *rest],
    )


def _common_start(ruled: list[Noted], proposed: list[Noted]) -> int:
    pairs = enumerate(zip(keys_of(ruled), keys_of(proposed), strict=False))
    return next((n for n, (old, new) in pairs if old != new), min(len(ruled), len(proposed)))


def _entries(commands: list[Noted]) -> set[int]:
    return {position for noted in commands for position in noted["entries"]}
