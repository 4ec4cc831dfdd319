"""Roughly what it costs to finish a word from each state, worked out for all the states at once.

The figures are floating point, so they tell only how the highest of the violated constraints will fare. That
is enough to show that most nodes lie on no optimal path, and it takes time linear in the word.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.automaton.machine import Arcs, Machine, Word, price_of
from workbench.core.ot.automaton.tables import DEAD
from workbench.core.ot.violations import Floats

_MOST_BYTES = 50_000_000  # of tables that are kept


class Outlook:
    def __init__(self, machine: Machine, weights: Sequence[int]) -> None:
        self._machine, self._weights = machine, weights
        self.bytes = 0
        self._tables: dict[Arcs, tuple[NDArray[np.intp], Floats]] = {}

    @cached_property
    def _of_profiles(self) -> Floats:
        return np.array([float(price_of(each, self._weights)) for each in self._machine.profiles])

    def to_come(self, word: Word) -> Floats:
        """Give a figure for each site and state, with one more row for the end of the word."""
        costs = np.zeros((len(word) + 1, self._machine.size))
        costs[-1, DEAD] = np.inf
        for place in reversed(range(len(word))):
            best = self._through(word[place].arcs, costs[place + 1])
            while word[place].insertions.every:
                if not ((inserting := self._through(word[place].insertions, best)) < best).any():
                    break
                np.minimum(best, inserting, out=best)
            costs[place] = best
        return costs

    def _through(self, arcs: Arcs, onward: Floats) -> Floats:
        targets, costs = self._tables.get(arcs) or self._table(arcs)
        best: Floats = (onward[targets] + costs).min(axis=0)
        return best

    def _table(self, arcs: Arcs) -> tuple[NDArray[np.intp], Floats]:
        """Give the target and the cost of each arc from each state."""
        prices: dict[int, int] = {}  # Of the arcs that share a column, only the cheapest matters.
        for arc in arcs.every:
            price = price_of(arc.edit.marks, self._weights)
            prices[arc.column] = min(price, prices.get(arc.column, price))
        targets, profiles = self._machine.columns(list(prices))
        own = np.array(list(map(float, prices.values())))
        table = targets.astype(np.intp), self._of_profiles[profiles] + own[:, None]
        if self.bytes < _MOST_BYTES:
            self._tables[arcs] = table
            self.bytes += sum(each.nbytes for each in table)
        return table
