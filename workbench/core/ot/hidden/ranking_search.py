"""An exact search for the total ranking that gets the most tokens right.

A ranking is built from the top. Its state is the candidates that survive, and its loss is the tokens
that the survivors can no longer get right. Loss only grows, so taking states in order of loss reaches
a best ranking first, and the loss of the next state waiting bounds what any ranking can do.
"""

import heapq
import random
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.bits import flags
from workbench.core.ot.evaluation.pooling import Competitions, runs
from workbench.core.ot.fixed import dominators
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.problem import Problem

Rows = NDArray[np.intp]
Order = tuple[int, ...]

# Effort is counted in marks looked at, not in seconds, so that a result never depends on the machine.
_STATE_EFFORT = 6000
_REINSERTION_EFFORT = 3 * _STATE_EFFORT
# The effort is spent in turns: on exact search up to one share of it, then on local search up to the next.
# Most searches end within the first share. The others gain most from a good ranking to beat.
_TURNS = [(0.05, 0.15), (0.5, 0.7), (1, 1)]
# A greedy descent follows after the number of states taken has grown by this factor, and by this many more.
_GROWTH_BETWEEN_DESCENTS, _STATES_BETWEEN_DESCENTS = 1.5, 20
_TOLERANCE = 1e-9  # as a share of the largest frequency


class _State(NamedTuple):
    loss: float
    order: Order
    rows: Rows


class Search:
    """A branch-and-bound search, which keeps the best ranking so far and a bound on how good any can be."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem, self._chooser = problem, random.Random(seed)
        self._tabulate()
        # The tokens that would be right if every tableau got its best row.
        self._ceiling = float(np.maximum.reduceat(self.gains, runs(self.tableau_of_row)[0]).sum())
        self.tolerance = _TOLERANCE * self.gains.max()
        self.best_loss, self.best_order = np.inf, tuple(range(len(problem.constraints)))
        self.least_loss = 0.0  # no ranking loses less
        self.states = self.effort = 0
        size = len(problem.constraints)
        self._dominators = np.array([flags(above, size) for above in dominators(problem.fixed, size)])

    def _tabulate(self) -> None:
        """Keep one row for each set of marks in each attested tableau, with the tokens that it gets right."""
        attested = sorted({datum.tableau for datum in self.problem.data})
        sizes = [len(self.problem.tableaux[each]) for each in attested]
        offsets = dict(zip(attested, np.cumsum([0, *sizes]).tolist(), strict=False))
        # Adding zero turns -0.0 into 0.0, so that equal marks have equal bytes.
        marks = np.concatenate([self.problem.tableaux[each].violations for each in attested]) + 0
        tableau_of_row = np.repeat(np.array(attested, np.int32), sizes)
        keyed = np.column_stack([tableau_of_row, marks])
        keys = np.ascontiguousarray(keyed).view(f"V{keyed.itemsize * keyed.shape[1]}").ravel()
        _, firsts, alike = np.unique(keys, return_index=True, return_inverse=True)
        gains = np.zeros(len(marks))
        for datum in self.problem.data:
            gains[firsts[alike[np.add(datum.parses, offsets[datum.tableau])]]] += datum.frequency
        kept = np.sort(firsts)
        self.marks, self.tableau_of_row, self.gains = marks[kept], tableau_of_row[kept], gains[kept]
        self._competitions = Competitions(np.split(self.marks, runs(self.tableau_of_row)[0][1:]))
        self.places = kept - np.repeat(list(offsets.values()), sizes)[kept]  # each row's place in its tableau

    @property
    def exact(self) -> bool:
        return bool(self.best_loss - self.least_loss <= self.tolerance)

    def _groups(self, rows: Rows) -> tuple[Rows, Rows]:
        """Return where each tableau starts among the rows, and which of those tableaux each row is in."""
        starts, sizes = runs(self.tableau_of_row[rows])
        return starts, np.arange(len(starts)).repeat(sizes)

    def winners(self, order: Order) -> Rows:
        """Return the row that wins each tableau under a total ranking."""
        return self._competitions.optimal(Hierarchy.total(order)).nonzero()[0]

    def offer(self, order: Order) -> None:
        """Keep a total ranking that respects the fixed rankings, if it is the best so far."""
        loss = self._ceiling - self.gains[self.winners(order)].sum()
        if loss < self.best_loss - self.tolerance:
            self.best_loss, self.best_order = float(loss), order

    def _completed(self, order: Order) -> Order:
        """Put in the constraints that made no difference, each above whatever it must dominate."""
        depth, full = self._dominators.sum(axis=1), []
        for constraint in (*order, *range(len(depth))):
            full += [
                *sorted(self._dominators[constraint].nonzero()[0].tolist(), key=depth.__getitem__),
                constraint,
            ]
        return tuple(dict.fromkeys(full))

    def _branches(self, state: _State, seen: set[int] | None = None) -> list[_State]:
        """Return the states that one more constraint leads to, if they could beat the best ranking so far."""
        loss, order, rows = state
        while True:
            starts, groups = self._groups(rows)
            gains = self.gains[rows]
            better = gains > np.minimum.reduceat(gains, starts)[groups]
            # A tableau whose survivors all gain the same is settled.
            unsettled = np.logical_or.reduceat(better, starts)[groups]
            if not unsettled.any():
                self.offer(self._completed(order))
                return []
            if not unsettled.all():
                rows, gains, better = rows[unsettled], gains[unsettled], better[unsettled]
                starts, groups = self._groups(rows)
            if seen is not None:
                if (key := hash(rows.tobytes())) in seen:
                    return []
                seen.add(key)
            self.states += 1
            self.effort += _STATE_EFFORT + len(rows) * self.marks.shape[1]
            marks = self.marks[rows]
            keeps = marks == np.minimum.reduceat(marks, starts)[groups]
            active = ~keeps.all(axis=0)
            free = active & ~(self._dominators @ active) if self.problem.fixed else active
            # As in RCD, a constraint that removes only the worst survivors can go next at no risk.
            safe = free & keeps[better].all(axis=0)
            if not safe.any():
                break
            order, rows = (*order, *safe.nonzero()[0].tolist()), rows[keeps[:, safe].all(axis=1)]
        choices = free.nonzero()[0]
        keeps = keeps[:, choices]
        left = np.maximum.reduceat(np.where(keeps, gains[:, None], 0), starts).sum(axis=0)
        losses = loss + np.maximum.reduceat(gains, starts).sum() - left
        return [
            _State(after, (*order, constraint), rows[kept])
            for after, constraint, kept in zip(losses.tolist(), choices.tolist(), keeps.T, strict=True)
            if after < self.best_loss - self.tolerance
        ]

    def _descend(self, state: _State) -> None:
        """Follow the least loss from a state down to a whole ranking."""
        while branches := self._branches(state):
            state = min(branches, key=lambda each: (each.loss, len(each.rows)))

    def _reinsert(self, constraint: int) -> None:
        """Try the best ranking so far with one constraint in each place that the fixed rankings allow."""
        others = [each for each in self.best_order if each != constraint]
        rows = np.lexsort([*self.marks.T[others[::-1]], self.tableau_of_row])
        starts, groups = self._groups(rows)
        marks = self.marks[rows]
        # How far down the others each row keeps up with its tableau's best. The constraint, put that
        # high or higher, gets to choose it.
        behind = (marks != marks[starts][groups])[:, others]
        depths = np.column_stack([behind, np.ones(len(rows), np.bool_)]).argmax(axis=1)
        preferred = np.argsort(marks[:, constraint], kind="stable")
        choices = np.full((len(starts), len(others) + 1), len(rows))
        np.minimum.at(choices, (groups[preferred], depths[preferred]), np.arange(len(rows)))
        chosen = np.minimum.accumulate(choices[:, ::-1], axis=1)[:, ::-1]
        right = self.gains[rows[preferred[chosen]]].sum(axis=0)
        highest = self._dominators[constraint, others].nonzero()[0].max(initial=-1) + 1
        lowest = self._dominators[others, constraint].nonzero()[0].min(initial=len(others))
        allowed = right[highest : lowest + 1]
        # Moves that gain nothing are made too: wandering among equally good rankings leads to better ones.
        place = highest + self._chooser.choice(
            (allowed >= allowed.max() - self.tolerance).nonzero()[0].tolist()
        )
        self.effort += _REINSERTION_EFFORT + marks.size
        self.best_order = (*others[:place], constraint, *others[place:])
        self.best_loss = self._ceiling - float(right[place])

    def search_locally(self, effort: float) -> None:
        """Move constraints of the best ranking so far, one at a time, to where they do best."""
        while not self.exact and self.effort < effort:
            self._reinsert(self._chooser.choice(self.best_order))

    def run(self, effort: float) -> None:
        """Search until the best ranking is known or the effort is spent."""
        turns = self._explore()
        for explored, locally in _TURNS:
            for _ in turns:
                if self.exact or self.effort >= effort * explored:
                    break
            self.search_locally(effort * locally)

    def _explore(self) -> Iterator[None]:
        """Take the states in order of loss, pausing after each. Now and then follow one to its end."""
        size, ticket, seen = len(self.gains), count(1), set[int]()
        waiting: list[tuple[Any, ...]] = [(0.0, size, 0, (), np.packbits(np.ones(size, np.bool_)))]
        taken, next_descent = 0, 0.0
        while waiting and not self.exact:
            loss, _, _, order, packed = heapq.heappop(waiting)
            state = _State(loss, order, np.unpackbits(packed).nonzero()[0])
            if taken >= next_descent:
                self._descend(state)
                next_descent = taken * _GROWTH_BETWEEN_DESCENTS + _STATES_BETWEEN_DESCENTS
            taken += 1
            for loss, order, rows in self._branches(state, seen):
                alive = np.zeros(size, np.bool_)
                alive[rows] = True
                heapq.heappush(waiting, (loss, len(rows), next(ticket), order, np.packbits(alive)))
            self.least_loss = min(waiting[0][0], self.best_loss) if waiting else self.best_loss
            yield
