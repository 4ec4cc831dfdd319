"""MaxEnt's sum over all the candidates of a lattice, which is the solution of a linear system."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from workbench.core.ot.evaluation.lattice import END, START, Lattice
from workbench.core.ot.violations import Floats

# Sums are taken relative to the best path, so a true one is at least 1. One that diverges solves to less.
_LEAST_TRUE_SUM = 0.5


class _Solved(NamedTuple):
    least: Floats  # for each state, the penalty of the best way to finish from it
    odds: Floats  # for each arc, e to the minus what taking it costs beyond that best way
    sums: Floats  # for each state, the summed odds of all the ways to finish
    system: Any  # the factorised matrix


class PathSums:
    """The sums for several lattices, which are worked out together."""

    def __init__(self, lattices: Sequence[Lattice]) -> None:
        sizes = [len(each.progress) for each in lattices]
        offsets = np.cumsum([0, *sizes[:-1]])
        shifts = np.repeat(offsets, [len(each.sources) for each in lattices])
        self._size, self._longest_path = sum(sizes), max(sizes)
        self._starts, self._ends = offsets + START, offsets + END
        self._sources = np.concatenate([each.sources for each in lattices]) + shifts
        self._targets = np.concatenate([each.targets for each in lattices]) + shifts
        self._marks = np.concatenate([each.marks for each in lattices], dtype=np.float64)
        self._leaving, self._first_arcs = np.unique(self._sources, return_index=True)
        self._latest: tuple[bytes, _Solved | None] = b"", None

    def logs(self, weights: Floats) -> Floats:
        """Return the log of each lattice's sum of e to the harmony. Cheap insertion makes it infinite."""
        if not (solved := self._solved(weights)):
            return np.full(len(self._starts), np.inf)
        logs: Floats = np.log(solved.sums[self._starts]) - solved.least[self._starts]
        return logs

    def moments(self, weights: Floats, tokens: Floats) -> tuple[Floats, Floats]:
        """Return the mean and covariance of each lattice's marks, summed over its tokens.

        No sum may diverge under these weights.
        """
        solved = self._solved(weights)
        assert solved
        onward, entering = solved.odds * solved.sums[self._targets], np.zeros(self._size)
        next_marks = np.zeros((self._size, len(weights)))
        next_marks[self._leaving] = np.add.reduceat(onward[:, None] * self._marks, self._first_arcs)
        to_come = solved.system.solve(next_marks) / solved.sums[:, None]
        entering[self._starts] = tokens / solved.sums[self._starts]
        uses = np.maximum(solved.system.solve(entering, trans="T")[self._sources] * onward, 0)
        # Each arc changes the marks that can be expected in all, and these changes are uncorrelated.
        changes = (self._marks + to_come[self._targets] - to_come[self._sources]) * np.sqrt(uses)[:, None]
        return tokens @ to_come[self._starts], changes.T @ changes

    def _solved(self, weights: Floats) -> _Solved | None:
        if self._latest[0] != weights.tobytes():
            self._latest = weights.tobytes(), self._solve(self._marks @ weights)
        return self._latest[1]

    def _solve(self, penalties: Floats) -> _Solved | None:
        from scipy.sparse import csc_array, eye_array  # It takes a fifth of a second to load.
        from scipy.sparse.linalg import splu

        if (least := self._least_penalties(penalties)) is None:
            return None
        odds = np.exp(least[self._sources] - (penalties + least[self._targets]))
        steps = csc_array((odds, (self._sources, self._targets)), shape=(self._size, self._size))
        try:
            system = splu(eye_array(self._size, format="csc") - steps)
        except RuntimeError:  # The matrix is singular, so the sum only just diverges.
            return None
        finished = np.zeros(self._size)
        finished[self._ends] = 1
        sums = system.solve(finished)
        return _Solved(least, odds, sums, system) if (sums >= _LEAST_TRUE_SUM).all() else None

    def _least_penalties(self, penalties: Floats) -> Floats | None:
        """Run the Bellman-Ford algorithm. There is no least penalty if going round a cycle is rewarded."""
        least = np.full(self._size, np.inf)
        least[self._ends] = 0
        for _ in range(self._longest_path):
            better = np.minimum.reduceat(penalties + least[self._targets], self._first_arcs)
            if np.array_equal(better, least[self._leaving]):
                return least
            least[self._leaving] = better
        return None
