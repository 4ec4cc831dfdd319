"""The likelihood of data under a MaxEnt grammar. An overt form's probability is the sum over its parses."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.lattice import Lattice
from workbench.core.ot.path_sums import PathSums
from workbench.core.ot.weighted.stack import Fit, Floats, Indices, Stack

# Arithmetic on numbers near underflow is many times slower, and they count for nothing.
_LEAST_EXPONENT = -200
_NEGLIGIBLE = 1e-18  # a probability too small to move a mean or a covariance


class Likelihood:
    """Weights are given for the constraints in `columns`, and the `excluded` rows have no probability."""

    def __init__(
        self, stack: Stack, columns: Indices | None = None, excluded: NDArray[np.bool_] | None = None
    ) -> None:
        self.stack, problem = stack, stack.problem
        kept = np.arange(stack.marks.shape[1]) if columns is None else columns
        self._marks = stack.differences if columns is None else stack.differences[:, kept]
        self._handicaps = np.zeros(len(self._marks)) if excluded is None else np.where(excluded, np.inf, 0)
        shared = stack.marks[stack.references][:, kept]
        whole_gens = {
            input: each.gen.lattice(each.input).under(kept.tolist())
            for input, each in enumerate(stack.tableaux)
            if each.gen
        }
        all_parses = {
            place: tableau.gen.lattice(tableau.input, datum.form).under(kept.tolist())
            for place, datum in enumerate(problem.data if problem.hidden else ())
            if (tableau := problem.tableaux[datum.tableau]).gen
        }
        self._candidates = _Sums(self._marks, self._handicaps, stack.starts, whole_gens, shared)
        self._parses = _Sums(
            self._marks[stack.parses],
            self._handicaps[stack.parses],
            stack.parse_starts,
            all_parses,
            shared[stack.input_of_datum],
        )

    def log_likelihood(self, weights: Floats) -> float:
        """It is minus infinity for weights under which the sum over Gen diverges."""
        return float(self.stack.frequencies @ self._data_logs(weights))

    def derivatives(self, weights: Floats) -> tuple[Floats, Floats]:
        """The gradient and the Hessian of minus the log likelihood.

        The first is the observed less the expected marks. The second is the covariance of the candidates'
        marks less that of the parses'.
        """
        expected, spread = self._candidates.moments(weights, self.stack.tokens)
        observed, doubt = self._parses.moments(weights, self.stack.frequencies)
        return observed - expected, spread - doubt

    def fit(self, weights: Floats) -> Fit:
        """How well the predicted frequencies match the data."""
        stack = self.stack
        totals = self._candidates.logs(weights)[stack.input_of_row]
        predicted = stack.predicted(np.exp(-(self._marks @ weights) - self._handicaps - totals))
        if generated := list(self._twins):
            exact = np.exp(self._data_logs(weights)[generated])
            predicted[generated] = exact * list(self._twins.values())
        return stack.fit_of(predicted)

    @cached_property
    def _twins(self) -> dict[int, float]:
        """For each datum whose tableau is a shortlist, the number of candidates that count as saying it.

        As in a table, an unattested candidate with the marks of an attested one is no error.
        """
        problem, stack = self.stack.problem, self.stack
        first_twins = stack.first_twin[stack.parses[stack.parse_starts[:-1]]].tolist()
        attested_twins, twins = Counter(first_twins), {}
        for place, datum in enumerate(problem.data):
            if (tableau := problem.tableaux[datum.tableau]).gen and problem.hidden:
                twins[place] = 1.0
            elif tableau.gen:
                count = tableau.gen.lattice(tableau.input).count_with(
                    tableau.violations[datum.parses[0]].tolist()
                )
                twins[place] = count / attested_twins[first_twins[place]] if count else 1.0
        return twins

    def _data_logs(self, weights: Floats) -> Floats:
        return self._parses.logs(weights) - self._candidates.logs(weights)[self.stack.input_of_datum]


class _Sums:
    """Sums of e to the harmony over groups of candidates: each input's, or each datum's parses.

    Group i is the rows from `starts[i]`, unless it has a lattice. The rows' marks are given less those in
    `shared[i]`, so the same is taken off a lattice's.
    """

    def __init__(
        self,
        marks: Floats,
        handicaps: Floats,
        starts: Indices,
        lattices: Mapping[int, Lattice],
        shared: Floats,
    ) -> None:
        self._marks, self._handicaps, self._starts = marks, handicaps, starts[:-1]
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
        """The mean and covariance of the marks in each group, summed over its tokens."""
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
        """For each group the log of the sum over its rows, and for each row its share of that sum."""
        harmonies = -(self._marks @ weights) - self._handicaps
        highest = np.maximum.reduceat(harmonies, self._starts)
        exponentials = np.exp(np.maximum(harmonies - highest[self._group], _LEAST_EXPONENT))
        sums = np.add.reduceat(exponentials, self._starts)
        return highest + np.log(sums), exponentials / sums[self._group]
