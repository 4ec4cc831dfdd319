"""The contenders of all inputs in one integer, so that a constraint filters every tableau at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.bits import bytes_for, column_sets, set_of
from workbench.core.ot.violations import Violations

_CHUNK = 1 << 22  # bits unpacked at a time
_BITS_OF_A_BYTE = 8


class Packing:
    """Each tableau has a field with a bit for each contender, and a spare bit on top.

    Adding a field of ones carries into the spare bit just when the field has a survivor. So a few
    integer operations ask of every tableau whether anyone would be left.
    """

    def __init__(self, tables: Sequence[Violations]) -> None:
        sizes = np.array([len(table) for table in tables])
        widths = _widths(sizes)
        self._starts = np.cumsum(widths + 1) - widths - 1
        self.bits = int((widths + 1).sum())
        tops = self._starts + widths
        self._tops = [(set_of(tops[widths == each].tolist()), each) for each in set(widths.tolist())]
        self._spare = set_of(tops.tolist())
        self._ones = (1 << self.bits) - 1 ^ self._spare

        tableau_of_row = np.repeat(np.arange(len(tables)), sizes)
        firsts = np.cumsum(sizes) - sizes
        places = self._starts[tableau_of_row] + np.arange(len(tableau_of_row)) - firsts[tableau_of_row]
        self.everyone = self._sets(places, np.ones((len(places), 1), np.bool_))[0]
        # For each constraint, and each binary digit of the order classes from the highest, who has a 0.
        self._digits: list[list[int]] = []
        for column in np.concatenate(tables).T:
            marks = np.unique(column, return_inverse=True)[1]
            classes = np.unique(tableau_of_row * len(tableau_of_row) + marks, return_inverse=True)[1]
            classes -= np.minimum.reduceat(classes, firsts)[tableau_of_row]
            digits = np.arange(int(classes.max()).bit_length())[::-1]
            self._digits.append(self._sets(places, classes[:, None] >> digits & 1 == 0))

    def _sets(self, places: NDArray[np.intp], table: NDArray[np.bool_]) -> list[int]:
        spread = np.zeros((self.bits, table.shape[1]), np.bool_)
        spread[places] = table
        return column_sets(spread)

    def keep(self, survivors: int, constraint: int) -> int:
        """Return, in each tableau, the survivors that violate the constraint least."""
        for better in self._digits[constraint]:
            kept = survivors & better
            if kept and kept != survivors:
                filled = fields = kept + self._ones & self._spare
                for tops, width in self._tops:
                    fields -= (filled & tops) >> width
                survivors ^= (survivors ^ kept) & fields
        return survivors

    def unpack(self, languages: Sequence[int]) -> NDArray[np.int32]:
        """Given sets with one survivor in each tableau, return its place among that tableau's contenders."""
        length, step = bytes_for(self.bits), max(1, _CHUNK // self.bits)
        found = np.empty((len(languages), len(self._starts)), np.int32)
        for start in range(0, len(languages), step):
            packed = b"".join(each.to_bytes(length, "little") for each in languages[start : start + step])
            bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(np.bool_)
            places = np.flatnonzero(bits) % (length * _BITS_OF_A_BYTE)
            found[start : start + step] = places.reshape(-1, len(self._starts)) - self._starts
        return found


def _widths(sizes: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each width costs operations and each unused bit costs memory, so similar sizes share a width."""
    widths, width = np.empty_like(sizes), sizes.max()
    for size in np.unique(sizes)[::-1]:
        smaller = sizes[sizes <= size]
        if (width - size) * len(smaller) > sizes.sum():
            width = size
        widths[sizes == size] = width
    return widths
