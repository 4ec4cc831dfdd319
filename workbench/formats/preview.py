"""All that the import preview shows of one reading of a file, as plain data."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.formats.choices import FOR_SCORING, MINIMAL_PAIRS, Ambiguous, Choices, doubts_in
from workbench.formats.importing import as_data, as_project, reading_of
from workbench.formats.reading import CONSTRAINTS, Reading
from workbench.formats.results import Imported
from workbench.formats.sources import Place
from workbench.formats.tables.layout import Layout, words_of
from workbench.formats.tables.roles import Role, RowRole

# Of a long table it shows the first rows, the last, and the first of those that are not candidates.
_FIRST_ROWS, _LAST_ROWS, _OTHER_ROWS = 100, 10, 100
_LONGEST_LINE = 300


class ShownColumn(NamedTuple):
    key: str  # what a choice calls it
    letter: str
    role: Role | None
    doubtful: bool


class ShownRow(NamedTuple):
    number: int
    cells: list[str]
    role: RowRole | None = None  # None in a file that is not a table
    words: str = ""


@dataclass
class Preview:
    choices: Choices
    imported: Imported | None = None
    error: InputError | None = None  # why the file could not be imported
    kind: str = ""
    encoding: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)
    columns: list[ShownColumn] = field(default_factory=list)
    rows: list[ShownRow] = field(default_factory=list)

    @property
    def in_doubt(self) -> bool:
        """Whether the user has to look before the file is used."""
        return bool(doubts_in(self.imported.notes)) if self.imported else isinstance(self.error, Ambiguous)


def preview(place: Place, choices: Choices, onto: AnyDocument | None = None) -> Preview:
    """The file as a project, or as data for one. What cannot be read is shown as far as it can be."""
    shown, reading = Preview(choices, encoding=choices.encoding), None
    try:
        with blamed_on(place):
            reading = reading_of(place, choices)
            shown.imported = as_project(reading, place) if onto is None else as_data(reading, place, onto)
    except InputError as error:
        shown.error = error
    if reading:
        with suppress(InputError):
            _describe(reading, shown)
    return shown


def _describe(reading: Reading, shown: Preview) -> None:
    shown.encoding, shown.sheets = reading.source.encoding, reading.sheets
    shown.sheet = reading.sheet
    with suppress(InputError):
        shown.kind = reading.kind
    if reading.is_table and shown.kind not in ("sentences", "paradigms", CONSTRAINTS, *FOR_SCORING):
        shown.columns, shown.rows = _table(reading.layout)
    else:
        if shown.kind in ("paradigms", MINIMAL_PAIRS):
            text = "\n".join(reading.grid.lines)
        else:
            text = reading.text if reading.is_table else reading.source.text
        lines = text.split("\n", _FIRST_ROWS)[:_FIRST_ROWS]
        shown.rows = [
            ShownRow(number, line[:_LONGEST_LINE].split("\t")) for number, line in enumerate(lines, 1)
        ]
    if reading.is_table and shown.kind:
        shown.languages = reading.languages


def _table(layout: Layout) -> tuple[list[ShownColumn], list[ShownRow]]:
    grid, every = layout.grid, range(len(layout.grid))
    columns = [
        ShownColumn(layout.key(each), each.letter, each.role, bool(each.doubt) or not each.role)
        for each in layout.columns
    ]
    kept = sorted({*every[:_FIRST_ROWS], *every[-_LAST_ROWS:], *sorted(layout.rows)[:_OTHER_ROWS]})
    rows = [
        ShownRow(
            grid.numbers[row],
            grid.cells(row),
            layout.rows.get(row, RowRole.CANDIDATE),
            words_of(grid.cells(row)),
        )
        for row in kept
    ]
    return columns, rows
