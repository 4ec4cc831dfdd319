"""The regions of weights in which candidates win, as in Harmonic Grammar."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from workbench.core.ot.analysis.simplex import GIVEN, Contradiction, Corner, Whole
from workbench.core.ot.bits import flags
from workbench.core.ot.constraint import Fixed
from workbench.core.ot.erc import fixed_differences
from workbench.core.ot.fixed import dominators, refuse_circle

_DRAWS = 1000  # sets of weights that are tried at a time
_FEWEST_NEW = 50  # languages among them, for it to be worth trying more


class Region(NamedTuple):
    """The weights that meet some conditions. There are always some, and the corner is one of them."""

    conditions: Whole
    reasons: list[int]  # for each condition, the choice of a winner that asks for it
    corner: Corner

    @classmethod
    def everywhere(cls, size: int, fixed: Fixed) -> "Region":
        """Every weight is positive, and the higher constraint of a fixed ranking weighs more."""
        refuse_circle(fixed, size)
        conditions = np.concatenate([np.eye(size, dtype=np.int64), fixed_differences(fixed, size)])
        reasons = [GIVEN] * len(conditions)
        corner = Corner.lowest(size).meeting(conditions, reasons)
        assert isinstance(corner, Corner)
        return cls(conditions, reasons, corner)

    def where_wins(self, marks: Whole, row: int, reason: int = GIVEN) -> Corner | Contradiction:
        """Find weights in the region that put one row strictly ahead of the others, or say why none do."""
        return self.corner.meeting(*self._with_winner(marks, row, reason))

    def narrowed(self, marks: Whole, row: int, reason: int, corner: Corner) -> "Region":
        """Return the part of the region in which a row wins, given a corner at which it does."""
        return Region(*self._with_winner(marks, row, reason), corner)

    def _with_winner(self, marks: Whole, row: int, reason: int) -> tuple[Whole, list[int]]:
        added = np.concatenate([marks[:row], marks[row + 1 :]]) - marks[row]
        return np.concatenate([self.conditions, added]), self.reasons + [reason] * len(added)

    def example(self) -> tuple[int, ...]:
        """Return small whole weights that lie in the region."""
        return self.corner.whole_weights(self.conditions)


def unbounded(marks: Whole) -> Iterator[tuple[int, ...]]:
    """Yield the rows that no single rival bounds, in sets that have the same marks and so win together."""
    left = np.argsort(marks.sum(axis=1), kind="stable")
    while len(left):
        differences = marks[left] - marks[left[0]]
        yield tuple(left[(differences == 0).all(axis=1)].tolist())
        left = left[(differences < 0).any(axis=1)]


def languages_met(tables: Sequence[Whole], fixed: Fixed) -> Iterator[int]:
    """Try weights at random while that pays, and yield the number of languages that they have given so far.

    This soon shows that a typology is too large. It has no say in which languages are listed.
    """
    size = tables[0].shape[1]
    # Each constraint takes on the weights of those that are fixed beneath it, and so outweighs them.
    passed_up = np.eye(size) + np.array([flags(above, size) for above in dominators(fixed, size)])
    # Rounding could blur very long numbers, and leaving an input out can only lower the count.
    columns = [np.ascontiguousarray(marks.T, np.float64) for marks in tables if marks.dtype != object]
    chance, met, known = np.random.default_rng(0), set[int](), -_FEWEST_NEW
    while columns and len(met) - known >= _FEWEST_NEW:
        known, weights = len(met), chance.lognormal(size=(_DRAWS, size)) @ passed_up
        # A matrix product would start threads, which on a busy machine take far longer than the sums.
        costs = (np.einsum("dc,cr->dr", weights, marks) for marks in columns)
        winners = np.stack([each.argmin(axis=1) for each in costs], axis=1)
        met.update(hash(language.tobytes()) for language in winners)
        yield len(met)
