"""A command that is no action, once it is understood."""

from dataclasses import dataclass
from functools import cached_property

from rules.formulas import Run, Value, show
from rules.play.commands.matching import Match
from rules.play.commands.references import sheets_in
from rules.play.errors import RefusalError
from rules.play.report import Block
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Command, Post, Span


@dataclass(frozen=True)
class Request:
    table: Table
    post: Post
    command: Command
    match: Match
    block: Block

    @cached_property
    def run(self) -> Run:
        return self.table.run("post", self.post.id, self.command.slot)

    def value(self, slot: str) -> Value:
        return self.match.values.get(slot)

    def text(self, slot: str = "text") -> str:
        return "" if (value := self.value(slot)) is None else show(value)

    def named(self, slot: str = "names", *, drafts: bool = False) -> list[Sheet]:
        """Empty only where the command names nobody."""
        sheets = sheets_in(self.value(slot))
        if not sheets and slot in self.match.values:
            raise RefusalError("Nobody here fits that.")
        for sheet in sheets:
            if sheet.is_draft and not drafts:
                raise RefusalError(f"{sheet.name}'s sheet has not been approved yet.")
        return sheets

    def subjects(self, slot: str = "names", *, drafts: bool = False) -> list[Sheet]:
        """Those named, to be changed. In a sparring thread that must be their copies."""
        sheets = self.named(slot, drafts=drafts)
        for sheet in sheets:
            if self.table.sparring and not sheet.is_draft:
                self.table.enter(sheet)
        return sheets

    def say(self, text: str) -> None:
        self.block.details.append(Span(text))
