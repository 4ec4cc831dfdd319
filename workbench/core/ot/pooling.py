"""Harmonic ordering under a stratified hierarchy, as the book defines it (2.9 and table 3.4).

Marks within a stratum are pooled. The book's learners work so, but a pooled optimum may win under no
total refinement at all. `evaluation` says what does.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.tableau import Violations

_DECIMALS = 9


def pooled(violations: Violations, hierarchy: Hierarchy) -> Violations:
    """Each candidate's marks added up by stratum, highest first."""
    if not hierarchy.levels:
        return np.zeros((len(violations), 1), np.int32)
    order, starts = _layout(hierarchy)
    return _rounded(np.add.reduceat(violations.take(order, axis=1), starts, axis=1))


def _rounded(sums: Violations) -> Violations:
    """Sums of fractions differ in their last digits, and 0.2 + 0.1 must tie with 0.3."""
    return sums.round(_DECIMALS) if sums.dtype.kind == "f" else sums


@lru_cache(maxsize=4)
def _layout(hierarchy: Hierarchy) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The columns in order, and where each stratum starts. Tableau after tableau asks for the same."""
    return np.array(hierarchy.order), np.cumsum([0, *map(len, hierarchy.strata[:-1])])


def harmonic_order(violations: Violations, hierarchy: Hierarchy) -> NDArray[np.intp]:
    """The rows from most to least harmonic. Rows that tie keep their order."""
    return np.lexsort(pooled(violations, hierarchy).T[::-1])


def optima(violations: Violations, hierarchy: Hierarchy, among: Sequence[int] | None = None) -> list[int]:
    """The most harmonic rows. Given the parses of an overt form as `among`, this is interpretive parsing."""
    if among is not None:
        return [among[row] for row in optima(violations[list(among)], hierarchy)]
    rows = np.arange(len(violations))
    for stratum in pooled(violations, hierarchy).T:
        if len(rows) < 2:
            break
        marks = stratum[rows]
        rows = rows[marks == marks.min()]
    best: list[int] = rows.tolist()
    return best


class Contests:
    """Many tableaux end to end, for questions about them all. A call for each would cost more."""

    def __init__(self, tables: Sequence[Violations]) -> None:
        sizes = list(map(len, tables))
        self.starts = np.cumsum([0, *sizes])
        self.owners = np.repeat(np.arange(len(tables)), sizes)
        self.columns = np.ascontiguousarray(np.concatenate(tables).T) if tables else np.zeros((0, 0))

    def optimal(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        """Which rows are among the `optima` of their tableau."""
        rows = np.arange(len(self.owners))
        best = np.zeros(len(rows), np.bool_)
        starts, sizes = _runs(self.owners)
        for stratum in hierarchy.strata:
            if len(starts) == len(rows):
                break
            marks = _rounded(reduce(np.add, (self.columns[each].take(rows) for each in stratum)))
            rows = rows[marks == np.minimum.reduceat(marks, starts).repeat(sizes)]
            starts, sizes = _runs(self.owners[rows])
        best[rows] = True
        return best

    def certain(self, hierarchy: Hierarchy) -> NDArray[np.bool_]:
        """Which rows win however each stratum is ordered. A tableau in which that order matters has none."""
        rows = np.arange(len(self.owners))
        for stratum in hierarchy.strata:
            starts, sizes = _runs(self.owners[rows])
            if len(starts) == len(rows):
                break
            marks = self.columns[list(stratum)][:, rows]
            rows = rows[
                (marks == np.minimum.reduceat(marks, starts, axis=1).repeat(sizes, axis=1)).all(axis=0)
            ]
        return np.isin(np.arange(len(self.owners)), rows)


def _runs(owners: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each tableau starts among some rows, and how many of them it has."""
    opens = np.ones(len(owners) + 1, np.bool_)
    opens[1:-1] = owners[1:] != owners[:-1]
    edges = opens.nonzero()[0]
    return edges[:-1], edges[1:] - edges[:-1]


def cancel_marks(winner: Violations, loser: Violations) -> tuple[Violations, Violations]:
    """Mark Cancellation: the marks of each that are left, token by token, once shared ones are struck out."""
    shared = np.minimum(winner, loser)
    return winner - shared, loser - shared
