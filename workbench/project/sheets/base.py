"""A part of a document seen as a spreadsheet."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError

Doc = TypeVar("Doc", bound=AnyDocument)
Record = TypeVar("Record")

# New text for some cells: row -> column key -> text. Rows past the end are added.
Changes = Mapping[int, Mapping[str, str]]


TICKED = "yes"


class Column(NamedTuple):
    key: str  # what a Fault calls it
    title: str
    help: str = ""
    width: int = 10  # in characters; 0 for a narrow, centred column
    choices: tuple[str, ...] = ()
    editable: bool = True
    linguistic: bool = False  # set in the font for forms
    tick: bool = False  # its cells are tick boxes, whose text is TICKED or empty


def is_ticked(text: str) -> bool:
    """Read what was typed or pasted into a tick box."""
    return text.lower() not in ("", "no", "off")


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


class Sheet(ABC, Generic[Doc]):
    """A view of one document. Its edits return a new document, or raise InputError and change nothing."""

    name: ClassVar[str]  # what a Fault calls it
    title: ClassVar[str]
    hint: str = ""  # what to do here
    frozen: ClassVar[int] = 1  # So many columns stay in view when the others are scrolled.
    sortable: ClassVar[bool] = False  # The order of its rows is the user's to choose.

    def __init__(self, document: Doc) -> None:
        self.document = document

    @abstractmethod
    def columns(self) -> Sequence[Column]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def text(self, row: int, key: str) -> str: ...

    def gloss(self, row: int, key: str, text: str) -> str:
        """Say what a text means in a cell, for showing while it is typed. It may be empty."""
        return ""

    def is_inferred(self, row: int, key: str) -> bool:
        """Say whether a cell shows something that was worked out, and that typing would replace."""
        return False

    def has_box(self, row: int) -> bool:
        """Say whether a row has a box in a column of ticks."""
        return True

    def stands_out(self, row: int) -> bool:
        """Say whether a row is highlighted. Its text must show the reason too."""
        return False

    def input_at(self, row: int, key: str) -> str:
        """Return the input whose tableau goes with a cell, as it was typed. There may be none."""
        return ""

    def aligned(self, row: int) -> list[list[str]]:
        """Set out the forms that go with a row, with a segment to a cell. Most sheets have none."""
        return []

    def room_for(self, columns: int) -> Sequence[Column]:
        """List the columns, with more if the sheet can grow to have so many."""
        return self.columns()

    def starts_group(self, row: int) -> bool:
        """Whether a heavier line goes above the row."""
        return False

    def texts(self, key: str) -> list[str]:
        """Return the text of every cell in a column."""
        return [self.text(row, key) for row in range(len(self))]

    def with_their_groups(self, rows: Iterable[int]) -> list[int]:
        """Return these rows in order, with any that they belong with, such as the rest of their tableaux."""
        return sorted(set(rows))

    def find(self, text: str) -> list[tuple[int, int]]:
        """List the row and the column of each cell of words that holds some text, in any case."""
        wanted = folded(text)
        return sorted(
            (row, place)
            for place, column in enumerate(self.columns())
            if column.width
            for row, cell in enumerate(self.texts(column.key))
            if cell and wanted in folded(cell)
        )

    def sort_keys(self, key: str) -> Sequence[Any]:
        """A narrow column holds numbers, and is sorted by them. Any other is sorted alphabetically."""
        column = next(each for each in self.columns() if each.key == key)
        if column.width or column.tick:
            return [unicodedata.normalize("NFD", text).casefold() for text in self.texts(key)]
        return [float(text or 0) for text in self.texts(key)]

    def sorted_by(self, key: str, descending: bool) -> Doc:
        """Put the rows in the order of one column. Rows that tie keep their order."""
        raise NotImplementedError

    def whole_table(self, text: str) -> tuple[Doc, tuple[str, ...]] | None:
        """If pasted text is a whole table with its own header: the document it makes, and notes on it."""
        return None

    @abstractmethod
    def changed(self, changes: Changes) -> Doc: ...

    @abstractmethod
    def with_row_at(self, row: int) -> Doc: ...

    def inserted_at(self, row: int, column: int) -> tuple[int, int]:
        """Where typing should go on, once a row has been inserted with the cursor in this cell."""
        return row, column

    def question(self, after: Doc) -> str:
        """What to ask before an edit of this sheet gives that document; empty if there is no need to ask."""
        return ""

    @abstractmethod
    def without_rows(self, rows: Collection[int]) -> Doc: ...

    def place(self, row: int, key: str) -> str:
        title = next((column.title for column in self.columns() if column.key == key), "a new column")
        return f"Row {row + 1}, {title}"


class RecordSheet(Sheet[Doc], Generic[Doc, Record]):
    """A sheet over a list of records, one to a row."""

    blank: Any

    @property
    @abstractmethod
    def records(self) -> Sequence[Record]: ...

    @abstractmethod
    def with_records(self, records: list[Record], sources: list[int | None]) -> Doc:
        """`sources` gives the row that each record came from, or None for a new one."""

    @abstractmethod
    def with_text(self, record: Record, key: str, text: str) -> Record: ...

    def __len__(self) -> int:
        return len(self.records)

    def changed(self, changes: Changes) -> Doc:
        added = max(0, max(changes) + 1 - len(self))
        records = [*self.records, *[self.blank] * added]
        for row, cells in changes.items():
            for key, text in cells.items():
                try:
                    records[row] = self.with_text(records[row], key, text.strip())
                except InputError as error:
                    raise error.at(self.place(row, key)) from None
        return self.with_records(records, [*range(len(self)), *[None] * added])

    def sorted_by(self, key: str, descending: bool) -> Doc:
        rows = sorted(range(len(self)), key=self.sort_keys(key).__getitem__, reverse=descending)
        return self.with_records([self.records[row] for row in rows], [*rows])

    def with_row_at(self, row: int) -> Doc:
        sources = [*range(row), None, *range(row, len(self))]
        return self.with_records([*self.records[:row], self.blank, *self.records[row:]], sources)

    def without_rows(self, rows: Collection[int]) -> Doc:
        kept = [row for row in range(len(self)) if row not in rows]
        return self.with_records([self.records[row] for row in kept], [*kept])
