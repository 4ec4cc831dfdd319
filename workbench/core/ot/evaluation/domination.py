"""Strict domination as filtering: each constraint in turn keeps the survivors that violate it least."""

from collections.abc import Iterable

from workbench.core.ot.bits import column_sets, members
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.violations import Violations


class Filters:
    """The constraints of one tableau, as filters on its candidates.

    A set of candidates is an integer with a bit for each row. Each constraint sorts the candidates into
    order classes, from those with the fewest marks to those with the most, and that is all that strict
    domination needs to know of it.
    """

    def __init__(self, violations: Violations) -> None:
        self.everyone: int = (1 << len(violations)) - 1
        self.order_classes: list[list[int]] = [[] for _ in range(violations.shape[1])]
        for marks in sorted(set(violations.ravel().tolist())):
            for classes, rows in zip(self.order_classes, column_sets(violations == marks), strict=True):
                if rows:
                    classes.append(rows)

    def keep(self, survivors: int, constraint: int) -> int:
        """Return the survivors that have the fewest marks on the constraint."""
        for rows in self.order_classes[constraint]:
            if best := survivors & rows:
                return best
        return survivors

    def optima(self, order: Iterable[int], among: int = 0) -> int:
        """Return what a total ranking lets through: one candidate, or several with the same marks."""
        survivors = among or self.everyone
        for constraint in order:
            if not survivors & (survivors - 1):  # Only one is left.
                break
            survivors = self.keep(survivors, constraint)
        return survivors

    def compared_with(self, row: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Return, for each constraint, the candidates with more marks than this one, and those with fewer."""
        worse, better, bit = [], [], 1 << row
        for classes in self.order_classes:
            fewer = 0
            for rows in classes:
                if rows & bit:
                    worse.append(self.everyone ^ fewer ^ rows)
                    break
                fewer |= rows
            better.append(fewer)
        return tuple(worse), tuple(better)

    def simply_bounded_by(self, row: int) -> int:
        """Return the candidates that this one harmonically bounds: never better, and somewhere worse."""
        alike, better, bit = self.everyone, 0, 1 << row
        for classes in self.order_classes:
            for rows in classes:
                if rows & bit:
                    alike &= rows
                    break
                better |= rows
        return self.everyone ^ (better | alike)

    def rivals(self, winners: int, hierarchy: Hierarchy) -> int:
        """Return the candidates that beat the winners, which share their marks, under some refinement.

        A candidate does so if some constraint prefers it in the first stratum that tells the two apart.
        """
        undecided, rivals = self.everyone & ~winners, 0
        for stratum in hierarchy.strata:
            tied = self.everyone
            for constraint in stratum:
                for rows in self.order_classes[constraint]:
                    if rows & winners:
                        tied &= rows
                        break
                    rivals |= undecided & rows
            if not (undecided := undecided & tied):
                break
        return rivals

    def counterexample(self, parses: int, hierarchy: Hierarchy) -> int:
        """Return the optima of a total refinement under which none of the parses wins, or else 0."""
        best = self.optima(hierarchy.order)
        if not best & parses:
            return best
        rivals = self.rivals(best, hierarchy)
        others = members(rivals & ~parses) if rivals & ~parses else []
        results = (self._optima_favouring(1 << other, hierarchy, rivals | best) for other in others)
        return next((each for each in results if not each & parses), 0)

    def _optima_favouring(self, candidate: int, hierarchy: Hierarchy, survivors: int) -> int:
        """Return the optima of a refinement under which the candidate wins, if there is such a refinement.

        As in RCD, the constraints of a stratum that do not eliminate the candidate are applied first.
        """
        for stratum in hierarchy.strata:
            waiting = list(stratum)
            while waiting and survivors != candidate:
                eliminating = []
                for constraint in waiting:
                    if (kept := self.keep(survivors, constraint)) & candidate:
                        survivors = kept
                    else:
                        eliminating.append(constraint)
                if len(eliminating) == len(waiting):
                    return self.optima(hierarchy.order, survivors)
                waiting = eliminating
        return survivors
