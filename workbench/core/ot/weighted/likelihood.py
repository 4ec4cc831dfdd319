"""The likelihood of data under a MaxEnt grammar. An overt form's probability is the sum over its parses."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.evaluation.lattice import Lattice
from workbench.core.ot.evaluation.path_sums import PathSums
from workbench.core.ot.violations import Floats, Indices
from workbench.core.ot.weighted.training_data import Fit, TrainingData

# Arithmetic on numbers near underflow is many times slower, and they count for nothing.
_LEAST_EXPONENT = -200
_NEGLIGIBLE = 1e-18  # a probability too small to move a mean or a covariance


class Likelihood:
    """Weights are given for the constraints in `columns`, and the `excluded` rows have no probability."""

    def __init__(
        self,
        training: TrainingData,
        columns: Indices | None = None,
        excluded: NDArray[np.bool_] | None = None,
    ) -> None:
        self.training, problem = training, training.problem
        kept = np.arange(training.marks.shape[1]) if columns is None else columns
        self._marks = training.differences if columns is None else training.differences[:, kept]
        # An infinite penalty takes an excluded row out of every sum.
        self._exclusions = np.zeros(len(self._marks)) if excluded is None else np.where(excluded, np.inf, 0)
        shared = training.marks[training.references][:, kept]
        whole_gens = {
            input: lattice.under(kept.tolist())
            for input, source in enumerate(training.sources)
            if (lattice := source.lattice())
        }
        all_parses = {
            place: lattice.under(kept.tolist())
            for place, datum in enumerate(problem.data if problem.hidden else ())
            if (lattice := problem.sources[datum.tableau].lattice(datum.form))
        }
        self._candidates = _Sums(self._marks, self._exclusions, training.starts, whole_gens, shared)
        self._parses = _Sums(
            self._marks[training.parses],
            self._exclusions[training.parses],
            training.parse_starts,
            all_parses,
            shared[training.input_of_datum],
        )

    def log_likelihood(self, weights: Floats) -> float:
        """The log likelihood is minus infinity for weights under which the sum over Gen diverges."""
        return float(self.training.frequencies @ self.data_logs(weights))

    def derivatives(self, weights: Floats) -> tuple[Floats, Floats]:
        """Return the gradient and the Hessian of minus the log likelihood.

        The first is the observed less the expected marks. The second is the covariance of the candidates'
        marks less that of the parses'.
        """
        expected, candidates_covariance = self._candidates.moments(weights, self.training.tokens)
        observed, parses_covariance = self._parses.moments(weights, self.training.frequencies)
        return observed - expected, candidates_covariance - parses_covariance

    def fit(self, weights: Floats) -> Fit:
        """Say how well the predicted frequencies match the data."""
        training = self.training
        totals = self._candidates.logs(weights)[training.input_of_row]
        predicted = training.predicted(np.exp(-(self._marks @ weights) - self._exclusions - totals))
        if generated := list(self._candidates_alike):
            exact = np.exp(self.data_logs(weights)[generated])
            predicted[generated] = exact * list(self._candidates_alike.values())
        return training.fit_of(predicted)

    @cached_property
    def _candidates_alike(self) -> dict[int, float]:
        """For each datum whose source is not complete, this counts the candidates that count as saying it.

        As in a table, an unattested candidate with the marks of an attested one is no error.
        """
        problem, profiles = self.training.problem, self.training.profile_of_datum.tolist()
        data_alike, counts = Counter(profiles), {}
        for place, datum in enumerate(problem.data):
            if lattice := problem.sources[datum.tableau].lattice():
                count = None if problem.hidden else lattice.count_with(problem.parse(datum).marks)
                counts[place] = count / data_alike[profiles[place]] if count else 1.0
        return counts

    def data_logs(self, weights: Floats) -> Floats:
        """Give the log of each datum's probability."""
        return self._parses.logs(weights) - self._candidates.logs(weights)[self.training.input_of_datum]


class _Sums:
    """Sums of e to the harmony over groups of candidates: each input's, or each datum's parses.

    Group i is the rows from `starts[i]`, unless it has a lattice. The rows' marks are given less those in
    `shared[i]`, so the same is taken off a lattice's.
    """

    def __init__(
        self,
        marks: Floats,
        exclusions: Floats,
        starts: Indices,
        lattices: Mapping[int, Lattice],
        shared: Floats,
    ) -> None:
        self._marks, self._exclusions, self._starts = marks, exclusions, starts[:-1]
        self._group = np.repeat(np.arange(len(self._starts)), np.diff(starts))
        self._generated = list(lattices)
        self._paths = PathSums(list(lattices.values())) if lattices else None
        self._shared = shared[self._generated]

    def logs(self, weights: Floats) -> Floats:
        logs = self._softmax(weights)[0]
        if self._paths:
            logs[self._generated] = self._paths.logs(weights) + self._shared @ weights
        return logs

    def moments(self, weights: Floats, tokens: Floats) -> tuple[Floats, Floats]:
        """Return the mean and covariance of the marks in each group, summed over its tokens."""
        shares, listed = self._softmax(weights)[1], tokens.copy()
        listed[self._generated] = 0
        # Once a grammar is any good, most rows are too unlikely to matter. Each group's likeliest stays.
        rows = np.flatnonzero(shares > _NEGLIGIBLE)
        marks, shares, group = self._marks[rows], shares[rows], self._group[rows]
        means = np.add.reduceat(marks * shares[:, None], np.searchsorted(rows, self._starts))
        deviations = (marks - means[group]) * np.sqrt(shares * listed[group])[:, None]
        mean, covariance = listed @ means, deviations.T @ deviations
        if self._paths:
            more_mean, more_covariance = self._paths.moments(weights, tokens[self._generated])
            mean += more_mean - tokens[self._generated] @ self._shared
            covariance += more_covariance
        return mean, covariance

    def _softmax(self, weights: Floats) -> tuple[Floats, Floats]:
        """Return for each group the log of the sum over its rows, and for each row its share of that sum."""
        harmonies = -(self._marks @ weights) - self._exclusions
        highest = np.maximum.reduceat(harmonies, self._starts)
        exponentials = np.exp(np.maximum(harmonies - highest[self._group], _LEAST_EXPONENT))
        sums = np.add.reduceat(exponentials, self._starts)
        return highest + np.log(sums), exponentials / sums[self._group]
