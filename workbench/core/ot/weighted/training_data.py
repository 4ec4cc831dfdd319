"""All the tableaux that have data, as one array, and how well a grammar's output frequencies match them."""

from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from workbench.core.ot.grammars.weights import SAMPLES, Weights
from workbench.core.ot.pairs import Pair
from workbench.core.ot.problem import Problem
from workbench.core.ot.violations import Floats, Indices

# A grammar gets an input right if no more than this share of its outputs would have to change.
TOLERANCE = 0.05
# A noisy grammar is judged on about this many evaluations, shared among the inputs.
EVALUATIONS = 200_000
_MOST_SAMPLES = 20 * SAMPLES  # of one input
_DECIMALS = 9  # of a share; any more are rounding errors


def samples_for(inputs: int) -> int:
    """Say how often each of so many inputs is evaluated, to judge a noisy grammar."""
    return min(max(round(EVALUATIONS // inputs, -3), SAMPLES), _MOST_SAMPLES)


class Fit(NamedTuple):
    right: float  # the share of all tokens that the predicted frequencies account for
    misses: Floats  # for each input, the share of its tokens that they do not
    predicted: Floats  # for each datum, its share of its input's outputs


class TrainingData:
    """The data of a problem and their candidates, as the arrays that the learners of numbers work on.

    Here an *input* is one that has data, and is counted among those only. A *row* is counted through all
    their tableaux, end to end.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, data = problem, problem.data
        places, self.input_of_datum = np.unique([datum.tableau for datum in data], return_inverse=True)
        self.places: list[int] = places.tolist()
        self.sources = [problem.sources[place] for place in self.places]
        self.tableaux = [each.tableau for each in self.sources]
        self.complete = all(each.complete for each in self.sources)
        self.marks: Floats = np.concatenate([each.violations for each in self.tableaux], dtype=np.float64)
        self.samples = samples_for(len(places))
        sizes = list(map(len, self.tableaux))
        self.starts: Indices = np.cumsum([0, *sizes])
        self.input_of_row: Indices = np.repeat(np.arange(len(sizes)), sizes)

        counts = [len(datum.parses) for datum in data]
        self.parse_starts: Indices = np.cumsum([0, *counts])
        self.datum_of_parse: Indices = np.repeat(np.arange(len(data)), counts)
        within = np.fromiter(chain.from_iterable(datum.parses for datum in data), np.intp)
        self.parses: Indices = within + self.starts[self.input_of_datum[self.datum_of_parse]]

        self.frequencies: Floats = problem.frequencies
        self.tokens = np.bincount(self.input_of_datum, self.frequencies).astype(np.float64)
        self.observed: Floats = self.frequencies / self.tokens[self.input_of_datum]

    @cached_property
    def references(self) -> Indices:
        """This gives, for each input, the row of its first attested candidate."""
        first_data = np.unique(self.input_of_datum, return_index=True)[1]
        return self.parses[self.parse_starts[first_data]]

    @cached_property
    def differences(self) -> Floats:
        """These are each row's marks less those of its input's reference. Shared marks only cost digits."""
        differences: Floats = self.marks - self.marks[self.references][self.input_of_row]
        return differences

    @cached_property
    def by_marks(self) -> Indices:
        """This sorts the rows of each input: any before those it bounds, and equal ones side by side."""
        weights = np.random.default_rng(0).uniform(1, 2, self.marks.shape[1])
        return np.lexsort((np.einsum("rc,c->r", self.marks, weights), self.input_of_row))

    @cached_property
    def first_alike(self) -> Indices:
        """This gives, for each row, the first of its input with the same marks."""
        order = self.by_marks
        marks = self.marks[order]
        new = np.concatenate([[True], (marks[1:] != marks[:-1]).any(axis=1)])
        new[self.starts[:-1]] = True
        firsts = np.empty_like(order)
        firsts[order] = order[new][np.cumsum(new) - 1]
        return firsts

    @cached_property
    def profile_of_datum(self) -> Indices:
        """This gives, for each datum, the first row with the marks of its first parse."""
        return self.first_alike[self.parses[self.parse_starts[:-1]]]

    @cached_property
    def _credited(self) -> tuple[Indices, Indices]:
        """These are the rows that count as saying a datum, and that datum. A row with its marks counts."""
        by_profile = np.full(len(self.marks), -1)
        by_profile[self.first_alike[self.parses]] = self.datum_of_parse
        datum = by_profile[self.first_alike]
        datum[self.parses] = self.datum_of_parse
        rows = np.flatnonzero(datum >= 0)
        return rows, datum[rows]

    def predicted(self, probabilities: Floats) -> Floats:
        """Say how often each datum is produced, given how often each row is."""
        rows, data = self._credited
        return np.bincount(data, probabilities[rows], len(self.observed)).astype(np.float64)

    def fit(self, probabilities: Floats) -> Fit:
        return self.fit_of(self.predicted(probabilities))

    def fit_of(self, predicted: Floats) -> Fit:
        shortfalls = np.maximum(self.observed - predicted, 0)
        misses = np.bincount(self.input_of_datum, shortfalls).astype(np.float64).round(_DECIMALS)
        return Fit(float(1 - (misses * self.tokens).sum() / self.tokens.sum()), misses, predicted)

    def probabilities(self, grammar: Weights) -> Floats:
        """Say how often the grammar produces each row."""
        return np.concatenate([grammar.probabilities(source, self.samples) for source in self.sources])

    def pair(self, winner: int, loser: int) -> Pair:
        input = self.input_of_row[winner]
        start = int(self.starts[input])
        return self.problem.pair_at(self.places[input], winner - start, loser - start)

    def describe(self, datum: int, fit: Fit) -> dict[str, Any]:
        tableau, form, _, frequency = self.problem.data[datum]
        return {
            "input": self.problem.tableaux[tableau].input,
            "form": form,
            "frequency": frequency,
            "observed": float(self.observed[datum]),
            "predicted": float(fit.predicted[datum]),
        }
