"""Characters and catalog entries from a spreadsheet: what it would change, and changing it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from rules import (
    Blank,
    RefusalError,
    SheetEdit,
    character_blanks,
    enter_sheets,
    find_blank,
    fold,
    member_of,
    written_sheet,
)
from rules.files import InvalidError, Problem, key, suggest
from service.referee.overrides import Override
from service.referee.sitting import Sitting
from service.referee.tables import whole_table
from service.table.catalog import Catalog, Entry
from service.table.cells import Cells, cells_of, changed, values_of
from service.table.players import Accounts
from service.table.sheets import with_account
from service.table.spreadsheets import Spreadsheet

_KIND = Blank("kind", "Kind")


@dataclass(frozen=True, slots=True)
class RowChange:
    number: int
    name: str
    is_new: bool
    cells: list[tuple[str, str, str]]
    """Each label, with the text before and after."""


@dataclass(slots=True)
class Plan:
    """What an import would do. An empty cell leaves a value as it is."""

    notes: list[str]
    changes: list[RowChange] = field(default_factory=list)
    unchanged: int = 0
    problems: list[str] = field(default_factory=list)
    apply: Callable[[Override], None] | None = None
    """None unless there is something to do, and nothing wrong."""

    @property
    def digest(self) -> str:
        return sha256(repr(self.changes).encode()).hexdigest()

    def report(self, number: int, message: str, path: Sequence[str | int] = ()) -> None:
        """A path starts with the name of the blank at fault."""
        column = f", {path[0]}" if path else ""
        self.problems.append(f"Row {number}{column}: {message}")

    def report_error(self, number: int, error: ValueError) -> None:
        for each in (
            error.problems if isinstance(error, InvalidError) else [Problem((), str(error))]
        ):
            self.report(number, each.message, each.path)

    def compare(self, number: int, blanks: Sequence[Blank], before: Cells, after: Cells) -> bool:
        """Notes a row's changes, and says whether it has any."""
        differing = changed(before, after)
        cells = [
            (blank.label, before[blank.name], differing[blank.name])
            for blank in blanks
            if blank.name in differing and (blank.name != "name" or before["name"])
        ]
        if differing:
            self.changes.append(RowChange(number, after["name"], not before["name"], cells))
        else:
            self.unchanged += 1
        return bool(differing)


def carry_out(override: Override, plan: Plan, previewed: str) -> None:
    if plan.apply is None or plan.digest != previewed:
        raise RefusalError("The game has changed since the preview. Check it again.")
    plan.apply(override)


def plan_characters(sitting: Sitting, file: Spreadsheet, scene: str) -> Plan:
    """New characters join the scene."""
    blanks, plan, cast = character_blanks(sitting.setup.rules), Plan([*file.notes]), sitting.cast()
    table, columns = whole_table(sitting, scene), _Columns(file, blanks)
    accounts = Accounts(sitting)
    edits: list[tuple[int, SheetEdit, Cells]] = []
    for number, row in _named_rows(file, blanks, plan):
        entity = member.id if (member := cast.named(row["name"])) else None
        before = cells_of(blanks, written_sheet(table, entity) if entity else {})
        try:
            values = _new_values(blanks, before, with_account(columns.cells(row), accounts))
            edits.append((number, SheetEdit(entity, values), before))
        except ValueError as error:
            plan.report_error(number, error)
    try:
        ruling = enter_sheets(table, [edit for _, edit, _ in edits])
    except InvalidError as error:
        for problem in sorted(error.problems, key=lambda problem: problem.path[0]):
            plan.report(edits[int(problem.path[0])][0], problem.message, problem.path[1:])
        return plan
    members = (member_of(*each) for each in ruling.records.items())
    newcomers = {fold(member.name): member.id for member in members if member}
    for number, edit, before in edits:
        entity = edit.entity or newcomers[fold(edit.values["name"])]
        plan.compare(number, blanks, before, cells_of(blanks, written_sheet(table, entity)))
    if plan.changes and not plan.problems:
        plan.apply = lambda override: override.change_sheets(scene, ruling)
    return plan


def plan_catalog(sitting: Sitting, file: Spreadsheet) -> Plan:
    catalog, plan = Catalog(sitting), Plan([*file.notes])
    every_blank = [_KIND, *(blank for blanks in catalog.blanks.values() for blank in blanks)]
    columns = {kind: _Columns(file, [_KIND, *blanks]) for kind, blanks in catalog.blanks.items()}
    entries: dict[int, Entry] = {}
    for number, row in _named_rows(file, every_blank, plan):
        try:
            old = _entry_meant(catalog, row)
            blanks, before = catalog.blanks[old.kind], catalog.cells(old)
            cells = columns[old.kind].cells(row, f"The kind {old.kind}")
            new = old.with_values(_new_values(blanks, before, cells))
        except ValueError as error:
            plan.report_error(number, error)
            continue
        before["kind"], after = (
            old.kind if old.name else "",
            {**catalog.cells(new), "kind": new.kind},
        )
        if plan.compare(number, [_KIND, *blanks], before, after):
            entries[number] = new
    _check_entries(catalog, entries, plan)
    if entries and not plan.problems:
        plan.apply = lambda override: catalog.change(override, [], list(entries.values()))
    return plan


def _new_values(blanks: Sequence[Blank], before: Cells, row: Cells) -> dict[str, Any]:
    """A name that the game already has keeps its spelling."""
    return values_of(blanks, changed(before, row | {"name": before["name"] or row["name"]}))


def _entry_meant(catalog: Catalog, row: Mapping[str, str]) -> Entry:
    """The one of that name, or an empty one of the row's kind."""
    kind = next((key(fold(text)) for heading, text in row.items() if key(heading) == "kind"), "")
    old = catalog.get(row["name"])
    if old and kind not in ("", old.kind):
        raise ValueError(f"{old.name} is already in the catalog, with the kind {old.kind}.")
    if not old and kind not in catalog.blanks:
        hint = suggest(kind, catalog.blanks) if kind else ""
        raise ValueError(f"{row['name']} needs a kind: {', '.join(catalog.blanks)}.{hint}")
    return old or Entry(kind, {})


def _check_entries(catalog: Catalog, entries: Mapping[int, Entry], plan: Plan) -> None:
    numbers: dict[object, int] = {
        ("catalog", entry.name): number for number, entry in entries.items()
    }
    try:
        catalog.check(list(entries.values()))
    except InvalidError as error:
        for problem in error.problems:
            if number := numbers.get(problem.path[:2]):
                plan.report(number, problem.message, problem.path[2:])
            else:
                plan.problems.append(problem.message)


class _Columns:
    def __init__(self, file: Spreadsheet, blanks: Sequence[Blank]) -> None:
        self._file = file
        self._blanks = {heading: find_blank(blanks, heading) for heading in file.headings}

    def cells(self, row: Mapping[str, str], subject: str = "A sheet") -> Cells:
        cells = {}
        for heading, text in row.items():
            if not (blank := self._blanks[heading]):
                raise ValueError(f"{subject} has no {heading}, so leave that cell empty.")
            cells[blank.name] = self._file.tidy(blank, text)
        return cells


def _named_rows(
    file: Spreadsheet, blanks: Sequence[Blank], plan: Plan
) -> Iterator[tuple[int, dict[str, str]]]:
    """The filled cells of each row that has a name of its own, by heading."""
    places, first_rows = _places(file, blanks, plan), {"": 0}
    for number, cells in file.rows.items():
        row = {heading: cells[place] for heading, place in places.items() if cells[place]}
        first = first_rows.setdefault(fold(row.get("name", "")), number)
        if any(cells[len(file.headings) :]):
            problem = f"It has more cells than there are headings. Is a “{file.delimiter}” astray?"
        elif first != number:
            problem = f"{row['name']} is in row {first} too." if first else "It has no name."
        else:
            yield number, row
            continue
        plan.report(number, problem)
    if not file.rows:
        plan.problems.append("The file has headings, and no rows below them.")


def _places(file: Spreadsheet, blanks: Sequence[Blank], plan: Plan) -> dict[str, int]:
    """Each heading that names a blank. A column of anything else, such as notes, is left out."""
    places, taken = {}, set()
    for place, heading in enumerate(file.headings):
        if not any(cells[place] for cells in file.rows.values()):
            continue
        if not (blank := find_blank(blanks, heading)):
            hint = suggest(heading, [each.label for each in blanks]) if heading else ""
            column = (
                f"The column “{heading}”" if heading else f"Column {place + 1}, with no heading,"
            )
            plan.notes.append(f"{column} is left out, as these rules have no such field.{hint}")
        elif blank.name in taken:
            plan.problems.append(f"Two columns hold {blank.label}.")
        else:
            taken.add(blank.name)
            places[heading] = place
    return places
