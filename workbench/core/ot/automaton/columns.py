"""A shortest path by Viterbi's algorithm, for a machine with only a handful of states.

After each site, a column holds the cost of the best beginning of a candidate that ends in each state. Only
the differences within a column matter, and a tiny machine has few of them. So each step from one column to
the next is worked out once and then looked up, which makes very long inputs cheap.
"""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.core.ot.automaton.machine import Arc, Machine, Path, Site, Word
from workbench.core.ot.automaton.search import Search
from workbench.core.ot.automaton.tables import START

_Costs = tuple[tuple[int, int], ...]  # each state with its cost


class _Column(NamedTuple):
    costs: _Costs
    steps: dict[Site, "_Step"]


class _Step(NamedTuple):
    column: _Column
    # For each of its states, these are the earlier one and the arcs between.
    ways: dict[int, tuple[int, tuple[Arc, ...]]]


class Columns:
    def __init__(self, machine: Machine, weights: Sequence[int]) -> None:
        self._arcs = machine.arcs
        self._search, self._columns = Search(machine, weights), dict[_Costs, _Column]()
        self._first = _Column(((START, 0),), {})

    def path(self, word: Word) -> Path:
        """Find an optimum for an input that has some candidate."""
        column, steps = self._first, []
        for site in word:
            step = column.steps.get(site) or column.steps.setdefault(site, self._step(column.costs, site))
            column = step.column
            steps.append(step)
        state, pieces = column.costs[0][0], []
        for step in reversed(steps):
            state, arcs = step.ways[state]
            pieces.append(arcs)
        return [arc for arcs in reversed(pieces) for arc in arcs]

    def _step(self, costs: _Costs, site: Site) -> _Step:
        before: dict[int, tuple[int, int, tuple[Arc, ...]]] = {
            state: (cost, state, ()) for state, cost in costs
        }
        after: dict[int, tuple[int, int, tuple[Arc, ...]]] = {}
        waiting = list(before)
        for state in waiting:
            so_far, origin, taken = before[state]
            for arcs, reached in ((site.insertions, before), (site.arcs, after)):
                for cost, target, (arc, *_) in self._search.exits(arcs, state):
                    if target not in reached or so_far + cost < reached[target][0]:
                        reached[target] = so_far + cost, origin, (*taken, self._arcs[arc])
                        waiting += [target] if reached is before else []
        least = min(cost for cost, _, _ in after.values())
        costs = tuple((state, cost - least) for state, (cost, _, _) in after.items())
        column = self._columns.setdefault(costs, _Column(costs, {}))
        return _Step(column, {state: (origin, arcs) for state, (_, origin, arcs) in after.items()})
