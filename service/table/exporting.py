"""Characters and catalog entries as a spreadsheet that imports again."""

from collections.abc import Iterable, Sequence

from rules import character_blanks, written_sheet
from service.referee.sitting import Sitting
from service.referee.tables import whole_table
from service.table.catalog import Catalog
from service.table.cells import Cells, as_text
from service.table.sheets import find_members
from service.table.spreadsheets import write_spreadsheet


def export_characters(sitting: Sitting) -> bytes:
    blanks = {blank.name: blank for blank in character_blanks(sitting.setup.rules)}
    table = whole_table(sitting)
    sheets = (written_sheet(table, member.id) for member in find_members(sitting, ""))
    rows = [{n: as_text(blanks[n], value) for n, value in sheet.items()} for sheet in sheets]
    # A column for each usual value makes the file of an empty game a template.
    usual = {n for n, blank in blanks.items() if blank.group in ("main", "stats", "pools", "gear")}
    return _spreadsheet(blanks, usual, rows)


def export_catalog(sitting: Sitting) -> bytes:
    """The ruleset's own entries too, which show how a row is filled in."""
    catalog = Catalog(sitting)
    entries = filter(None, map(catalog.get, catalog.names()))
    rows = [{"kind": entry.kind, **catalog.cells(entry)} for entry in entries]
    names = (blank.name for blanks in catalog.blanks.values() for blank in blanks)
    return _spreadsheet(dict.fromkeys(("name", "kind", *names)), {"name", "kind"}, rows)


def _spreadsheet(columns: Iterable[str], always: set[str], rows: Sequence[Cells]) -> bytes:
    filled = always | {name for row in rows for name, text in row.items() if text}
    headings = [name for name in columns if name in filled]
    return write_spreadsheet([headings, *([row.get(n, "") for n in headings] for row in rows)])
