"""Evaluation as filtering: each constraint in turn keeps the survivors that violate it least."""

from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray

from workbench.core.ot.bits import column_sets, members
from workbench.core.ot.hierarchy import Hierarchy


class Sieve:
    """A tableau's candidates as bit sets. For each constraint, `grades` groups them from best to worst."""

    def __init__(self, violations: NDArray[Any]) -> None:
        self.everyone: int = (1 << len(violations)) - 1
        self.grades: list[list[int]] = [[] for _ in range(violations.shape[1])]
        for marks in sorted(set(violations.ravel().tolist())):
            for grades, rows in zip(self.grades, column_sets(violations == marks), strict=True):
                if rows:
                    grades.append(rows)

    def keep(self, survivors: int, constraint: int) -> int:
        for grade in self.grades[constraint]:
            if best := survivors & grade:
                return best
        return survivors

    def optima(self, order: Iterable[int], among: int = 0) -> int:
        """What a total ranking lets through: one candidate, or several with the same marks."""
        survivors = among or self.everyone
        for constraint in order:
            if not survivors & (survivors - 1):
                break
            survivors = self.keep(survivors, constraint)
        return survivors

    def outdone(self, row: int) -> int:
        """The candidates that this one simply bounds: they are never better, and somewhere worse."""
        alike, better, bit = self.everyone, 0, 1 << row
        for grades in self.grades:
            for grade in grades:
                if grade & bit:
                    alike &= grade
                    break
                better |= grade
        return self.everyone ^ (better | alike)

    def upset(self, wanted: int, hierarchy: Hierarchy) -> int:
        """The optima of a total refinement under which no wanted candidate wins, or 0 if there is none."""
        best = self.optima(hierarchy.order)
        if not best & wanted:
            return best
        threats = self.threats(best, hierarchy)
        rivals = members(threats & ~wanted) if threats & ~wanted else []
        results = (self._favouring(1 << rival, hierarchy, threats | best) for rival in rivals)
        return next((each for each in results if not each & wanted), 0)

    def threats(self, best: int, hierarchy: Hierarchy) -> int:
        """The candidates that beat `best` under some refinement."""
        undecided, threats = self.everyone & ~best, 0
        for stratum in hierarchy.strata:
            level = self.everyone
            for constraint in stratum:
                for grade in self.grades[constraint]:
                    if grade & best:
                        level &= grade
                        break
                    threats |= undecided & grade
            if not (undecided := undecided & level):
                break
        return threats

    def _favouring(self, rival: int, hierarchy: Hierarchy, survivors: int) -> int:
        """The optima of a refinement that lets the rival win, if any does: its friends go first, as in RCD"""
        for stratum in hierarchy.strata:
            waiting = list(stratum)
            while waiting and survivors != rival:
                hostile = []
                for constraint in waiting:
                    if (kept := self.keep(survivors, constraint)) & rival:
                        survivors = kept
                    else:
                        hostile.append(constraint)
                if len(hostile) == len(waiting):
                    return self.optima(hierarchy.order, survivors)
                waiting = hostile
        return survivors
