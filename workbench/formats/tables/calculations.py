"""Telling a spreadsheet's working, such as harmony, Z and likelihood, from its constraints.

A general constraint is often the sum of some specific ones, so whole marks that add up prove nothing
alone. A column is a calculation if its formula, the weights, its heading or its fractions say so too.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.formats.tables.column import Column, Floats
from workbench.formats.tables.roles import Role

# A sheet shows its working rounded, perhaps to two decimals, and what is rounded is then worked on.
_ABSOLUTE_ERROR, _RELATIVE_ERROR = 0.011, 0.02
_MOST_EXAMINED = 30  # columns; in a table with more that have fractions, the fractions are marks
_MATHEMATICS = re.compile(r"\b(?:SUMPRODUCT|MMULT|EXP|LN|LOG\d*|POWER|SUMIFS?)\(|\$\d|\^", re.IGNORECASE)
_ON_TEXT = re.compile(
    r"\b(?:LEN|SUBSTITUTE|FIND|SEARCH|LEFT|RIGHT|MID|EXACT|\w*LOOKUP|REGEX\w*)\(", re.IGNORECASE
)
_REFERENCE = re.compile(r"\b([A-Z]{1,3})\$?\d+\b(?!\()")


def find_calculations(columns: Sequence[Column], tableaux: NDArray[np.intp]) -> None:
    """Give that role to the undecided columns that deserve it. `tableaux` numbers each row's tableau."""
    sheet = _Sheet(columns, tableaux)
    suspects = [each for each in sheet.undecided if each.filled and _is_suspect(each, sheet.weighted)]
    fractional = [each for each in suspects if not each.whole]
    # Each finding can show up another: a harmony is known by its exponential, and Z by that in turn.
    while found := [each for each in suspects if not each.role and sheet.shows(each, fractional)]:
        for each in found:
            each.role = Role.CALCULATION
    _sweep_rightwards(columns, tableaux)


def sums_to_one(column: Column, tableaux: NDArray[np.intp]) -> bool:
    """Whether each tableau shares out 1 or 100, or has nothing. Its last may have been cut short."""
    totals = np.bincount(tableaux, np.nan_to_num(column.values))
    totals = totals[: -1 if len(totals) > 2 else None]
    shared = totals[totals != 0]
    return bool(len(shared)) and any(np.allclose(shared, whole, rtol=_RELATIVE_ERROR) for whole in (1, 100))


def _is_suspect(column: Column, weighted: Sequence[Column]) -> bool:
    unweighted = bool(weighted) and not column.weight
    return unweighted or not column.counts or bool(column.formula) or column.suggested is Role.CALCULATION


def _close(values: Floats, expected: Floats) -> bool:
    known = np.isfinite(values) & np.isfinite(expected)
    enough = 2 * known.sum() > len(values) and values[known].any()
    return bool(enough) and np.allclose(values[known], expected[known], _RELATIVE_ERROR, _ABSOLUTE_ERROR)


class _Sheet:
    def __init__(self, columns: Sequence[Column], tableaux: NDArray[np.intp]) -> None:
        self.columns, self.tableaux = columns, tableaux
        self.undecided = [each for each in columns if not each.role]
        self.weighted = [each for each in columns if each.weight and each.role in (None, Role.CONSTRAINT)]
        self.by_letter = {each.letter: each for each in columns}

    def shows(self, column: Column, fractional: Sequence[Column]) -> bool:
        """Whether the sheet shows the column to be a calculation, going by the surest evidence first."""
        if column.named is Role.FREQUENCY and all(each.role is not Role.FREQUENCY for each in self.columns):
            return False  # In a perfect fit, what was observed follows from the harmony too.
        if column.named is Role.CALCULATION:
            return not (column.weight and column.counts)
        if column.weight and column.suggested is not Role.CALCULATION:
            return False
        if _ON_TEXT.search(column.formula):
            return False  # A formula that looks at the letters of a form is counting violations.
        if column.formula and self._is_working(column):
            return True
        if self._is_harmony(column) or (
            column.suggested is Role.CALCULATION and self._is_unlike_marks(column)
        ):
            return True
        if not column.whole and self._after_gap(column) and not self.weighted:
            return True
        others = [each for each in self.columns if each is not column and each.role is Role.CALCULATION]
        if len(fractional) <= _MOST_EXAMINED:
            others += [each for each in fractional if each is not column]
        if any(self._is_exponent(column, each) for each in others):
            return True
        return any(
            _close(column.values, result)
            for each in self.columns
            if each.role is Role.CALCULATION and not column.whole
            for result in self._results(each.values)
        )

    def _after_gap(self, column: Column) -> bool:
        """Whether an empty column sets it off from marks that are all whole."""
        before = self.columns[column.place - 1]
        marks = [each for each in self.undecided if each.place < before.place and each.filled]
        return not (before.heading or before.filled) and bool(marks) and all(each.whole for each in marks)

    def _is_working(self, column: Column) -> bool:
        """Whether its formula does mathematics, or draws on the frequencies or on another calculation."""
        used = (self.by_letter.get(letter) for letter in _REFERENCE.findall(column.formula))
        roles = {each.role for each in used if each}
        return bool(_MATHEMATICS.search(column.formula) or roles & {Role.CALCULATION, Role.FREQUENCY})

    def _other_marks(self, column: Column) -> list[Column]:
        return [each for each in self.undecided if not each.role and each is not column and each.whole]

    def _is_harmony(self, column: Column) -> bool:
        """Whether it is the sum of the other columns under the sheet's weights, or under some weights."""
        if weighted := [each for each in self.weighted if each is not column]:
            weights = np.nan_to_num(Column(0, "", "", "", [each.weight for each in weighted]).values)
            harmony = weights @ np.nan_to_num([each.values for each in weighted])
            return _close(abs(column.values), abs(harmony))
        others = self._other_marks(column)
        if not 1 < len(others) < len(column.cells) or not np.isfinite(column.values).all():
            return False
        marks = np.nan_to_num([each.values for each in others]).T
        weights, _, rank, _ = np.linalg.lstsq(marks, column.values)
        # With no rows to spare, any column would be such a sum.
        spare = len(np.unique(marks[marks.any(axis=1)], axis=0)) - rank
        telling = column.suggested is Role.CALCULATION or (not column.whole and spare > 1)
        several = (abs(weights) > _ABSOLUTE_ERROR).sum() > 1
        return bool(spare and telling and several) and _close(column.values, marks @ weights)

    def _is_unlike_marks(self, column: Column) -> bool:
        """Fractions among whole marks, or negative numbers among positive ones."""
        others = self._other_marks(column)
        positive = all(each.counts for each in others)
        return bool(others) and not column.short and (not column.whole or (positive and not column.counts))

    def _is_exponent(self, column: Column, other: Column) -> bool:
        """Whether the other column is what MaxEnt makes of this one, taken as a harmony."""
        telling = len(set(column.cells)) > 1 or column.suggested is Role.CALCULATION
        return telling and any(_close(other.values, result) for result in self._from_harmony(column.values))

    def _totals(self, values: Floats) -> Floats:
        return np.bincount(self.tableaux, np.nan_to_num(values)).astype(np.float64)[self.tableaux]

    def _from_harmony(self, values: Floats) -> list[Floats]:
        """Its exponential, and that as a total, a share and a share's logarithm. It may have either sign."""
        results = []
        with np.errstate(all="ignore"):
            for powers in (np.exp(values), np.exp(-values)):
                totals = self._totals(powers)
                results += [powers, totals, powers / totals, np.log(powers / totals)]
        return results

    def _results(self, values: Floats) -> list[Floats]:
        """What a MaxEnt sheet works out from any column of its working."""
        with np.errstate(all="ignore"):
            totals = self._totals(values)
            return [*self._from_harmony(values), totals, values / totals, np.log(values), np.log10(values)]


def _sweep_rightwards(columns: Sequence[Column], tableaux: NDArray[np.intp]) -> None:
    """Extend the calculations that were found to their neighbours.

    Most columns to the right of the first one are calculations too. So is one just before it that has a
    heading such as H.
    """
    marks = [
        each.place
        for each in columns
        if each.role in (None, Role.CONSTRAINT) and each.heading and not each.suggested
    ]
    working = [
        each.place for each in columns if each.role is Role.CALCULATION and marks and each.place > marks[0]
    ]
    if not working:
        return
    for column in reversed(columns[marks[0] + 1 : working[0]]):
        # With every weight at zero, the harmony is the same in all rows.
        worked = column.suggested and (
            not column.whole or (column.filled and not column.variety and column.full)
        )
        if column.role or column.weight or column.named is Role.FREQUENCY or not worked:
            break
        column.role = Role.CALCULATION
    weighted = any(each.weight for each in columns)
    for column in columns[working[0] :]:
        if column.role or not column.filled or (column.weight and column.counts):
            continue
        if column.suggested is Role.FREQUENCY and not any(each.role is Role.FREQUENCY for each in columns):
            observed = column.named or "obs" in column.heading.casefold()
            column.role = Role.FREQUENCY if observed else Role.CALCULATION
            continue
        varies = np.diff(column.values)[np.diff(tableaux) == 0].any()
        if (
            column.counts
            and column.heading
            and varies
            and not (weighted or column.suggested or column.formula)
        ):
            column.doubt = "it holds counts, though it stands among the calculations"
        else:
            column.role = Role.CALCULATION
