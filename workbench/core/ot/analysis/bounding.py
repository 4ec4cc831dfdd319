"""Contenders and harmonic bounding: which candidates some ranking lets win, and what stops the others."""

from collections.abc import Iterator
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from workbench.core.ot.bits import first, members, set_of
from workbench.core.ot.constraint import Fixed
from workbench.core.ot.contenders import fates
from workbench.core.ot.erc import Ercs, minimal_conflict, rank
from workbench.core.ot.fixed import dominators
from workbench.core.ot.tableau import Tableau

_ROWS_FOR_EACH_TRIED = 25


class Bound(NamedTuple):
    """A candidate that cannot win, and rivals of which one always beats it. None of them can be spared."""

    tableau: int
    row: int
    by: tuple[int, ...]
    needs_fixed: bool = False  # some ranking that breaks the fixed ones would let it beat these rivals

    @property
    def kind(self) -> str:
        return "fixed" if self.needs_fixed else "simple" if len(self.by) == 1 else "collective"


def contenders(tableau: Tableau, fixed: Fixed = ()) -> list[int]:
    """The rows that win under some total ranking that respects the fixed ones."""
    return members(sum(winning_sets(tableau, fixed)))


def winning_sets(tableau: Tableau, fixed: Fixed = ()) -> Iterator[int]:
    """The contenders, as sets of rows that have the same marks and so win together."""
    above = dominators(fixed, tableau.violations.shape[1])
    return (fate.rows for fate in fates(tableau.sieve, above, _hopeful(tableau)) if fate.wins)


def _hopeful(tableau: Tableau) -> int:
    """A large tableau is mostly candidates that one of its few best bounds, and those need no search."""
    hopeful = tableau.sieve.everyone
    if tried := len(tableau) // _ROWS_FOR_EACH_TRIED:
        for row in tableau.violations.sum(axis=1).argsort()[:tried].tolist():
            if hopeful >> row & 1:
                hopeful &= ~tableau.sieve.outdone(row)
    return hopeful


def bounded(tableau: Tableau, index: int = 0, fixed: Fixed = ()) -> list[Bound]:
    """Every candidate that cannot win, in the order of the rows. `index` is the tableau's place."""
    winning = sum(winning_sets(tableau, fixed))
    left, found = tableau.sieve.everyone ^ winning, []
    attested = winning & set_of(tableau.frequencies.nonzero()[0].tolist())
    # An attested winner explains a defeat best, and after it any contender.
    for rival in members(attested) + members(winning ^ attested) if left else ():
        if rows := left & tableau.sieve.outdone(rival):
            found += [Bound(index, row, (rival,)) for row in members(rows)]
            if not (left := left ^ rows):
                break
    if left:
        rivalry = _Rivalry(tableau, (attested, winning, -1))
        given = Ercs.of_fixed(fixed, tableau.violations.shape[1])
        for rows, survivors, _ in fates(tableau.sieve, [0] * len(given.w), left):
            if rows != survivors:
                found += [Bound(index, row, rivalry.bounders(row, survivors)) for row in members(rows)]
            else:
                found += [
                    Bound(index, row, rivalry.bounders_given(row, given), True) for row in members(rows)
                ]
    return sorted(found)


class _Rivalry:
    """The comparisons within one tableau. ERC i of a candidate sets it against row i."""

    def __init__(self, tableau: Tableau, familiar: tuple[int, ...]) -> None:
        self._size, sieve = len(tableau), tableau.sieve
        self._familiar = familiar
        # For each constraint and number of marks: the rows with more, and the rows with fewer.
        self._sides = [
            {
                column.item(first(grade)): (sieve.everyone ^ so_far, so_far ^ grade)
                for grade, so_far in zip(grades, accumulate(grades, or_), strict=True)
            }
            for column, grades in zip(tableau.violations.T, sieve.grades, strict=True)
        ]
        self._marks = tableau.violations

    def _ercs(self, row: int) -> Ercs:
        worse, better = zip(*map(dict.__getitem__, self._sides, self._marks[row].tolist()), strict=True)
        return Ercs(self._size, worse, better)

    def _best_known(self, rivals: int) -> int:
        return next(first(rivals & known) for known in self._familiar if rivals & known)

    def bounders(self, row: int, survivors: int) -> tuple[int, ...]:
        """`survivors` are those among which no constraint that tells them apart favours this row."""
        ercs = self._ercs(row)
        if simple := ercs.demanding & ~reduce(or_, ercs.w):
            return (self._best_known(simple),)
        chosen = 0
        for better in ercs.l:
            if better & survivors and not better & chosen:
                chosen |= 1 << self._best_known(better & survivors)
        for rival in members(chosen):  # The others may make one needless.
            if chosen.bit_count() > 2 and rank(ercs, chosen ^ 1 << rival) is None:
                chosen ^= 1 << rival
        return tuple(members(chosen))

    def bounders_given(self, row: int, fixed: Ercs) -> tuple[int, ...]:
        return tuple(minimal_conflict(self._ercs(row) + fixed, fixed.count))
