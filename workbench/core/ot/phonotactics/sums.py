"""Exact sums over all strings, by the forward-backward algorithm on the product of the constraints' automata.

The UCLA learner estimates these from a sample of strings. Here a string of n segments is a path of n arcs,
and there is one distribution for each length, so the grammar need not explain how long words are.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from workbench.core.ot.automaton.legality import legality
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.automaton.tables import START, Automaton, Product
from workbench.core.ot.phonotactics.marking import Marker, symbols_of
from workbench.core.ot.phonotactics.word_list import BEGIN, BLANK, END
from workbench.core.ot.violations import Floats, Indices
from workbench.core.phonology.inventory import Inventory

_DEAREST_ARC = 200  # Any dearer, and every path of some length might round to nothing.
_MOST_DENSE_STATES = 250  # Up to here a full matrix is quick enough that it does not pay to load SciPy.


class Strings:
    """All the strings of an inventory's segments, with the marks of some constraints."""

    def __init__(self, product: Product, constraints: int) -> None:
        self._product, self.constraints = product, constraints
        self.states, self.segments = len(product.targets), product.targets.shape[1] - BLANK
        self.start = int(product.targets[START, self.segments + BEGIN])

    @classmethod
    def of(cls, inventory: Inventory, markers: Iterable[Marker] = ()) -> "Strings":
        strings = cls(Product.of(legality(symbols_of(inventory)[:-1], Operations())), 0)
        for marker in markers:
            strings = strings.with_constraint(marker)
        return strings

    def with_constraint(self, marker: Marker) -> "Strings":
        """This raises TooManyStates if the product grows too large."""
        automaton = Automaton(*(each[:, :-1] for each in marker.automaton))
        return Strings(self._product.times(automaton, self.constraints), self.constraints + 1)

    def without(self, constraint: int) -> "Strings":
        return Strings(self._product.without(constraint), self.constraints - 1)

    @cached_property
    def targets(self) -> Indices:
        """This has a row for each state, and a column for each segment."""
        return self._product.targets[:, : self.segments].astype(np.intp)

    @cached_property
    def _profiles(self) -> Indices:
        return self._product.profiles.astype(np.intp)

    @cached_property
    def _marks(self) -> tuple[Indices, Indices]:
        """These are the profile and the constraint of each mark."""
        marks = self._product.marks
        owners = np.repeat(np.arange(len(marks)), list(map(len, marks)))
        return owners, np.fromiter(chain.from_iterable(marks), np.intp)

    def on_arcs(self, weights: Floats) -> Floats:
        """Add up the weights of the marks on each arc. The columns after the segments' are for the edges."""
        owners, constraints = self._marks
        costs = np.bincount(owners, weights[constraints], len(self._product.marks))
        return costs.astype(np.float64)[self._profiles]

    def odds(self, weights: Floats) -> Floats:
        """Give each arc e to the power of its harmony."""
        odds: Floats = np.exp(-self.on_arcs(weights).clip(-_DEAREST_ARC, _DEAREST_ARC))
        return odds

    def marks_on(self, traffic: Floats) -> Floats:
        """Given how often each arc is taken, count each constraint's marks."""
        owners, constraints = self._marks
        by_profile = np.bincount(self._profiles.ravel(), traffic.ravel(), len(self._product.marks))
        return np.bincount(constraints, by_profile[owners], self.constraints).astype(np.float64)


class _Backward(NamedTuple):
    # For each place in a word and each state, this is the weight of all the ways to go on from there. It is
    # scaled so that its product with the forward weight is an expected number of words.
    onward: Floats
    traffic: Floats  # how often each arc is expected to be taken


class Sums:
    """What a grammar expects of a list that has so many words of each length."""

    def __init__(self, strings: Strings, weights: Floats, by_length: Floats) -> None:
        self.strings, self.weights, self._by_length = strings, weights, by_length
        odds = strings.odds(weights)
        self._odds = np.ascontiguousarray(odds[:, : strings.segments])
        self._ending, targets = odds[:, strings.segments + END], strings.targets.ravel()
        # Each row sums to 1, and is that of the paths with so many segments, divided by the scales so far.
        self._forward, self._scales = np.zeros((len(by_length), strings.states)), np.ones(len(by_length))
        self._forward[0, strings.start], self._scales[0] = 1, odds[START, strings.segments + BEGIN]
        for place in range(1, len(by_length)):
            leaving = self._odds * self._forward[place - 1, :, None]
            arriving = np.bincount(targets, leaving.ravel(), strings.states)
            self._scales[place] = arriving.sum()
            self._forward[place] = arriving / self._scales[place]
        self._ended = self._forward @ self._ending

    @property
    def log_totals(self) -> Floats:
        """For each length, this is the logarithm of the sum of e to the power of every string's harmony."""
        totals: Floats = np.log(self._scales).cumsum() + np.log(self._ended)
        return totals

    @cached_property
    def _backward(self) -> _Backward:
        """One pass serves for every length, since the words of each join it at the place where they end."""
        strings, shares = self.strings, self._by_length / self._ended
        onward, passing = np.outer(shares, self._ending), np.zeros_like(self._odds)
        for place in reversed(range(len(onward) - 1)):
            ahead = (onward[place + 1] / self._scales[place + 1]).take(strings.targets)
            onward[place] += np.einsum("sa,sa->s", self._odds, ahead)
            ahead *= self._forward[place, :, None]
            passing += ahead
        traffic = np.zeros((strings.states, strings.segments + BLANK))
        traffic[:, : strings.segments] = passing * self._odds
        traffic[:, strings.segments + END] = shares @ self._forward * self._ending
        traffic[START, strings.segments + BEGIN] = self._by_length.sum()
        return _Backward(onward, traffic)

    @cached_property
    def expected(self) -> Floats:
        """This is the expected number of each constraint's marks."""
        return self.strings.marks_on(self._backward.traffic)

    def runs(self, tier: Sequence[int], longest: int) -> list[Floats]:
        """Give the expected counts of the runs of one, two and perhaps three symbols on a tier.

        They are laid out as in `WordList.runs`. The automaton need not know the tier: the forward weights
        are kept apart by the latest symbol on it, and the backward weights by the next.
        """
        off = np.setdiff1d(np.arange(self.strings.segments), tier, assume_unique=True)
        targets = self.strings.targets
        passing = _matrix(targets[:, off], self._odds[:, off], self.strings.states) if len(off) else None
        on, odds, edge = targets[:, tier], self._odds[:, tier], len(tier)
        latest, next_at_once = self._by_latest(on, odds, passing), self._by_next(on, odds)
        pairs = latest.reshape(-1, edge + 1).T @ next_at_once.reshape(-1, edge + 1)
        if longest < 3:
            return [pairs.sum(axis=0), pairs]
        following = next_at_once  # Now the next symbol on the tier may also come after some that are off it.
        for place in reversed(range(len(following) - 1)) if passing is not None else ():
            following[place] += passing @ following[place + 1] / self._scales[place + 1]
        # For each segment in the middle, the arcs that lead to one state are taken together.
        arrivals, numbers = np.unique(np.arange(edge) * len(on) + on, return_inverse=True)
        middles, reached = np.divmod(arrivals, len(on))
        gathering = _matrix(numbers.reshape(on.shape), odds, len(arrivals)).T
        before = np.stack([gathering @ each for each in latest[:-1]], axis=1)
        after = (following[1:, reached] / self._scales[1:, None, None]).swapaxes(0, 1)
        triples, ends = np.zeros((edge + 1,) * 3), middles.searchsorted(np.arange(1, edge))
        for middle, sides in enumerate(zip(np.split(before, ends), np.split(after, ends), strict=True)):
            left, right = (each.reshape(-1, edge + 1) for each in sides)
            triples[:, middle] = left.T @ right
        return [pairs.sum(axis=0), pairs, triples]

    def _by_latest(self, on: Indices, odds: Floats, passing: Any) -> Floats:
        """Divide the forward weight of each place and state by the latest symbol on a tier."""
        states, edge = on.shape
        latest, cells = (
            np.zeros((*self._forward.shape, edge + 1)),
            (on * (edge + 1) + np.arange(edge)).ravel(),
        )
        latest[0, :, edge], carrying = self._forward[0], None if passing is None else passing.T
        for place, scale in enumerate(self._scales[1:], 1):
            leaving = odds * (self._forward[place - 1, :, None] / scale)
            latest[place] = np.bincount(cells, leaving.ravel(), latest[place].size).reshape(states, -1)
            if carrying is not None:
                latest[place] += carrying @ latest[place - 1] / scale
        return latest

    def _by_next(self, on: Indices, odds: Floats) -> Floats:
        """Give the backward weight of each place and state, for each symbol of a tier that comes at once."""
        ahead = self._backward.onward[1:] / self._scales[1:, None]
        weights = np.zeros((*self._forward.shape, on.shape[1] + 1))
        np.multiply(ahead.take(on, axis=1), odds, out=weights[:-1, :, :-1])
        weights[..., -1] = np.outer(self._by_length / self._ended, self._ending)
        return weights


def _matrix(columns: Indices, values: Floats, width: int) -> Any:
    """Make a matrix that has some values in each row. Those in the same column add up."""
    height, each = columns.shape
    if height <= _MOST_DENSE_STATES:
        cells = columns + width * np.arange(height)[:, None]
        return np.bincount(cells.ravel(), values.ravel(), height * width).reshape(height, width)
    from scipy.sparse import csr_array

    return csr_array((values.ravel(), columns.ravel(), each * np.arange(height + 1)), (height, width))
