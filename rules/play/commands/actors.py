"""Who an action is by."""

from rules.names import fitting, fold, listed
from rules.play import keys
from rules.play.commands.references import Finder, Miss, sheets_in
from rules.play.errors import RefusalError, UnclearError
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Post


def all_characters(table: Table, account: str) -> list[Sheet]:
    return table.sheets(member.id for member in table.state.cast.of_player(account))


def own_characters(table: Table, account: str) -> list[Sheet]:
    """The ones that an account's unnamed actions and its prose belong to, in this scene."""
    here = [each.id for each in table.state.cast.of_player(account) if table.scene in each.scenes]
    if (default := table.state.get(table.scene, keys.DEFAULT + account)) in here:
        return [table.sheet(default)]
    sheets = [sheet for sheet in table.sheets(here) if not sheet.get(keys.SUMMONER)]
    # One in the fight comes first, and one who has since gone to another thread last.
    stayed = [sheet for sheet in sheets if sheet.get(keys.LAST_SCENE, table.scene) == table.scene]
    return [sheet for sheet in sheets if sheet.fighting] or stayed or sheets


def usual_characters(table: Table, account: str) -> list[Sheet]:
    """In a thread where the account has none yet, any of its own may be meant."""
    return own_characters(table, account) or [
        sheet for sheet in all_characters(table, account) if not sheet.get(keys.SUMMONER)
    ]


def actors(table: Table, post: Post, named: str | None) -> list[Sheet]:
    """One character, or a group that acts in one line."""
    if not named or not fold(named):
        return [_unnamed(table, post)]
    mine = {fold(each.name): each for each in table.state.cast.of_player(post.author)}
    fits = [] if post.by_gm or table.state.cast.named(named) else fitting(fold(named), mine.items())
    if len(fits) == 1:
        return [table.sheet(fits[0].id)]
    found = Finder(table, None).characters(named, anywhere=True)
    if isinstance(found, Miss):
        raise UnclearError(found.explain())
    sheets = sheets_in(found.value)
    for sheet in sheets:
        if sheet.is_draft:
            raise RefusalError(f"{sheet.name}'s sheet is still waiting for the GM.")
        if not post.by_gm and sheet.player != post.author:
            raise RefusalError(f"{sheet.name} is not your character.")
    if not sheets:
        raise UnclearError(f"Nobody here is called {named}.")
    return [sheet for sheet in sheets if sheet.fighting] or sheets


def _unnamed(table: Table, post: Post) -> Sheet:
    sheets = usual_characters(table, post.author)
    if len(sheets) == 1:
        return sheets[0]
    how = "Put the name in the action tag, after an equals sign"
    if sheets:
        names = listed((sheet.name for sheet in sheets), "or")
        raise UnclearError(f"Say who acts: {names}. {how}, or choose one with: play NAME.")
    if post.by_gm:
        raise UnclearError(f"Say who acts. {how}. A GM command goes in the gm tag.")
    raise RefusalError(
        "You have no character in this game. Post a sheet to join, and wait for the GM's approval."
    )
