"""A lexicon as a table with the columns word, category, features, frames and lemma."""

import csv
import io
from collections.abc import Iterable

from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.formats.corpora.utterance import header_row
from workbench.formats.spreadsheet import guarded
from workbench.formats.tables.grid import Grid

COLUMNS = ("word", "category", "features", "frames", "lemma")


def is_lexicon(text: str) -> bool:
    return header_row(text, "word", "category") is not None


def read_lexicon(text: str) -> tuple[Entry, ...]:
    """A header may give the columns in another order."""
    grid, header = Grid.of_text(text), header_row(text, "word", "category")
    names = list(COLUMNS) if header is None else [cell.lower() for cell in grid.cells(header)]
    rows = range(0 if header is None else header + 1, len(grid))
    records = (dict(zip(names, grid.cells(row), strict=False)) for row in rows)
    cells = [[record.get(name, "") for name in COLUMNS] for record in records]
    entries = tuple(Entry(row[0], row[1], row[2], row[3], row[4]) for row in cells)
    if not any(entry.category for entry in entries):
        raise InputError("a lexicon needs a column of words and a column of categories")
    return entries


def write_lexicon(entries: Iterable[Entry]) -> str:
    text = io.StringIO()
    rows = ([guarded(getattr(entry, name)) for name in COLUMNS] for entry in entries)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([COLUMNS, *rows])
    return text.getvalue()
