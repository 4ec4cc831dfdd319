"""Whether any positive weights make every winner beat its rivals (Potts et al. 2010)."""

from typing import NamedTuple

import numpy as np

from workbench.core.ot.erc import fixed_differences, rank
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.violations import Floats, Indices

# In each round, so many of the pairs that the weights fail are added to the program.
BATCH = 200
_SOLVER_TOLERANCE, _DECIMALS = 1e-6, 9


class Solution(NamedTuple):
    """Neither is given if weights exist but are beyond the reach of floating point."""

    weights: tuple[float, ...] | None  # the least in total that put each winner ahead by 1
    conflict: tuple[Pair, ...]  # pairs that no weights satisfy, though some do if any one is left out


def solve(problem: Problem, gap: float, least: float) -> Solution:
    """Few pairs ever bind, so the program starts with none and takes in those that its answer fails."""
    marks = np.concatenate([each.violations for each in problem.tableaux], dtype=np.float64)
    starts = np.cumsum([0, *map(len, problem.tableaux)])[problem.pairs[:, 0]]
    advantages = marks[starts + problem.pairs[:, 2]] - marks[starts + problem.pairs[:, 1]]
    telling = advantages.any(axis=1)  # A loser with the winner's marks is flagged elsewhere.
    program = _Program(problem, advantages, gap, least)
    taken = np.zeros(0, np.intp)
    while (weights := program.weights(taken)) is not None:
        margins = np.where(telling, advantages @ weights, np.inf)
        margins[taken] = np.inf
        failed = np.flatnonzero(margins < 1 - _SOLVER_TOLERANCE)
        if not len(failed):
            return Solution(tuple(weights.round(_DECIMALS).tolist()), ())
        taken = np.concatenate([taken, failed[np.argsort(margins[failed], kind="stable")[:BATCH]]])
    # Whatever a ranking can do, weights can, though they may have to grow exponentially.
    if rank(problem.ercs + problem.fixed_ercs) is not None:
        return Solution(None, ())
    return Solution(None, tuple(map(problem.pair, program.conflict(np.sort(taken)))))


class _Program:
    def __init__(self, problem: Problem, advantages: Floats, gap: float, least: float) -> None:
        self.advantages, self.gap, self.least = advantages, gap, least
        self.fixed = fixed_differences(problem.fixed, advantages.shape[1])

    def weights(self, pairs: Indices | list[int]) -> Floats | None:
        from scipy.optimize import linprog  # half a second to load

        rows = np.concatenate([self.advantages[pairs], self.fixed])
        margins = np.concatenate([np.ones(len(pairs)), np.full(len(self.fixed), self.gap)])
        found = linprog(np.ones(rows.shape[1]), -rows, -margins, bounds=(self.least, None))
        return found.x if found.success else None

    def conflict(self, pairs: Indices) -> list[int]:
        """Bisect for the shortest beginning that fails, keep its last pair, and search before it."""
        needed: list[int] = []
        end = len(pairs)
        while self.weights(needed) is not None:
            fine = 0
            while end - fine > 1:
                middle = (fine + end) // 2
                if self.weights([*needed, *pairs[:middle]]) is None:
                    end = middle
                else:
                    fine = middle
            end -= 1
            needed.insert(0, int(pairs[end]))
        return needed
