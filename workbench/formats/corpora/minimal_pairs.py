"""A table of minimal pairs: a good sentence, a bad one, and perhaps the phenomenon that they test."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.sentences import MinimalPair
from workbench.core.wording import counted, itemised, quoted
from workbench.formats.corpora.plain_text import unstarred
from workbench.formats.results import Imported
from workbench.formats.signatures import PairColumns, pair_columns
from workbench.formats.tables.grid import Grid

_NO_HEADER = PairColumns(header=-1, good=0, bad=1, phenomenon=2)


class Pairs(NamedTuple):
    pairs: tuple[MinimalPair, ...]
    notes: Sequence[str]

    def onto(self, document: ParsifalDocument) -> Imported:
        phenomena = {each.phenomenon for each in self.pairs} - {""}
        about = f" on {counted(len(phenomena), 'phenomenon', 'phenomena')}" if phenomena else ""
        read = f"Read {counted(len(self.pairs), 'minimal pair')}{about}."
        return Imported(replace(document, pairs=self.pairs), (read, *self.notes))


def read_pairs(grid: Grid) -> Pairs:
    """With no header, the columns are the good sentence, the bad one and the phenomenon."""
    columns = pair_columns(grid) or _NO_HEADER
    width = (
        len(grid.cells(columns.header)) if columns is not _NO_HEADER else len(MinimalPair.__struct_fields__)
    )
    pairs, halves = [], []
    for row in range(columns.header + 1, len(grid)):
        cells = grid.cells(row, width)
        if grid.separator in (",", ";") and len(cells) > width:
            raise InputError(
                f"{grid.place(row, width)}: {quoted(cells[width])} is in a column that has no heading; "
                f"a sentence with “{grid.separator}” in it needs quotation marks"
            )
        good, bad = cells[columns.good], unstarred(cells[columns.bad])
        if good and bad:
            pairs.append(
                MinimalPair(good, bad, "" if columns.phenomenon is None else cells[columns.phenomenon])
            )
        else:
            halves.append(str(grid.numbers[row]))
    if not pairs:
        raise InputError("there are no minimal pairs in it: no row has both a good sentence and a bad one")
    notes = grid.titles(max(0, columns.header))
    if halves:
        notes.append(f"Left out {counted(len(halves), 'row')} without both sentences: {itemised(halves)}.")
    return Pairs(tuple(pairs), notes)
