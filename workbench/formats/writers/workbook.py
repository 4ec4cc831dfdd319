"""Tableaux as an Excel workbook: OTSoft's layout on the first sheet, and the rest on sheets of their own."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.weights import Weights
from workbench.formats.catalogue import APRIORI_SHEET, CONSTRAINTS_SHEET
from workbench.formats.limits import MOST_SHEET_CELLS
from workbench.formats.results import Exported
from workbench.formats.writers.common import (
    FAMILIES,
    losses,
    names_of,
    one_line,
    tableaux_of,
    with_every_candidate,
)
from workbench.formats.writers.plain_table import PlainTable
from workbench.formats.writers.tables import apriori_rows, needs_overts, table_rows

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767  # Excel's own limits
_MEASURED_ROWS = 200  # from which the width of each column is worked out
_NARROWEST, _WIDEST = 7, 60  # characters
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4})(\.[0-9]+)?")
_HELD = {
    "short names",
    "definitions",
    "patterns",
    FAMILIES,
    "priors",
    "overt forms",
    "labels",
    "the ranking or weights",
}
_BOLD = Font(bold=True)


def write(document: OtDocument) -> Exported:
    document, notes = with_every_candidate(document)
    size = 2 + sum(map(len, tableaux_of(document)))
    if size > _MOST_ROWS or size * (len(document.constraints) + 8) > MOST_SHEET_CELLS:
        raise InputError("there are too many candidates for a worksheet; export CSV or OTSoft")
    overts = needs_overts(document)
    book, lead = Workbook(write_only=True), 2 + overts + len(document.label_names)
    rows = list(table_rows(document, overts, document.label_names))
    if any(len(cell) > _LONGEST_CELL for row in rows for cell in row[:lead]):
        raise InputError(
            f"a form is longer than the {_LONGEST_CELL:,} characters that Excel allows in a cell"
        )
    numbered = [[*row[:lead], *(float(cell) if cell else None for cell in row[lead:])] for row in rows[2:]]
    _add_sheet(book, "Tableaux", [*rows[:2], *numbered], headings=2, frozen=lead)
    _add_sheet(book, CONSTRAINTS_SHEET, list(_constraint_rows(document)))
    if document.fixed:
        _add_sheet(book, APRIORI_SHEET, apriori_rows(document))
    book.save(data := io.BytesIO())
    return Exported(data.getvalue(), [*notes, *losses(document, "A workbook", _HELD)])


def write_table(table: PlainTable) -> Exported:
    rows = list(table.headed_rows())
    longest = max((len(cell) for row in rows for cell in row), default=0)
    if len(rows) > _MOST_ROWS or len(table.headings) > _MOST_COLUMNS or longest > _LONGEST_CELL:
        raise InputError("this table is too large for a worksheet; export CSV")
    numbered = [
        [float(cell.replace(",", "")) if _NUMBER.fullmatch(cell) else cell for cell in row]
        for row in table.rows()
    ]
    book, head = Workbook(write_only=True), [table.headings] if table.headings else []
    _add_sheet(book, "Table", [*head, *numbered], headings=len(head))
    book.save(data := io.BytesIO())
    return Exported(data.getvalue())


def _constraint_rows(document: OtDocument) -> Iterator[list[Any]]:
    grammar = document.learned or document.start
    values = grammar.numbers if grammar else ()
    heading = [str(grammar.model) if isinstance(grammar, Weights) else "stratum"] if grammar else []
    yield ["constraint", "family", "definition", "pattern", "mu", "sigma", *heading]
    for at, (name, each) in enumerate(zip(names_of(document)[0], document.constraints, strict=True)):
        texts = map(one_line, (each.definition, each.pattern))
        yield [name, each.family, *texts, each.mu, each.sigma, *values[at : at + 1]]


def _add_sheet(
    book: Any, title: str, rows: Sequence[Sequence[Any]], headings: int = 1, frozen: int = 1
) -> None:
    sheet = book.create_sheet(title)
    sheet.freeze_panes = f"{get_column_letter(frozen + 1)}{headings + 1}"
    for column, cells in enumerate(zip(*rows[:_MEASURED_ROWS], strict=True), 1):
        widest = max(len(str(cell or "")) for cell in cells)
        sheet.column_dimensions[get_column_letter(column)].width = min(max(widest + 2, _NARROWEST), _WIDEST)
    for number, row in enumerate(rows):
        sheet.append(list(_cells(sheet, row, bold=number < headings)))


def _cells(sheet: Any, row: Iterable[Any], bold: bool) -> Iterator[Any]:
    for value in row:
        if not isinstance(value, str) or not value:
            yield None if value == "" else value
            continue
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # =la is a clitic, and #N/A a form like any other.
        cell.number_format = "@"  # It must stay text when it is edited, too.
        if bold:
            cell.font = _BOLD
        yield cell
