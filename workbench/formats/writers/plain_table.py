"""Any table of text, such as a panel shows, and how it is cut to fit pages."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from workbench.formats.spreadsheet import guarded
from workbench.formats.writers.printed import MOST_CELLS

LETTERS_ACROSS = 100  # a page, in small type
_WIDEST, _PADDING = 44, 4  # of a column, in letters. Longer text wraps.


class Part(NamedTuple):
    headings: list[str]  # none, for a mere list
    rows: list[list[str]]
    widths: list[int]  # in letters


class PlainTable(NamedTuple):
    """A row is a line with tabs between its cells. Millions of separate cells would be slow to hand over."""

    title: str
    headings: list[str]
    lines: list[str]

    def rows(self) -> Iterator[list[str]]:
        return (line.split("\t") for line in self.lines)

    def headed_rows(self) -> Iterator[list[str]]:
        if self.headings:
            yield self.headings
        yield from self.rows()

    def as_text(self) -> str:
        """Write it for pasting into a spreadsheet."""
        return "".join("\t".join(map(guarded, row)) + "\n" for row in self.headed_rows())

    def parts(self) -> tuple[list[Part], list[str]]:
        """Divide the columns among tables that fit a page, each with the first. Say what is left out."""
        rows = list(islice(self.rows(), max(1, MOST_CELLS // max(1, len(self.headings)))))
        columns = zip(*filter(None, [self.headings, *rows]), strict=True)
        widths = [min(_WIDEST, max(map(_letters, cells))) + _PADDING for cells in columns]
        groups = [[0]]
        for column, width in enumerate(widths[1:], 1):
            if sum(widths[each] for each in groups[-1]) + width > LETTERS_ACROSS:
                groups.append([0])
            groups[-1].append(column)
        parts = [
            Part(
                [self.headings[each] for each in group if self.headings],
                [[row[each] for each in group] for row in rows],
                [widths[each] for each in group] if widths[1:] else [LETTERS_ACROSS],
            )
            for group in groups
        ]
        cut = f"Only the first {len(rows):,} of the {len(self.lines):,} rows are shown; CSV holds them all."
        return parts, [cut] if len(rows) < len(self.lines) else []


def _letters(text: str) -> int:
    """A capital takes the room of a letter and a half."""
    return len(text) + sum(map(str.isupper, text)) // 2
