"""Harmony: the weighted sum of a candidate's marks, negated so that the highest is the best."""

import numpy as np

from workbench.core.ot.violations import Floats, Violations

# Harmonies that are closer than this are equal, because sums of 0.1 differ in their last digits.
TIE = 1e-9
# Rounding can lose this share of a sum, which matters once weights are huge.
_ROUNDING = 1e-14


def harmonies(marks: Violations, weights: Floats) -> Floats:
    # Subtracting from zero gives 0.0 where negating would give -0.0.
    negated: Floats = 0.0 - marks @ weights
    return negated


def shortfalls(marks: Violations, weights: Floats) -> Floats:
    """Say how far each row's harmony is behind the best. It is exactly zero for the rows that tie with it."""
    # Marks that are shared with the best are cancelled first, so that a huge weight hides no small one.
    differences = marks - marks[np.argmin(marks @ weights)]
    behind: Floats = differences @ weights
    behind -= behind.min()
    behind[behind <= TIE + _ROUNDING * (np.abs(differences) @ np.abs(weights))] = 0
    return behind
