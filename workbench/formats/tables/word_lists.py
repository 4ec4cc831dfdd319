"""A list of words, which may have a count, a rating or a label beside each."""

import re
from collections.abc import Callable, Sequence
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
_WORD = re.compile(
    r"(?i)words?|(?:word |overt |surface )?forms?|outputs?|overt|surface|onsets?|"
    r"codas?|stems?|roots?|nonce[\w ]*|stimul(?:us|i)"
)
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
        grid, header = layout.grid, _header_of(layout)
        body = _tidied(grid.only([each for each in rows if each > header]), is_word, headed=header >= 0)
        width = max(map(len, body.top), default=0)
        headings, known = grid.cells(header, width) if header >= 0 else [""] * width, layout.columns
        columns = [
            Column(
                at,
                grid.letter(at),
                headings[at],
                "",
                [body.cells(row, width)[at] for row in range(len(body.top))],
            )
            for at in range(width)
        ]
        for column, read in zip(columns, known, strict=False):
            column.role, column.chosen = read.role, read.chosen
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
                if each.place > self.words.place
                and (not each.heading or (any_will_do and each.named is not Role.FREQUENCY))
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
        repeating = (each for each in others if len(set(each.filled)) < len(each.filled))
        return chosen[0] if chosen else next(repeating, None)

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
        """Say what each column was taken for, unless there is only the one, with no heading."""
        if len(self.columns) == 1 and not self.words.heading:
            return []
        taken = {"words": self.words} | {what: each for what, each in used.items() if each}
        parts = (f"the {what} from column {quoted(each.name)}" for what, each in taken.items())
        rest = [quoted(each.name) for each in self.columns if each.filled and each not in taken.values()]
        took = f"Took {itemised(parts)}."
        return [took, f"Passed over {itemised(rest)}."] if rest else [took]


def read_rating(cell: str) -> float | None:
    return None if cell.casefold() in _NOT_RATED else read_number(cell.removesuffix("%"))


def _header_of(layout: Layout) -> int:
    """Find the row of headings, or return -1. The layout may take the onset “s r” for the heading SR."""
    over_numbers = any(each.heading and each.filled and not each.wordy for each in layout.columns)
    named = any(each.chosen and each.heading for each in layout.columns)
    return max(layout.header.rows) if over_numbers or named else _heading_row(layout.grid)


def _tidied(body: Grid, is_word: Callable[[str], bool], *, headed: bool) -> Grid:
    """Give each word a row, and any number after it a column. A total is no word."""
    if len(body) == 1 and not headed and body.separator == "," and not any(map(is_numeric, body.cells(0))):
        return Grid(body.cells(0), body.numbers * len(body.cells(0)))
    if not any("\t" in each for each in body.lines):
        return _with_numbers_apart(body, is_word)
    return body.only(range(len(body) - 1)) if _TOTAL.fullmatch(body.cells(-1)[0]) else body


def _with_numbers_apart(body: Grid, is_word: Callable[[str], bool]) -> Grid:
    """A number may follow each word after a space. If the feature table has it, it is a tone instead."""
    found = [_WITH_A_NUMBER.fullmatch(each) for each in body.lines]
    numbered = [each for each in found if each and is_numeric(each[2])]
    if 2 * len(numbered) <= len(found) or is_word(numbered[0][0]):
        return body
    lines = [f"{each[1]}\t{each[2]}" if each else line for each, line in zip(found, body.lines, strict=True)]
    return Grid(lines, body.numbers, body.margin, body.separator)
