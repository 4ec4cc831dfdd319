"""Harmonic ordering under a stratified hierarchy, as the book defines it (2.9 and table 3.4).

Marks within a stratum are pooled. The book's learners work in that way, but a pooled optimum may win
under no total refinement at all. The module `domination` says what does.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.violations import Indices, Violations

_DECIMALS = 9


def pooled(violations: Violations, hierarchy: Hierarchy) -> Violations:
    """Add up each candidate's marks by stratum, with the highest stratum first."""
    if not hierarchy.levels:
        return np.zeros((len(violations), 1), np.int32)
    order, starts = _layout(hierarchy)
    return _rounded(np.add.reduceat(violations.take(order, axis=1), starts, axis=1))


def _rounded(sums: Violations) -> Violations:
    """Sums of fractions differ in their last digits, and 0.2 + 0.1 must tie with 0.3."""
    return sums.round(_DECIMALS) if sums.dtype.kind == "f" else sums


@lru_cache(maxsize=4)
def _layout(hierarchy: Hierarchy) -> tuple[Indices, Indices]:
    """Return the columns in order, and where each stratum starts. Tableau after tableau asks for the same."""
    return np.array(hierarchy.order), np.cumsum([0, *map(len, hierarchy.strata[:-1])])


def harmonic_order(violations: Violations, hierarchy: Hierarchy) -> Indices:
    """Return the rows from most to least harmonic. Rows that tie keep their order."""
    return np.lexsort(pooled(violations, hierarchy).T[::-1])


def optima(violations: Violations, hierarchy: Hierarchy, among: Sequence[int] | None = None) -> list[int]:
    """Return the most harmonic of all the rows, or of those in `among`."""
    if among is not None:
        return [among[row] for row in optima(violations[list(among)], hierarchy)]
    rows = np.arange(len(violations))
    for stratum in pooled(violations, hierarchy).T:
        if len(rows) <= 1:
            break
        marks = stratum[rows]
        rows = rows[marks == marks.min()]
    best: list[int] = rows.tolist()
    return best


class Competitions:
    """Many tableaux laid end to end, to be evaluated at once. Rows are counted through them all."""

    def __init__(self, tables: Sequence[Violations]) -> None:
        sizes = list(map(len, tables))
        self.starts = np.cumsum([0, *sizes])
        self.tableau_of_row = np.repeat(np.arange(len(tables)), sizes)
        self.columns = np.ascontiguousarray(np.concatenate(tables).T) if tables else np.zeros((0, 0))

    def optimal(self, hierarchy: Hierarchy, *, pool: bool = True) -> NDArray[np.bool_]:
        """Say which rows are among the `optima` of their tableau.

        Without `pool`, a row must do best on each constraint of a stratum. It then wins however the strata
        are ordered, and a tableau in which that order matters has no such row.
        """
        rows = np.arange(len(self.tableau_of_row))
        for stratum in hierarchy.strata:
            starts, sizes = runs(self.tableau_of_row[rows])
            if len(starts) == len(rows):
                break
            columns = [self.columns[each].take(rows) for each in stratum]
            best = (
                marks == np.minimum.reduceat(marks, starts).repeat(sizes)
                for marks in ([_rounded(reduce(np.add, columns))] if pool else columns)
            )
            rows = rows[reduce(np.logical_and, best)]
        optimal = np.zeros(len(self.tableau_of_row), np.bool_)
        optimal[rows] = True
        return optimal


def runs(tableau_of_row: NDArray[np.integer]) -> tuple[Indices, Indices]:
    """Return where each tableau starts among some rows, and how many of them it has."""
    opens = np.ones(len(tableau_of_row) + 1, np.bool_)
    opens[1:-1] = tableau_of_row[1:] != tableau_of_row[:-1]
    edges = opens.nonzero()[0]
    return edges[:-1], edges[1:] - edges[:-1]
