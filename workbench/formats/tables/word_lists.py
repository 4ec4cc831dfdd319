"""A list of words, which may have a count, a rating or a label beside each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.core.errors import InputError
from workbench.core.ot.notation import read_number
from workbench.core.wording import itemised, quoted
from workbench.formats.cells import is_numeric, read_frequencies
from workbench.formats.tables.column import Column
from workbench.formats.tables.grid import Grid
from workbench.formats.tables.layout import Layout
from workbench.formats.tables.roles import FORMS, Role, suggested_role

_TRANSCRIPTION = re.compile(
    r"(?i)ipa|arpabet|transcri\w*|pronunciation|phon(?:em|et)ic(?: form)?|phono?(?:_\w+)?|segments"
)
_WORD = re.compile(r"(?i)words?|word ?forms?|forms?|onsets?|codas?|stems?|roots?|nonce[\w ]*|stimul(?:us|i)")
_RATING = re.compile(r"(?i)rating|accept|well.?formed|judg|proportion|likert|response")
_TOTAL = re.compile(r"(?i)(?:grand )?totals?:?")  # in the last row of a spreadsheet
_WITH_A_NUMBER = re.compile(r"(.*\S) +(\d[\d.,]*)")
_MOST_TITLES = 3
_NOT_RATED = {"", "na", "nan", "-", "–", "—", "?"}


def _heading_row(grid: Grid) -> int:
    """Find the row that names the column of words, or return -1. A title, with spaces, may be above it."""
    for row, cells in enumerate(grid.top[: _MOST_TITLES + 1]):
        if any(_TRANSCRIPTION.fullmatch(each) or _WORD.fullmatch(each) for each in cells):
            return row
        if " " not in cells[0]:
            break
    return -1


def has_word_heading(grid: Grid) -> bool:
    return _heading_row(grid) >= 0


def is_glossed_list(grid: Grid) -> bool:
    """Whether a table with glosses has words and their transcriptions, where paradigms have inflections."""
    forms = [each for each in grid.top[0] if suggested_role(each) not in (Role.LABEL, Role.FREQUENCY)]
    return all(map(_TRANSCRIPTION.fullmatch, forms)) and has_word_heading(grid)


class WordTable(NamedTuple):
    body: Grid
    columns: Sequence[Column]  # Each has the heading above it, if there is one.
    words: Column

    @classmethod
    def of(cls, layout: Layout, rows: Sequence[int], is_word: Callable[[str], bool]) -> "WordTable":
        """The words are in the column that the user chose, or else in the one that reads best."""
        grid, columns = layout.grid, layout.columns
        header = max(layout.header.rows, default=-1)
        if header < 0 and (header := _heading_row(grid)) >= 0:  # With no numbers beneath, it was not seen.
            headings = grid.cells(header, len(columns))
            columns = [
                replace(each, heading=heading, cells=each.cells[header + 1 :])
                for each, heading in zip(columns, headings, strict=True)
            ]
        body = grid.only([each for each in rows if each > header])
        if columns[1:] and body.lines[1:] and _TOTAL.fullmatch(body.cells(-1)[0]):
            body = body.only(range(len(body) - 1))
        if len(columns) == 1 and (parted := _with_numbers_apart(body, is_word)):
            body, columns = parted, [*columns, Column(1, grid.letter(1), "", "", parted.column(1))]
        if (
            len(body) == 1
            and not layout.header.rows
            and all(each.wordy for each in columns)
            and grid.separator == ","
        ):
            body, columns = Grid(body.cells(0), body.numbers * len(columns)), columns[:1]
        if body.flaws:
            layout.check(body)
        chosen = [each for each in columns if each.chosen and each.role in FORMS]
        if not (candidates := chosen or [each for each in columns if each.wordy and not each.chosen]):
            raise InputError("no column holds words")
        words = max(
            candidates,
            key=lambda each: (
                2 * sum(map(is_word, each.filled)) > len(each.filled),
                bool(_TRANSCRIPTION.fullmatch(each.heading)),
                bool(_WORD.fullmatch(each.heading)),
            ),
        )
        return cls(body, columns, words)

    @property
    def forms(self) -> list[str]:
        return self.body.column(self.words.place)

    def _numbers(self, is_meant: Callable[[str], object], *, any_will_do: bool) -> Column | None:
        """A column that the user called the frequency comes first, and then one whose heading fits."""
        numeric = [each for each in self.columns if each.filled and not each.wordy and not each.chosen]
        fitting = [
            *(each for each in self.columns if each.chosen and each.role is Role.FREQUENCY),
            *(each for each in numeric if is_meant(each.heading)),
            *(
                each
                for each in numeric
                if each.place > self.words.place and (any_will_do or not each.heading)
            ),
        ]
        return fitting[0] if fitting else None

    @property
    def count_column(self) -> Column | None:
        return self._numbers(
            lambda heading: suggested_role(heading) is Role.FREQUENCY and not _RATING.search(heading),
            any_will_do=False,
        )

    @property
    def rating_column(self) -> Column | None:
        return self._numbers(_RATING.search, any_will_do=True)

    @property
    def label_column(self) -> Column | None:
        """A column of labels has few different ones."""
        chosen = [each for each in self.columns if each.chosen and each.role is Role.LABEL]
        others = (each for each in self.columns if each.wordy and each is not self.words and not each.chosen)
        return next(
            iter([*chosen, *(each for each in others if len(set(each.filled)) < len(each.filled))]), None
        )

    def counts(self) -> list[float]:
        """A word with no count was heard once."""
        if not (column := self.count_column):
            return [1.0] * len(self.body)
        cells = [each or "1" for each in self.body.column(column.place)]
        counts: list[float] = read_frequencies(
            cells, lambda row: self.body.place(row, column.place, "count"), self.body.separator
        ).tolist()
        return counts

    def ratings(self) -> list[float | None]:
        if not (column := self.rating_column):
            return [None] * len(self.body)
        ratings: list[float | None] = []
        for row, cell in enumerate(self.body.column(column.place)):
            try:
                ratings.append(read_rating(cell))
            except InputError as error:
                raise error.at(self.body.place(row, column.place, "rating")) from None
        return ratings

    def labels(self) -> list[str]:
        return self.body.column(column.place) if (column := self.label_column) else [""] * len(self.body)

    def notes(self, **used: Column | None) -> list[str]:
        """Say what each column was taken for, unless there is only the one."""
        if len(self.columns) == 1:
            return []
        taken = {"words": self.words} | {what: each for what, each in used.items() if each}
        parts = (f"the {what} from column {quoted(each.name)}" for what, each in taken.items())
        rest = [quoted(each.name) for each in self.columns if each.filled and each not in taken.values()]
        return [f"Took {itemised(parts)}.", *[f"Passed over {itemised(rest)}."] * bool(rest)]


def read_rating(cell: str) -> float | None:
    return None if cell.casefold() in _NOT_RATED else read_number(cell.removesuffix("%"))


def _with_numbers_apart(body: Grid, is_word: Callable[[str], bool]) -> Grid | None:
    """A number may follow each word after a space. If the feature table has it, it is a tone instead."""
    found = [_WITH_A_NUMBER.fullmatch(each) for each in body.lines]
    numbered = [each for each in found if each and is_numeric(each[2])]
    if 2 * len(numbered) <= len(found) or is_word(numbered[0][0]):
        return None
    lines = [f"{each[1]}\t{each[2]}" if each else line for each, line in zip(found, body.lines, strict=True)]
    return Grid(lines, body.numbers, body.margin, body.separator)
