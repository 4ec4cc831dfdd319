"""A grid of cells, held as one tab-separated string a row so that large tables stay cheap."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile, islice, zip_longest
from string import ascii_uppercase
from typing import TypeVar

from workbench.core.errors import InputError
from workbench.core.wording import quoted
from workbench.formats.limits import MOST_CANDIDATES, MOST_CONSTRAINTS, within

_SEPARATORS = "\t;,|"
_RULES = re.compile(r"^(?:```\w*|[|:+=\- ]{5,})$", re.MULTILINE)  # a fence, or a line drawn between rows
_SPACES = re.compile(r"(?<=\S) {2,}(?=\S)")
TOP = 60  # the rows in which a layout must show itself
_FIRST_COLUMNS = 4  # the input, the form, the frequency and the first marks

_OTHER_COLUMNS = 10  # how many more columns a table may have than there may be constraints
Item = TypeVar("Item")
Cell = tuple[int, int]  # a row and a column of the file, both from 1


@dataclass(frozen=True)
class Grid:
    """Empty rows, empty cells at the end of a row, and empty columns on the left are gone."""

    lines: list[str]
    numbers: list[int]  # the row of the file that each line was
    margin: int = 0  # how many empty columns there were on the left
    separator: str = "\t"  # empty in a workbook, whose numbers are never in doubt
    formulas: Mapping[Cell, str] = field(default_factory=dict)  # of the first rows of a workbook
    flaws: Mapping[Cell, str] = field(default_factory=dict)  # why a cell does not hold what was typed in it

    @classmethod
    def of_rows(cls, rows: Iterable[Iterable[str]]) -> "Grid":
        return cls.of_lines(tidy("\t".join(" ".join(cell.split()) for cell in row)) for row in rows)

    @classmethod
    def of_lines(cls, lines: Iterable[str], separator: str = "\t") -> "Grid":
        lines = list(map(str.rstrip, lines))
        numbers = [number for number, line in enumerate(lines, 1) if line]
        kept, margin = list(filter(None, lines)), 0
        if kept and all(line[0] == "\t" for line in kept):
            margin = min(len(line) - len(line.lstrip("\t")) for line in kept)
            kept = [line[margin:] for line in kept]
        grid = cls(kept, numbers, margin, separator)
        within(max(map(len, grid.top), default=0), MOST_CONSTRAINTS + _OTHER_COLUMNS, "columns")
        return grid

    @classmethod
    def of_text(cls, text: str) -> "Grid":
        within(text.count("\n"), 2 * MOST_CANDIDATES, "lines")
        separator = _separator(text)
        if separator == "\t" and "\t" not in text and _is_aligned(text):
            text = _SPACES.sub("\t", text)
        if separator == "|" or "```" in text[:2000]:
            text = _RULES.sub("", text)
        return cls.of_lines(_with_tabs(tidy(text), separator).split("\n"), separator)

    def __len__(self) -> int:
        return len(self.lines)

    def cells(self, row: int, width: int = 0) -> list[str]:
        """A row that is shorter than `width` is filled out with empty cells."""
        cells = [cell.strip() for cell in self.lines[row].split("\t")]
        return cells + [""] * (width - len(cells))

    @cached_property
    def top(self) -> list[list[str]]:
        return [self.cells(row) for row in range(min(len(self), TOP))]

    def only(self, rows: Sequence[int]) -> "Grid":
        def kept(items: Sequence[Item]) -> list[Item]:
            return list(map(items.__getitem__, rows))

        grid = replace(self, lines=kept(self.lines), numbers=kept(self.numbers))
        if "_first_columns" in vars(self):  # Hand on the cached columns, to save splitting the lines again.
            vars(grid)["_first_columns"] = list(map(kept, self._first_columns))
        return grid

    def below(self, row: int) -> "Grid":
        return replace(self, lines=self.lines[row + 1 :], numbers=self.numbers[row + 1 :])

    def column(self, column: int) -> list[str]:
        """The cells of one column. Only as much of each line is split as that takes."""
        if column < _FIRST_COLUMNS:
            return list(self._first_columns[column])
        rows = (line.split("\t", column + 1) for line in self.lines)
        return [cells[column].strip() if column < len(cells) else "" for cells in rows]

    @cached_property
    def _first_columns(self) -> list[list[str]]:
        """They are all wanted, and a long table is split for them only once."""
        rows = [line.split("\t", _FIRST_COLUMNS) for line in self.lines]
        columns = islice(zip_longest([""] * _FIRST_COLUMNS, *rows, fillvalue=""), _FIRST_COLUMNS)
        return [list(map(str.strip, cells[1:])) for cells in columns]

    def address(self, row: int, column: int) -> Cell:
        return self.numbers[row], self.margin + column + 1

    def letter(self, column: int) -> str:
        """What a spreadsheet calls the column."""
        return column_letter(self.margin + column + 1)

    def place(self, row: int, column: int, heading: str = "") -> str:
        return f"row {self.numbers[row]}, column {self.margin + column + 1}" + (
            f" ({heading})" if heading else ""
        )

    def padded(self, width: int) -> list[str]:
        """The lines, each with exactly this many cells."""
        missing = [width - 1 - line.count("\t") for line in self.lines]
        if min(missing, default=0) < 0:
            row = next(row for row, count in enumerate(missing) if count < 0)
            column, cell = next(each for each in enumerate(self.cells(row)) if each[0] >= width and each[1])
            raise InputError(f"{self.place(row, column)}: {quoted(cell)} is in a column that has no heading")
        return [line + "\t" * count for line, count in zip(self.lines, missing, strict=True)]

    def titles(self, header: int) -> list[str]:
        """A note on whatever stands above the header."""
        return [f"Passed over the text above the header: {quoted(self.lines[0])}."] if header else []


def column_letter(number: int) -> str:
    above, place = divmod(number - 1, len(ascii_uppercase))
    return (column_letter(above) if above else "") + ascii_uppercase[place]


def tidy(text: str) -> str:
    """One spelling for letters that look alike, and none of the invisible marks that copying leaves."""
    if text.isascii():
        return text.replace("\x1a", "")
    for invisible in "\ufeff\u200b\u200e\u200f\x1a":
        text = text.replace(invisible, "")
    return unicodedata.normalize("NFC", text.replace("\xa0", " ").replace("\u202f", " "))


def _separator(text: str) -> str:
    """The one on most lines. Tabs and semicolons are favoured, since names and numbers hold commas."""
    lines = re.sub(r'"[^"\t\n]*"', "", text[:200_000]).split("\n", 400)[:400]
    counts = [sum(separator in line for line in lines) for separator in _SEPARATORS]
    # Praat writes inputs as |L H|, so the bar separates only where nothing else could.
    most = max(counts[:-1])
    if most * 2 < counts[-1] and not any(line.startswith("|") and line.count("|") == 2 for line in lines):
        return "|"
    return next(each for each, count in zip(_SEPARATORS, counts, strict=True) if count * 3 >= most * 2)


def _is_aligned(text: str) -> bool:
    """Whether runs of spaces set the cells apart. An empty cell would not show, so every row must be full."""
    widths = [len(_SPACES.split(line.strip())) for line in text.split("\n", TOP)[:TOP] if line.strip()]
    body = list(dropwhile(lambda width: width == 1, widths))  # after any title
    return len(body) > 1 and len(set(body)) == 1


def _with_tabs(text: str, separator: str) -> str:
    """Unquote the cells and put tabs between them.

    A quotation mark is also X-SAMPA's stress mark, and OTSoft knows no quoting. So quotes count only
    when they enclose a whole cell; the csv module would let an opening one swallow the rows after it.
    """
    if separator != "\t":
        text = text.replace("\t", " ")
    if '"' not in text:
        return text.replace(separator, "\t")
    inside = rf"[^{separator}\n]"
    parts = re.split(rf'(?<!{inside}) *+"((?:[^"\t]++|"")*+)" *+(?!{inside})', text)
    parts[::2] = [part.replace(separator, "\t") for part in parts[::2]]
    parts[1::2] = [part.replace('""', '"').replace("\n", " ") for part in parts[1::2]]
    return "".join(parts)
