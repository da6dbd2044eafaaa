"""What a GM wrote in the console, as they wrote it."""

from sqlalchemy.orm import Mapped

from service.store.models.games import OfGame


class RulesetTextRow(OfGame):
    __tablename__ = "ruleset_texts"

    source: Mapped[str]  # As `GameRow.ruleset_source` was when this was the game's ruleset.
    text: Mapped[str]
