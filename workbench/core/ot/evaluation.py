"""What wins, and how probably. It is decided here for the screen, the exports and the analyses."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.bits import flags, members
from workbench.core.ot.contenders import Fate, fates
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pooling import cancel_marks, harmonic_order, optima, pooled
from workbench.core.ot.steps import Grammar
from workbench.core.ot.tableau import Tableau
from workbench.core.ot.weights import Weights

Rows = NDArray[np.intp]


def evaluate(tableau: Tableau, grammar: Grammar, *, pool: bool = False, noise: bool = True) -> "Evaluation":
    """`pool` adds up the marks within a stratum, as the book does. Without `noise`, nothing is sampled."""
    # Ranking values with no noise, as Praat's files have, are an ordinary ranking.
    if isinstance(grammar, Weights) and (grammar.model != "stochastic-ot" or (noise and grammar.noise)):
        return Weighted(tableau, grammar if noise or not grammar.noise else replace(grammar, noise=0))
    return Pooled(tableau, grammar.hierarchy) if pool else Ranked(tableau, grammar.hierarchy)


class Evaluation(ABC):
    """One tableau under one grammar. Each answer is worked out when it is first asked for."""

    def __init__(self, tableau: Tableau, hierarchy: Hierarchy) -> None:
        self.tableau, self.hierarchy = tableau, hierarchy

    @cached_property
    def order(self) -> list[int]:
        """Every row, the optima first and the others from most to least harmonic."""
        rows: list[int] = self._order().tolist()
        return rows

    @abstractmethod
    def _order(self) -> Rows: ...

    @property
    @abstractmethod
    def optimal(self) -> list[int]:
        """The rows that win, as they stand in `order`."""

    @property
    def undecided(self) -> bool:
        """Whether the choice among the optima depends on how some stratum is ordered."""
        return False

    @cached_property
    def defeats(self) -> Rows:
        """For each row, the stratum in which it loses. For a row that never does, it is one past the last."""
        return np.full(len(self.tableau), len(self.hierarchy.strata))

    def fatal_marks(self, row: int) -> dict[int, int]:
        """For a loser, the constraints that defeat it, and which mark of each is fatal, counting from 1."""
        return {}


class _ByStrata(Evaluation):
    def _order(self) -> Rows:
        rows = harmonic_order(self.tableau.violations, self.hierarchy)
        return rows[np.argsort(-self.defeats[rows], kind="stable")]


class Ranked(_ByStrata):
    """Strict domination. The optima are the candidates that win under some ordering of the strata."""

    @cached_property
    def _fates(self) -> list[Fate]:
        sieve = self.tableau.sieve
        return list(fates(sieve, self.hierarchy.dominators, sieve.everyone))

    @cached_property
    def defeats(self) -> Rows:
        strata = self.hierarchy.strata
        level = {each: place for place, stratum in enumerate(strata) for each in stratum}
        losers = [0] * len(strata)
        for fate in self._fates:
            if fate.fatal is not None:
                losers[level[fate.fatal]] |= fate.rows
        defeats = np.full(len(self.tableau), len(strata))
        for place, rows in enumerate(losers):
            if rows:
                defeats[flags(rows, len(defeats))] = place
        return defeats

    @cached_property
    def _winners(self) -> list[int]:
        """Sets of rows that win together. Only those that could beat one refinement's optimum are tried."""
        sieve = self.tableau.sieve
        best = sieve.optima(self.hierarchy.order)
        rivals = fates(sieve, self.hierarchy.dominators, sieve.threats(best, self.hierarchy))
        return [best, *(fate.rows for fate in rivals if fate.wins)]

    @cached_property
    def optimal(self) -> list[int]:
        rows = members(sum(self._winners))
        if self.undecided:
            rows = [rows[each] for each in harmonic_order(self.tableau.violations[rows], self.hierarchy)]
        return rows

    @property
    def undecided(self) -> bool:
        return len(self._winners) > 1

    def fatal_marks(self, row: int) -> dict[int, int]:
        """Even under the ordering that is kindest to it, one of these constraints removes it."""
        survivors = next(fate.survivors for fate in self._fates if fate.rows >> row & 1)
        stratum, marks = list(self.hierarchy.strata[self.defeats[row]]), self.tableau.violations
        fewest = marks[np.ix_(members(survivors), stratum)].min(axis=0).tolist()
        return {
            each: max(1, int(least) + 1)
            for each, least in zip(stratum, fewest, strict=True)
            if marks[row, each] > least
        }


class Pooled(_ByStrata):
    """The book's harmonic ordering (2.9), in which the marks within a stratum are added up."""

    @cached_property
    def defeats(self) -> Rows:
        marks = self.tableau.violations
        sums = pooled(marks, self.hierarchy)
        worse = sums != sums[harmonic_order(marks, self.hierarchy)[0]]
        return np.where(worse.any(axis=1), worse.argmax(axis=1), len(self.hierarchy.strata))

    @cached_property
    def optimal(self) -> list[int]:
        return optima(self.tableau.violations, self.hierarchy)

    def fatal_marks(self, row: int) -> dict[int, int]:
        """In the deciding stratum, a loser's extra marks are first offset by the optimum's (table 3.4)."""
        stratum = list(self.hierarchy.strata[self.defeats[row]])
        best = self.tableau.violations[self.order[0], stratum]
        offset, extra = cancel_marks(best, self.tableau.violations[row, stratum])
        spare, fatal = offset.sum(), {}
        for place in np.flatnonzero(extra).tolist():
            if extra[place] > spare:
                fatal[stratum[place]] = max(1, int(best[place] + spare) + 1)
            spare = max(0, spare - extra[place])
        return fatal


class Weighted(Evaluation):
    """Weights, or ranking values with noise. The optima are the likeliest candidates."""

    def __init__(self, tableau: Tableau, weights: Weights) -> None:
        super().__init__(tableau, weights.hierarchy)
        self.weights = weights

    @cached_property
    def probabilities(self) -> NDArray[np.float64]:
        return self.weights.probabilities(self.tableau)

    @cached_property
    def _shortfalls(self) -> NDArray[np.float64]:
        """How far each row is behind the likeliest. Without noise the harmonies say so, and need no sum."""
        if self.weights.noise:
            behind: NDArray[np.float64] = self.probabilities.max() - self.probabilities
            return behind
        return self.weights.shortfalls(self.tableau.violations)

    def _order(self) -> Rows:
        marks = self.tableau.violations
        if self.weights.model == "stochastic-ot":
            rows = harmonic_order(marks, self.hierarchy)
        else:
            rows = np.argsort(self.weights.shortfalls(marks), kind="stable")
        return rows[np.argsort(self._shortfalls[rows], kind="stable")]

    @cached_property
    def optimal(self) -> list[int]:
        return self.order[: np.count_nonzero(self._shortfalls == 0)]
