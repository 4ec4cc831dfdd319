"""Fitting the weights of some constraints to a word list, as the constraints come and go."""

import math
from typing import NamedTuple

import numpy as np

from workbench.core.ot.phonotactics.marking import Marker, marks_in
from workbench.core.ot.phonotactics.sums import Strings, Sums
from workbench.core.ot.phonotactics.word_list import WordList
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.newton import Limits, descend

_HEAVIEST = 100.0  # No weight goes above this.


class Term(NamedTuple):
    """One constraint of a model."""

    observed: float
    deviations: Floats  # of each word's marks from the mean for its length, times the root of its count
    mu: float
    sigma: float


class Model:
    def __init__(self, words: WordList, counts: Floats) -> None:
        self._words, self._counts, self.by_length = words, counts, words.by_length(counts)
        self.strings, self.terms, self.weights = Strings.of(words.inventory), list[Term](), np.zeros(0)
        self._latest: Sums | None = None

    def add(self, marker: Marker, strings: Strings, weight: float, mu: float, sigma: float) -> None:
        """`strings` are the model's own with the new constraint."""
        marks = marks_in(self._words, marker)
        totals = self._words.by_length(marks * self._counts)
        means = np.divide(totals, self.by_length, out=totals * 0, where=self.by_length > 0)
        deviations: Floats = np.sqrt(self._counts) * (marks - means[self._words.lengths])
        self.terms.append(Term(float(totals.sum()), deviations, mu, sigma))
        self.strings, self.weights = strings, np.append(self.weights, weight)

    def drop(self, place: int) -> None:
        del self.terms[place]
        self.strings, self.weights = self.strings.without(place), np.delete(self.weights, place)

    def sums(self, weights: Floats) -> Sums:
        latest = self._latest
        if not latest or latest.strings is not self.strings or not np.array_equal(latest.weights, weights):
            latest = self._latest = Sums(self.strings, weights, self.by_length)
        return latest

    @property
    def observed(self) -> Floats:
        return np.array([each.observed for each in self.terms])

    def log_likelihood(self, weights: Floats) -> float:
        """This is that of the words, given their lengths."""
        return -float(self.observed @ weights + self.by_length @ self.sums(weights).log_totals)

    def expected_without(self, place: int) -> float:
        """Say how many marks of one constraint the others would expect, if it had no weight."""
        return float(self.sums(self.weights * (np.arange(len(self.weights)) != place)).expected[place])

    def fit(self, resolution: float) -> None:
        """Find the best weights, to within so much log likelihood."""
        if size := len(self.terms):
            limits = Limits(np.zeros(size), np.full(size, _HEAVIEST), (), 0)
            *_, last = descend(_Posterior(self, resolution), limits.allowed(self.weights), limits)
            self.weights = last.weights


def first_guess(observed: float, expected: float, sigma: float) -> float:
    """Guess a new constraint's weight. The prior lets it expect a little more than is observed."""
    unchecked = math.log(max(expected * sigma**2, math.e))
    return max(0, math.log(expected / (observed + unchecked / sigma**2)))


class _Posterior:
    """The cost is minus the log likelihood, plus the penalty of a Gaussian prior.

    The gradient is exact. The Hessian would take a pass for each constraint, so it starts as the scatter of
    the marks in the data, which it nears as the fit gets good, and is then corrected by the BFGS formula.
    """

    convex = True

    def __init__(self, model: Model, resolution: float) -> None:
        self._model, self.resolution = model, resolution
        self._mus = np.array([each.mu for each in model.terms])
        self._precisions = np.array([each.sigma**-2 for each in model.terms])
        self._known: tuple[Floats, Floats, Floats] | None = None  # a point, with its gradient and Hessian

    def cost(self, point: Floats) -> float:
        return float(self._precisions @ (point - self._mus) ** 2 / 2) - self._model.log_likelihood(point)

    def derivatives(self, point: Floats) -> tuple[Floats, Floats]:
        excess = self._model.observed - self._model.sums(point).expected
        gradient = excess + self._precisions * (point - self._mus)
        if self._known:
            step, change, hessian = point - self._known[0], gradient - self._known[1], self._known[2]
            if (curvature := step @ change) > 0:
                pushed = hessian @ step
                hessian = (
                    hessian
                    + np.outer(change, change / curvature)
                    - np.outer(pushed, pushed / (step @ pushed))
                )
        else:  # Marks that are expected and that the data lack are taken to vary as Poisson's do.
            deviations = np.array([each.deviations for each in self._model.terms])
            hessian = deviations @ deviations.T + np.diag(self._precisions + np.maximum(-excess, 0))
        self._known = point, gradient, hessian
        return gradient, hessian
