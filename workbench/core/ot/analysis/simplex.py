"""Whether positive weights meet some weighting conditions, decided in whole numbers, with no rounding.

A condition is a loser's marks less a winner's, and weights meet it if its weighted sum is positive. Since
weights can be scaled, it is the same to ask that each sum and each weight be at least 1 (Potts et al.
2010). The dual simplex method finds the least such weights. It can take up from the answer to fewer
conditions, so a search that adds a few at a time pays only a few steps for each answer.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.violations import Violations

# These hold int64 while the numbers are small, and Python's own integers otherwise.
Whole = NDArray[Any]

GIVEN = -1  # the reason for a condition that holds in every language

# A sum of products of such marks and such weights, one for each of up to 2 ** 12 constraints, fits in int64.
_SMALL_MARK, _SMALL_WEIGHT = 2**20, 2**30
_FINE_STEPS = 8  # Multiples are tried one by one up to twice this, and then in ever longer strides.


def whole_marks(marks: Violations) -> Whole:
    """Cancel the marks that all rows share, and scale fractions, read as the decimals that were typed."""
    if marks.dtype.kind == "f":
        fractions = [Fraction(repr(each)) for each in marks.ravel().tolist()]
        scale = lcm(*(each.denominator for each in fractions))
        whole = np.array([int(each * scale) for each in fractions], object).reshape(marks.shape)
    else:
        whole = marks.astype(np.int64)
    whole -= whole.min(axis=0)
    return whole.astype(np.int64 if whole.max() < _SMALL_MARK else object)


def _sums(conditions: Whole, weights: Sequence[int]) -> Whole:
    small = max(map(abs, weights)) < _SMALL_WEIGHT
    sums: Whole = conditions.dot(np.array(weights, np.int64 if small else object))
    return sums


class Contradiction(NamedTuple):
    """Some conditions add up to nothing, so they cannot all be positive. These are the reasons for them."""

    reasons: list[int]


class Corner(NamedTuple):
    """The least weights, at which as many conditions as there are constraints have a sum of just 1.

    Each edge is the way to move the weights so as to raise one of those sums and keep the others. It begins
    with its own total. All the numbers are to be divided by `divisor`.
    """

    weights: list[int]
    edges: list[list[int]]
    reasons: list[int]  # for each edge, the caller's reason for its condition
    divisor: int

    @classmethod
    def lowest(cls, size: int) -> "Corner":
        """With no conditions, each weight is 1."""
        edges = [[1, *(int(each == raised) for each in range(size))] for raised in range(size)]
        return cls([1] * size, edges, [GIVEN] * size, 1)

    def meeting(self, conditions: Whole, reasons: Sequence[int]) -> "Corner | Contradiction":
        """Move on until all the conditions are met. They must include that each weight be positive."""
        corner = self
        while True:
            sums = _sums(conditions, corner.weights)
            worst = int(sums.argmin())
            if sums.item(worst) >= corner.divisor:
                return corner
            condition = [0, *conditions[worst].tolist()]
            gains = [sum(map(mul, condition, edge)) for edge in corner.edges]
            if max(gains) <= 0:
                opposed = (reason for reason, gain in zip(corner.reasons, gains, strict=True) if gain)
                return Contradiction([reasons[worst], *opposed])
            corner = corner._moved(gains, reasons[worst])

    def _moved(self, gains: list[int], reason: int) -> "Corner":
        """Follow the edge that gains most cheaply. Ties go by the order of the weights, so none cycles."""
        helpful = [place for place, gain in enumerate(gains) if gain > 0]
        common = lcm(*(gains[place] for place in helpful))
        chosen = min(
            helpful, key=lambda place: list(map((common // gains[place]).__mul__, self.edges[place]))
        )
        along, divisor, former = self.edges[chosen], gains[chosen], self.divisor
        # The divisor is a determinant, so each division is exact (Bareiss 1968).
        edges = [
            edge
            if edge is along or (not gain and divisor == former)
            else [(divisor * own - gain * other) // former for own, other in zip(edge, along, strict=True)]
            for edge, gain in zip(self.edges, gains, strict=True)
        ]
        reasons = self.reasons.copy()
        reasons[chosen] = reason
        return Corner(list(map(sum, zip(*edges, strict=True)))[1:], edges, reasons, divisor)

    def whole_weights(self, conditions: Whole) -> tuple[int, ...]:
        """Round ever larger multiples of the weights until they meet the conditions. `divisor` times does."""
        times = 1
        while True:
            weights = [(2 * times * each + self.divisor) // (2 * self.divisor) for each in self.weights]
            if _sums(conditions, weights).min() > 0:
                common = gcd(*weights)
                return tuple(each // common for each in weights)
            times = min(times + max(1, times // _FINE_STEPS), self.divisor)
