"""Marks and frequencies, read a block at a time. Each distinct spelling is read once."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError
from workbench.core.ot.notation import read_frequency, read_marks
from workbench.core.ot.violations import Violations
from workbench.core.wording import itemised, quoted

REWARDS = "Negative marks were kept as they are: they reward a candidate."

_CELLS_AT_ONCE = 2**16  # few enough to stay in the processor's cache
_LONGEST_CELL, _LONGEST_FREQUENCY = 1000, 100  # characters
_LARGEST = 1e15
_PACKED = 8  # cells of up to this many bytes are compared as integers
_NOTHING = {"-", "–", "—", "✓", "✔", "√", "NA"}
_YES = {"yes", "y", "true", "w", "winner", "opt", "optimal", "*", "+", "->", "=>", "👉", "\uf046"}
_NO = {"no", "n", "false", "l", "loser", "-", "–", "—", "na"}
_YES_OR_NO = _YES | _NO | {"x"}
# A number in any spelling, a workbook's error or unworked formula, or stars with a comparative W or L.
_NUMERIC = re.compile(
    r"""[-−+]?[\d.,'’ ]*\d(?:[eE][-+]?\d+)?\ ?[%!]? | \#[A-Z/0]+[!?]? | =.*(?:\(|[A-Z]\$?\d).*
      | [*∗!\ ()]*[*∗!][*∗!\ ()]* | [WLe]
      | [WL][\ ,:_]*(?:[*∗!\ ]+|[\d₀-₉]+) | (?:[*∗!\ ]+|[\d₀-₉]+)!?[\ ,:]*[WL]""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([., '’])\d{3})(?:\1\d{3})*")
_DECIMAL = re.compile(r"\d+([.,])\d+")

_SMALL = np.full(256, -1, np.int8)  # a short cell's marks by its first byte; -1 if it needs reading
_SMALL[list(b"\t*0123456789")] = [0, 1, *range(10)]


@lru_cache(maxsize=2**12)
def is_numeric(cell: str) -> bool:
    """Whether a cell could stand under a constraint, a frequency or a calculation."""
    return len(cell) <= _LONGEST_CELL and bool(_NUMERIC.fullmatch(cell))


def is_text(cell: str) -> bool:
    return bool(cell) and not is_numeric(cell) and cell not in _NOTHING


def is_yes_or_no(cell: str) -> bool:
    return cell.casefold() in _YES_OR_NO


@lru_cache(maxsize=2**12)
def value_of(cell: str) -> float:
    """Roughly what a cell is worth, for telling what its column holds. It is NaN if it is no number."""
    if is_text(cell) or cell.startswith(("=", "#")):
        return math.nan
    try:
        value = float(cell.rstrip("%! ").replace(",", ".").replace("−", "-"))
    except ValueError:
        return cell.count("*") + cell.count("∗")
    return value if abs(value) <= _LARGEST else math.nan


class MarkReader:
    """Reads rows of tab-separated marks. `place` words a row and a column for an error."""

    def __init__(self, place: Callable[[int, int], str]) -> None:
        self._place = place
        self._known: dict[bytes, float] = {}

    def read(self, rows: Sequence[str], width: int) -> Violations:
        """Every row must hold exactly `width` cells."""
        marks: Violations = np.zeros((len(rows), width), np.int32)
        step = _CELLS_AT_ONCE // max(width, 1) + 1
        for first in range(0, len(rows) if width else 0, step):
            block = self._block(rows[first : first + step], first, width)
            if block.dtype.kind == "f" and marks.dtype.kind != "f" and (block % 1).any():
                marks = marks.astype(np.float64)
            marks[first : first + step] = block.reshape(-1, width)
        return marks

    def notes(self) -> Iterator[str]:
        if nothing := sorted({cell.decode().strip() for cell in self._known} & _NOTHING):
            yield f"Cells that hold {itemised(map(quoted, nothing))} were read as no marks."

    def _block(self, rows: Sequence[str], first: int, width: int) -> NDArray[Any]:
        """Return the marks of some rows as one flat array. `first` is the place of the first among all rows.

        Empty cells and single digits or stars are looked up by their byte. The other cells are packed into
        integers, so that NumPy can find the distinct spellings and Python reads only one of each.
        """
        data = "\t".join([*rows, " " * _PACKED]).encode(errors="replace")
        codes = np.frombuffer(data, np.uint8)
        if len(data) - _PACKED == 2 * len(rows) * width:  # as when every cell is one digit
            digits = codes[:-_PACKED:2] - np.uint8(ord("0"))
            if digits.max() <= 9:
                return digits
        ends = np.flatnonzero(codes == ord("\t"))
        starts = np.concatenate([[0], ends[:-1] + 1])
        small, sizes = _SMALL.take(codes.take(starts)), ends - starts
        others = np.flatnonzero((sizes > 1) | (small < 0))
        if not len(others):
            return small
        spans = np.minimum(sizes[others, None], _PACKED)
        letters = codes[starts[others, None] + np.arange(_PACKED)] * (np.arange(_PACKED) < spans)
        # A longer cell gets a key of its own, which no text can have: its first byte is zero.
        keys = np.where(
            sizes[others] > _PACKED, others.astype("<u8") << np.uint64(8), letters.view("<u8")[:, 0]
        )
        _, examples, kinds = np.unique(keys, return_index=True, return_inverse=True)
        found = np.zeros(len(examples))
        for kind in np.argsort(examples).tolist():  # in the file's order, so that the first fault is named
            cell = int(others[examples[kind]])
            try:
                found[kind] = self._value(data[starts[cell] : ends[cell]])
            except InputError as error:
                raise error.at(self._place(first + cell // width, cell % width)) from None
        values = small.astype(np.float64)
        values[others] = found[kinds]
        return values

    def _value(self, cell: bytes) -> float:
        if cell not in self._known:
            text = cell.decode().strip()
            if len(text) > _LONGEST_CELL or re.search(r"\d[\s!]+\d", text):
                raise InputError(f"{quoted(text)} is not a count of marks; write a number or asterisks")
            self._known[cell] = 0 if text in _NOTHING else read_marks(text)
        return self._known[cell]


def read_frequencies(
    cells: Sequence[str], place: Callable[[int], str], separator: str
) -> NDArray[np.float64]:
    """A column of counts, proportions or winner marks. The whole column decides what `1,500` means."""
    spellings = dict.fromkeys(cells, 0.0)
    points = {
        match[1]
        for cell in spellings
        if (match := _DECIMAL.fullmatch(cell.rstrip("% "))) and not _GROUPED.fullmatch(cell)
    }
    # Semicolons come from countries that write 1.500 for 1500. A workbook's numbers need no reading.
    counts = any(cell.isdigit() and cell not in {"0", "1"} for cell in spellings)
    point_in_doubt = separator == ";" or (counts and bool(separator))
    for cell in spellings:
        try:
            spellings[cell] = _frequency(cell, points, point_in_doubt)
        except InputError as error:
            raise error.at(place(cells.index(cell))) from None
    return np.fromiter(map(spellings.__getitem__, cells), np.float64, len(cells))


def _frequency(cell: str, points: set[str], point_in_doubt: bool) -> float:
    """`points` holds the signs that other cells of the column clearly use as their decimal point."""
    if cell.casefold() in _YES | _NO:
        return float(cell.casefold() in _YES)
    if len(cell) > _LONGEST_FREQUENCY:
        raise InputError(f"{quoted(cell)} is not a number")
    if cell.endswith("%"):
        return read_frequency(cell[:-1]) / 100
    if grouped := _GROUPED.fullmatch(cell):
        mark = grouped[1]
        if mark not in ".," or cell.count(mark) > 1 or (points and mark not in points):
            cell = cell.replace(mark, "")
        elif points == {mark}:
            cell = cell.replace(mark, ".")
        elif mark == "." and point_in_doubt:
            raise InputError(
                f"“{cell}” is ambiguous: it could be a whole number or a decimal; "
                f"write {cell.replace('.', '')} or {cell}0"
            )
    if (frequency := read_frequency(cell)) > _LARGEST:
        raise InputError(f"{quoted(cell)} is too large for a frequency")
    return frequency
