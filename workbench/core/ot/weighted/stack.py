"""All the tableaux that have data, as one array, and how well a grammar's output frequencies match them."""

from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.problem import Pair, Problem
from workbench.core.ot.weights import SAMPLES, Weights

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# A grammar gets an input right if no more than this share of its outputs would have to change.
TOLERANCE = 0.05
# A noisy grammar is judged on about this many evaluations, shared among the inputs.
EVALUATIONS = 200_000


class Fit(NamedTuple):
    right: float  # the share of all tokens that the predicted frequencies account for
    misses: Floats  # for each input, the share of its tokens that they do not
    predicted: Floats  # for each datum, its share of its input's outputs


class Stack:
    """An *input* is a tableau with data, counted among those only. A *row* is counted through all of them."""

    def __init__(self, problem: Problem) -> None:
        self.problem, data = problem, problem.data
        places, self.input_of_datum = np.unique([datum.tableau for datum in data], return_inverse=True)
        self.places: list[int] = places.tolist()
        self.tableaux = [problem.tableaux[place] for place in self.places]
        self.marks: Floats = np.concatenate([each.violations for each in self.tableaux], dtype=np.float64)
        self.samples = min(max(round(EVALUATIONS // len(places), -3), SAMPLES), 20 * SAMPLES)
        sizes = list(map(len, self.tableaux))
        self.starts: Indices = np.cumsum([0, *sizes])
        self.input_of_row: Indices = np.repeat(np.arange(len(sizes)), sizes)

        counts = [len(datum.parses) for datum in data]
        self.parse_starts: Indices = np.cumsum([0, *counts])
        self.datum_of_parse: Indices = np.repeat(np.arange(len(data)), counts)
        within = np.fromiter(chain.from_iterable(datum.parses for datum in data), np.intp)
        self.parses: Indices = within + self.starts[self.input_of_datum[self.datum_of_parse]]

        self.frequencies: Floats = np.array([datum.frequency for datum in data])
        self.tokens = np.bincount(self.input_of_datum, self.frequencies).astype(np.float64)
        self.observed: Floats = self.frequencies / self.tokens[self.input_of_datum]

    @cached_property
    def references(self) -> Indices:
        """For each input, the row of its first attested candidate."""
        first_data = np.unique(self.input_of_datum, return_index=True)[1]
        return self.parses[self.parse_starts[first_data]]

    @cached_property
    def differences(self) -> Floats:
        """Each row's marks less those of its input's reference. Shared marks would only cost digits."""
        differences: Floats = self.marks - self.marks[self.references][self.input_of_row]
        return differences

    @cached_property
    def by_marks(self) -> Indices:
        """The rows of each input in turn: any before those that it bounds, and equal ones side by side."""
        weights = np.random.default_rng(0).uniform(1, 2, self.marks.shape[1])
        return np.lexsort((np.einsum("rc,c->r", self.marks, weights), self.input_of_row))

    @cached_property
    def first_twin(self) -> Indices:
        """For each row, the first of its input with the same marks. No grammar tells the two apart."""
        order = self.by_marks
        marks = self.marks[order]
        new = np.concatenate([[True], (marks[1:] != marks[:-1]).any(axis=1)])
        new[self.starts[:-1]] = True
        twins = np.empty_like(order)
        twins[order] = order[new][np.cumsum(new) - 1]
        return twins

    @cached_property
    def _credited(self) -> tuple[Indices, Indices]:
        """The rows that count as saying a datum, and that datum. An unattested twin is no error."""
        by_twin = np.full(len(self.marks), -1)
        by_twin[self.first_twin[self.parses]] = self.datum_of_parse
        datum = by_twin[self.first_twin]
        datum[self.parses] = self.datum_of_parse
        rows = np.flatnonzero(datum >= 0)
        return rows, datum[rows]

    def predicted(self, probabilities: Floats) -> Floats:
        """For each datum, how often it is said, given that of each row."""
        rows, data = self._credited
        return np.bincount(data, probabilities[rows], len(self.observed)).astype(np.float64)

    def fit(self, probabilities: Floats) -> Fit:
        return self.fit_of(self.predicted(probabilities))

    def fit_of(self, predicted: Floats) -> Fit:
        shortfalls = np.maximum(self.observed - predicted, 0)
        misses = np.bincount(self.input_of_datum, shortfalls).astype(np.float64).round(9)
        return Fit(float(1 - (misses * self.tokens).sum() / self.tokens.sum()), misses, predicted)

    def probabilities(self, grammar: Weights) -> Floats:
        return np.concatenate([grammar.probabilities(tableau, self.samples) for tableau in self.tableaux])

    def pair(self, winner: int, loser: int) -> Pair:
        input = self.input_of_row[winner]
        start = int(self.starts[input])
        return Pair(self.places[input], winner - start, loser - start)

    def describe(self, datum: int, fit: Fit) -> dict[str, Any]:
        tableau, form, _, frequency = self.problem.data[datum]
        return {
            "input": self.problem.tableaux[tableau].input,
            "form": form,
            "frequency": frequency,
            "observed": float(self.observed[datum]),
            "predicted": float(fit.predicted[datum]),
        }
