"""Contenders and harmonic bounding: which candidates some ranking lets win, and what stops the others."""

from collections.abc import Iterator
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from workbench.core.ot.bits import ALL, first, members, set_of
from workbench.core.ot.constraint import Fixed
from workbench.core.ot.erc import Ercs, minimal_conflict, rank
from workbench.core.ot.evaluation.contenders import best_cases
from workbench.core.ot.fixed import dominators
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import Tableau

_ROWS_FOR_EACH_TRIED = 25  # One row in so many is tried as a simple bound on the others.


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
    """Return the rows that win under some total ranking that respects the fixed ones."""
    return members(sum(winning_sets(tableau, fixed)))


def winning_sets(tableau: Tableau, fixed: Fixed = ()) -> Iterator[int]:
    """Yield the contenders, as sets of rows that have the same marks and so win together."""
    above = dominators(fixed, tableau.violations.shape[1])
    return (case.rows for case in best_cases(tableau.filters, above, _worth_searching(tableau)) if case.wins)


def _worth_searching(tableau: Tableau) -> int:
    """A large tableau is mostly candidates that one of its few best bounds, and those need no search."""
    candidates = tableau.filters.everyone
    if tried := len(tableau) // _ROWS_FOR_EACH_TRIED:
        for row in tableau.violations.sum(axis=1).argsort()[:tried].tolist():
            if candidates >> row & 1:
                candidates &= ~tableau.filters.simply_bounded_by(row)
    return candidates


def bounded(problem: Problem, index: int) -> list[Bound]:
    """List every candidate for one input that cannot win, in the order of the rows."""
    tableau, fixed = problem.tableaux[index], problem.fixed
    winning = sum(winning_sets(tableau, fixed))
    left, found = tableau.filters.everyone ^ winning, []
    attested = winning & set_of([datum.parses[0] for datum in problem.attested(index)])
    # An attested winner explains a defeat best, and after it any contender.
    for rival in members(attested) + members(winning ^ attested) if left else ():
        if rows := left & tableau.filters.simply_bounded_by(rival):
            found += [Bound(index, row, (rival,)) for row in members(rows)]
            if not (left := left ^ rows):
                break
    if left:
        rivalry = _Rivalry(tableau, (attested, winning, ALL))
        given = Ercs.of_fixed(fixed, tableau.violations.shape[1])
        for rows, survivors, _ in best_cases(tableau.filters, [0] * len(given.w), left):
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
        self._size, filters = len(tableau), tableau.filters
        self._familiar = familiar  # Rivals are taken from the first of these sets that has any.
        # This tabulates `Filters.compared_with` by constraint and number of marks, since many rows ask.
        self._sides = [
            {
                column.item(first(rows)): (filters.everyone ^ so_far, so_far ^ rows)
                for rows, so_far in zip(classes, accumulate(classes, or_), strict=True)
            }
            for column, classes in zip(tableau.violations.T, filters.order_classes, strict=True)
        ]
        self._marks = tableau.violations

    def _ercs(self, row: int) -> Ercs:
        worse, better = zip(*map(dict.__getitem__, self._sides, self._marks[row].tolist()), strict=True)
        return Ercs(self._size, worse, better)

    def _best_known(self, rivals: int) -> int:
        return next(first(rivals & known) for known in self._familiar if rivals & known)

    def bounders(self, row: int, survivors: int) -> tuple[int, ...]:
        """Find rivals that bound the row. No constraint that tells the `survivors` apart favours it."""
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
        """Find rivals that bound the row only because of the fixed rankings."""
        return tuple(minimal_conflict(self._ercs(row) + fixed, fixed.count))
