"""All the candidates for one input, however many, as the paths through a finite graph.

Each arc writes a piece of a candidate and gives it some marks. A cycle is structure that can be inserted
again and again, which is what makes Gen infinite.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import sub
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError

MOST_STATES = 100_000
MOST_PREFIXES = 50_000  # of candidates, compared with each other at one state

START, END = 0, 1

# A state is what a generator needs to know to go on.
# It begins with a measure of progress, which no move lessens.
State = tuple[Any, ...]
Marks = NDArray[np.int32]


class Move(NamedTuple):
    piece: str
    marks: Sequence[int]
    target: State | None  # None ends the candidate


class Gen(NamedTuple):
    """How a generator builds the candidates for one input."""

    start: State
    moves: Callable[[State], Iterable[Move]]
    # In each of these pairs of constraints, many candidates only trade the marks of one for the other's.
    trades: Sequence[tuple[int, int]] = ()


@dataclass(frozen=True, eq=False)
class Lattice:
    """Candidates are the paths from START to END. Every state lies on one, and arcs are sorted by source."""

    progress: Sequence[float]  # of each state
    sources: NDArray[np.intp]
    targets: NDArray[np.intp]
    pieces: Sequence[str]
    marks: Marks  # a row for each arc

    @classmethod
    def of(cls, gen: Gen) -> "Lattice":
        numbers: dict[State | None, int] = {gen.start: START, None: END}
        states: list[State | None] = list(numbers)
        arcs = []
        for source, state in enumerate(states):
            for piece, marks, target in gen.moves(state) if state else ():
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                arcs.append((source, numbers[target], piece, marks))
            if len(states) > MOST_STATES:
                raise InputError(f"following all its candidates takes more than {MOST_STATES:,} states")
        live = _leading_to_the_end([arc[:2] for arc in arcs])
        renumbered = {old: new for new, old in enumerate(sorted(live))}
        sources, targets, pieces, marks = zip(*(arc for arc in arcs if arc[1] in live), strict=True)
        return cls(
            [state[0] if (state := states[old]) else np.inf for old in renumbered],
            np.array([renumbered[each] for each in sources]),
            np.array([renumbered[each] for each in targets]),
            pieces,
            np.array(marks, np.int32),
        )

    def under(self, columns: Sequence[int]) -> "Lattice":
        """Return the same candidates, judged by these constraints only."""
        return replace(self, marks=self.marks[:, columns])

    @cached_property
    def _arcs_from(self) -> list[range]:
        firsts = np.searchsorted(self.sources, np.arange(len(self.progress) + 1)).tolist()
        return list(map(range, firsts, firsts[1:]))

    def count_with(self, marks: Sequence[float]) -> int | None:
        """Count the candidates that have exactly these marks, or return None if they are too many."""
        targets, arc_marks = self.targets.tolist(), self.marks.tolist()
        # The prefixes of one length are counted by their state and the marks that they have yet to get.
        prefixes, found, work = Counter({(START, tuple(marks)): 1}), 0, 0
        while prefixes:
            if (work := work + len(prefixes)) > MOST_PREFIXES:
                return None
            found += prefixes[END, (0,) * len(marks)]
            shorter, prefixes = prefixes, Counter()
            for (state, wanting), count in shorter.items():
                for arc in self._arcs_from[state]:
                    if min(left := tuple(map(sub, wanting, arc_marks[arc]))) >= 0:
                        prefixes[targets[arc], left] += count
        return found

    def shortlist(self, trades: Sequence[tuple[int, int]], room: int = 0) -> tuple[list[str], Marks]:
        """List candidates with their marks, among them an optimum for any ranking or weights from zero up.

        Two prefixes that reach the same state get the same marks from any continuation, so one that
        the others bound can be dropped. Where there is `room` for them all, none is.
        """
        nothing = _Prefixes(np.empty(0, object), self.marks[:0])
        kept = [nothing] * len(self.progress)
        arriving = {START: [_Prefixes(np.array([""], object), np.zeros_like(self.marks[:1]))]}
        waiting = [(self.progress[START], START)]
        while waiting:
            _, state = heapq.heappop(waiting)
            forms, marks = map(np.concatenate, zip(kept[state], *arriving.pop(state), strict=True))
            rows = _unbounded(marks, trades) if len(marks) > room else np.arange(len(marks))
            new = rows[rows >= len(kept[state].forms)]
            kept[state] = _Prefixes(forms[rows], marks[rows])
            for arc in self._arcs_from[state] if len(new) else ():
                target = self.targets.item(arc)
                if target not in arriving:
                    heapq.heappush(waiting, (self.progress[target], target))
                longer = _Prefixes(forms[new] + self.pieces[arc], marks[new] + self.marks[arc])
                arriving.setdefault(target, []).append(longer)
        return kept[END].forms.tolist(), kept[END].marks


class _Prefixes(NamedTuple):
    forms: NDArray[np.object_]
    marks: Marks


def _leading_to_the_end(arcs: Sequence[tuple[int, int]]) -> set[int]:
    before: dict[int, list[int]] = {}
    for source, target in arcs:
        before.setdefault(target, []).append(source)
    found, waiting = {END}, [END]
    while waiting:
        for state in before.get(waiting.pop(), ()):
            if state not in found:
                found.add(state)
                waiting.append(state)
    return found


def _keys(marks: Marks) -> NDArray[np.void]:
    """Return one sortable value for each row of marks."""
    narrow = np.ascontiguousarray(marks, np.int16)
    return narrow.view(f"V{narrow.itemsize * marks.shape[1]}").ravel()


def _unbounded(marks: Marks, trades: Sequence[tuple[int, int]]) -> NDArray[np.intp]:
    """Return the first row with each set of marks, unless other rows always do at least as well."""
    rows: NDArray[np.intp] = np.unique(_keys(marks), return_index=True)[1]
    for left, right in trades:
        rows = rows[_extremes(marks[rows], left, right)]
    if len(rows) > MOST_PREFIXES:
        raise InputError(f"more than {MOST_PREFIXES:,} of its candidates could be optimal")
    # Each row gets the set of rows that are no worse on any constraint. It is bounded if it is not alone.
    no_worse = np.tile(np.packbits(np.ones(len(rows), np.bool_)), (len(rows), 1))
    for column in marks[rows].T:
        no_worse &= np.packbits(column <= np.arange(column.max() + 1)[:, None], axis=1)[column]
    return np.sort(rows[np.bitwise_count(no_worse).sum(axis=1) == 1])


def _extremes(marks: Marks, left: int, right: int) -> NDArray[np.intp]:
    """Of rows that only trade marks between two constraints, keep the two that trade the most.

    Every ranking and every weighting likes one of the two at least as well as those in between.
    """
    rest = marks.copy()
    rest[:, left] += rest[:, right]
    rest[:, right] = 0
    groups = np.unique(_keys(rest), return_inverse=True)[1]
    order = np.lexsort((marks[:, left], groups))
    edges = np.diff(groups[order], prepend=-1, append=-1) != 0
    kept: NDArray[np.intp] = order[edges[:-1] | edges[1:]]
    return kept
