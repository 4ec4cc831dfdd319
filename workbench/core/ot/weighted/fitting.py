"""The MaxEnt weights that make some data likeliest, given priors and limits."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.grammars.weights import DIVERGES
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.inviolable import Inviolable
from workbench.core.ot.weighted.likelihood import Likelihood
from workbench.core.ot.weighted.newton import Limits, Point, descend
from workbench.core.ot.weighted.training_data import TOLERANCE, TrainingData

MOST_FITTED = 1000  # weights; the work of one step grows with the cube of their number
# These are shares of the rarest datum's frequency, so that the scale of the frequencies changes nothing.
_RESOLUTION = 1e-9  # a change in the log likelihood that is too small to matter
_NEARLY_THERE = 1e-3  # This close to the best fit, a weight with a best value has all but reached it.
WORTHWHILE = 1e-6  # by which a fresh start must lower the cost
_MEAN_FRESH_WEIGHT = 2
_RISES = (0, 1, 2, 4, 8, 16)  # what is added in turn to the first weights, until the sum over Gen converges


class Prior(NamedTuple):
    """A Gaussian for each weight. An infinite σ is no prior."""

    mu: Floats
    sigma: Floats


class Fitting:
    """The cost to minimise is minus the log likelihood, plus (weight - μ)² / 2σ² for each constraint.

    Its points hold only the weights in `columns`. The others are inviolable, absent or idle.
    """

    def __init__(self, training: TrainingData, prior: Prior, limits: Limits) -> None:
        self.training, self.all_limits = training, limits
        no_prior = np.isinf(prior.sigma)
        self._unlimited = no_prior & np.isinf(limits.ceilings)
        self.inviolable = Inviolable(training, self._unlimited, limits.fixed)
        matters = ~no_prior | training.differences[~self.inviolable.excluded].any(axis=0)
        matters |= not training.complete
        matters[[each for pair in limits.fixed for each in pair]] = True
        self.columns = columns = np.flatnonzero(matters & ~self.inviolable.constraints & ~limits.absent)
        if len(columns) > MOST_FITTED:
            raise InputError(
                f"MaxEnt would have to fit {len(columns):,} weights, and the limit is {MOST_FITTED:,}"
            )
        place = {each: at for at, each in enumerate(columns.tolist())}
        fixed = tuple((place[high], place[low]) for high, low in limits.fixed if high in place)
        self.limits = Limits(limits.floors[columns], limits.ceilings[columns], fixed, limits.gap)
        self._likelihood = Likelihood(training, columns, self.inviolable.excluded)
        self._mu, self.precision = prior.mu[columns], prior.sigma[columns] ** -2.0
        self.convex = not training.problem.ambiguous and (training.complete or not training.problem.hidden)
        self.resolution = _RESOLUTION * float(training.frequencies.min())

    def cost(self, point: Floats) -> float:
        return float(self.precision @ (point - self._mu) ** 2 / 2 - self._likelihood.log_likelihood(point))

    def derivatives(self, point: Floats) -> tuple[Floats, Floats]:
        gradient, hessian = self._likelihood.derivatives(point)
        return gradient + self.precision * (point - self._mu), hessian + np.diag(self.precision)

    def path(self, start: Floats) -> Iterator[Point]:
        """Yield ever better points, from these weights of all the constraints or as near as can be."""
        for rise in _RISES:
            point = self.limits.allowed(start[self.columns] + rise)
            if np.isfinite(self.cost(point)):
                return descend(self, point, self.limits)
        raise InputError(
            f"MaxEnt has no probabilities to fit: under any weights that are allowed, {DIVERGES}"
        )

    def restarts(self, path: list[Point], attempts: int, seed: int) -> Iterator[tuple[int, list[Point]]]:
        """With hidden structure, try random starts while data are missed. Yield each that ends better."""
        for attempt in range(0 if self.convex else attempts):
            if self._likelihood.fit(path[-1].weights).misses.max() <= TOLERANCE:
                return
            chance = np.random.default_rng([abs(seed), attempt])
            fresh = list(self.path(chance.exponential(_MEAN_FRESH_WEIGHT, len(self._unlimited))))
            if fresh[-1].cost < path[-1].cost - WORTHWHILE * self.training.frequencies.min():
                path = fresh
                yield attempt, path

    def weights(self, point: Point, start: Floats) -> Floats:
        """Return the weights of all the constraints. One that makes no difference stays where it started."""
        weights = start.copy()
        weights[self.columns] = point.weights
        return self.inviolable.raised(weights, self.all_limits)

    @cached_property
    def most_marks(self) -> Floats:
        """This is the most by which each fitted constraint sets listed candidates apart, or else 1."""
        marks = np.abs(self.training.differences).max(axis=0)[self.columns]
        return np.where(marks, marks, 1)

    def unbounded(self, path: Sequence[Point]) -> list[int]:
        """Find the constraints whose weights grow without limit: any higher value would fit better still.

        Beside the inviolable ones, they are those that went on rising when the fit had all but stopped
        improving, by enough to change some candidate's odds severalfold.
        """
        near = path[-1].cost + _NEARLY_THERE * self.training.frequencies.min()
        late_rise = path[-1].weights - next(each for each in path if each.cost <= near).weights
        rising = self.columns[(late_rise * self.most_marks > 1) & self._unlimited[self.columns]]
        return sorted([*self.inviolable.growing(), *rising.tolist()])
