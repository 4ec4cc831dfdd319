"""Violation marks, as arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# There is a row for each candidate and a column for each constraint, in declaration order. The type is
# int32, or float64 for the few tables, made for weighted grammars, whose marks are fractions.
Violations = NDArray[Any]

# The marks of one candidate, in declaration order.
Profile = tuple[float, ...]

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def as_violations(marks: ArrayLike) -> Violations:
    """Return the marks as whole numbers if they all are whole, and otherwise as fractions."""
    array = np.asarray(marks)
    whole = array.astype(np.int32, copy=False)
    return whole if whole is array or np.array_equal(whole, array) else array.astype(np.float64, copy=False)


def cancel_marks(winner: Violations, loser: Violations) -> tuple[Violations, Violations]:
    """Mark Cancellation: strike out the marks that the two share, and return those that each has left."""
    shared = np.minimum(winner, loser)
    return winner - shared, loser - shared
