"""Characters: finding, entering and removing them."""

from rules import (
    Member,
    RefusalError,
    SheetEdit,
    Table,
    character_blanks,
    enter_sheets,
    fold,
    home_of,
    remove_character,
    written_sheet,
)
from rules.files import InvalidError, Problem
from service.referee.overrides import Override
from service.referee.sitting import MAIN_SCENE, Sitting
from service.table.cells import Cells, cells_of, edits, values_of
from service.table.players import Accounts


def main_table(sitting: Sitting) -> Table:
    return sitting.table(MAIN_SCENE, sitting.now)


def find_members(sitting: Sitting, query: str, scene: str | None = None) -> list[Member]:
    """Those whose names hold the query, in the order of their names."""
    wanted = fold(query)
    named = sorted(sitting.cast().by_name(scene).items())
    return [member for name, member in named if wanted in name]


def sheet_cells(sitting: Sitting, entity: str | None, accounts: Accounts) -> Cells:
    written = written_sheet(main_table(sitting), entity) if entity else {}
    cells = cells_of(character_blanks(sitting.setup.rules), written)
    return cells | {"player": accounts.as_typed(cells["player"])}


def with_account(cells: Cells, accounts: Accounts) -> Cells:
    """A player's name becomes their account. Raises InvalidError."""
    if not (typed := " ".join(cells.get("player", "").split())):
        return cells
    try:
        return cells | {"player": accounts.meant(typed)}
    except ValueError as error:
        raise InvalidError([Problem(("player",), str(error))]) from error


def save_sheet(
    override: Override, entity: str | None, scene: str, shown: Cells, typed: Cells
) -> None:
    """A new character joins the scene. Raises InvalidError, with a blank's name for a path."""
    sitting = override.sitting
    if entity and entity not in sitting.cast().members:
        raise RefusalError("That character is no longer in the game.")
    accounts = Accounts(sitting)
    wanted = with_account(edits(shown, typed, sheet_cells(sitting, entity, accounts)), accounts)
    values = values_of(character_blanks(sitting.setup.rules), wanted)
    scene = home_of(main_table(sitting), entity) if entity else scene
    try:
        ruling = enter_sheets(sitting.table(scene, sitting.now), [SheetEdit(entity, values)])
    except InvalidError as error:
        raise InvalidError(Problem(p.path[1:], p.message) for p in error.problems) from error
    override.change_sheets(scene, ruling)


def remove_sheet(override: Override, entity: str) -> None:
    table = main_table(override.sitting)
    scene = home_of(table, entity)
    override.change_sheets(scene, remove_character(table.at(scene), entity))
