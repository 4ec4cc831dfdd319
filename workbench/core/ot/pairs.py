"""Winner-loser pairs: one at a time, or all that some tableaux list."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.core.ot.erc import Erc, Ercs
from workbench.core.ot.tableau import Candidate, Tableau
from workbench.core.ot.violations import Indices


class Pair(NamedTuple):
    """A winner and a loser for one input. The loser may have been found during a run."""

    tableau: int
    winner: Candidate
    loser: Candidate

    @property
    def erc(self) -> Erc:
        """This is the mark-data pair, once the marks that the two share are cancelled."""
        return Erc.of(self.winner.marks, self.loser.marks)


def pair_rows(tableaux: Sequence[Tableau], winners: Sequence[tuple[int, int]]) -> Indices:
    """Set each winner, given as a tableau and a row, against every other row of its tableau.

    The result has a line for each pair, with the tableau, the winner's row and the loser's row.
    """
    sizes = np.array([len(tableaux[tableau]) - 1 for tableau, _ in winners], np.intp)
    heads = np.repeat(np.array(winners, np.intp).reshape(-1, 2), sizes, axis=0)
    rivals = np.arange(len(heads)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    # The rivals are counted without the winner, so those below it stand one row further down.
    return np.column_stack([heads, np.where(rivals < heads[:, 1], rivals, rivals + 1)])


def pair_ercs(tableaux: Sequence[Tableau], winners: Sequence[tuple[int, int]], constraints: int) -> Ercs:
    """Return the ERCs of the pairs that `pair_rows` lists, in the same order."""
    signs = [np.zeros((0, constraints), np.int8)]
    for tableau, winner in winners:
        marks = tableaux[tableau].violations
        compared = np.sign(marks - marks[winner]).astype(np.int8)
        signs += compared[:winner], compared[winner + 1 :]
    return Ercs.of(np.concatenate(signs))


def winning_conditions(tableau: Tableau, row: int) -> Ercs:
    """Return what a ranking must do for one row to win. ERC i sets it against row i."""
    return Ercs(len(tableau), *tableau.filters.compared_with(row))
