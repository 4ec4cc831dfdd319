"""Maximum Entropy grammar (Goldwater & Johnson 2003), fitted to all the data at once."""

import math
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np

from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Option
from workbench.core.ot import narration
from workbench.core.ot.fixed import bridged
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.learners.base import Job, Learner
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Step
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.estimates import NOT_COUNTS, are_counts, estimates_of
from workbench.core.ot.weighted.fitting import WORTHWHILE, Fitting, Prior
from workbench.core.ot.weighted.likelihood import Likelihood
from workbench.core.ot.weighted.newton import Limits, Point
from workbench.core.ot.weighted.rules import initial_values, raised
from workbench.core.ot.weighted.training_data import TrainingData
from workbench.core.ot.weighted.verdict import verdict
from workbench.core.wording import counted

WEAK_SIGMA = 300.0  # for a prior that is given a μ and no σ
_DECIMALS = 9  # of a weight; the fit is not sure of any more

MU = Option(
    "mu",
    "Prior mean (μ)",
    "The weight preferred for a constraint with no μ of its own.",
    0.0,
    low=-1e6,
    high=1e6,
)
SIGMA = Option(
    "sigma",
    "Prior deviation (σ)",
    "For a constraint with no σ of its own. The smaller, the closer its weight stays to μ. Not σ². "
    "With none, the data alone decide.",
    math.inf,
    low=1e-6,
    high=math.inf,
)
LOWEST = Option(
    "lowest", "Lowest weight", "Below zero, a constraint may reward its marks.", 0.0, low=-1e6, high=1e6
)
HIGHEST = Option("highest", "Highest weight", "No weight goes above this.", math.inf, high=math.inf)
GAP = Option(
    "gap",
    "Gap in a fixed ranking",
    "How much more the higher constraint of a fixed ranking must weigh.",
    0.01,
    high=1e4,
)
RESTARTS = Option(
    "restarts",
    "Fresh starts",
    "With overt forms a fit can end in a local optimum. If it misses some data, it is tried again from "
    "random weights, up to this often, and the best is kept.",
    10,
    high=1000,
)


class _Run:
    def __init__(self, job: Job) -> None:
        self.job, self.problem, self.training = job, job.problem, TrainingData(job.problem)
        self.prior, self.limits = (
            prior_of(job.problem, job.options),
            limits_of(job, range(len(job.problem.constraints))),
        )
        self.likelihood = Likelihood(self.training)
        self.trial = len(self.problem.data) if job.trials is None else job.trials
        self.updates = 0
        self.start = self.limits.allowed(start_of(job))

    def steps(self) -> Iterator[Step]:
        heard = self.problem if self.job.trials is None else self.problem.sampled(self.job.trials)
        if not heard.data:
            yield self.verdict(self.start, "No tokens were heard, so the weights are those of the start.")
            return
        fitting = Fitting(
            self.training if heard is self.problem else TrainingData(heard), self.prior, self.limits
        )
        descent = fitting.path(self.start)
        path = [next(descent)]
        weights = fitting.weights(path[0], self.start)
        if inviolable := fitting.inviolable.growing():
            names = narration.names(self.problem, inviolable)
            yield self.step(
                weights, f"Raising {names} only ever takes probability from unattested candidates."
            )
        for point in descent:
            path.append(point)
            before, weights = weights, fitting.weights(point, self.start)
            if not point.final:
                yield self.step(weights, self._movement(weights - before, fitting))
        for attempt, better in fitting.restarts(path, self.job.options[RESTARTS.name], self.job.seed):
            path, weights = better, fitting.weights(better[-1], self.start)
            yield self.step(weights, f"Fresh start {attempt + 1}, from random weights, ends in a better fit.")
        yield self.conclusion(weights, fitting, path)

    def _figure(self, log_likelihood: float) -> str:
        """Where the frequencies are tiny proportions, so is the log likelihood."""
        if self.training.tokens.sum() < 1:
            return f"{log_likelihood:.4g}"
        return f"{round(log_likelihood, 3) + 0.0:,.3f}"

    def _movement(self, changes: Floats, fitting: Fitting) -> str:
        most = fitting.columns[np.argmax(np.abs(changes[fitting.columns]))]
        return (
            f"The weights move to fit the data better. {self.problem.constraints[most].label} moves "
            f"most: it {'rises' if changes[most] > 0 else 'falls'} by {abs(changes[most]):.3g}."
        )

    def step(self, weights: Floats, note: str) -> Step:
        self.updates += 1
        if not self.job.watched:
            return Step(maxent_grammar(weights), note, self.trial, self.updates, 0)
        fit = self.likelihood.fit(weights)
        worst = self.problem.data[int(np.argmax(self.training.observed - fit.predicted))]
        note += f" The log likelihood is {self._figure(self.likelihood.log_likelihood(weights))}."
        return Step(maxent_grammar(weights), note, self.trial, self.updates, fit.right, True, worst.tableau)

    def conclusion(self, weights: Floats, fitting: Fitting, path: list[Point]) -> Step:
        # With hidden structure a minimum may be a local one, unless it matches the data exactly.
        # Where that is so, `optimal` is None, for not known.
        exact = fitting.convex or bool(self.likelihood.fit(weights).misses.max() < WORTHWHILE)
        optimal, unbounded = path[-1].final and (exact or None), fitting.unbounded(path)
        quality = "the best fit there is" if optimal else "the best fit that was found"
        if np.isfinite(self.prior.sigma).any():
            quality += ", given the prior"
        if self.job.trials is not None:
            quality += f", to the {counted(self.job.trials, 'token')} heard"
        opening = f"After {counted(self.updates, 'step')} this is {quality}."
        if unbounded:
            names = narration.names(self.problem, unbounded)
            opening += (
                f" The {'weights' if unbounded[1:] else 'weight'} of {names} could grow without limit, "
                "so what is shown is only high enough, and is no estimate."
            )
        if not are_counts(self.problem.frequencies):
            opening += f" {NOT_COUNTS}"
        names_in_full = [self.problem.constraints[each].name for each in unbounded]
        details = {"optimal": optimal, "unbounded": names_in_full}
        if self.job.watched:
            details |= estimates_of(fitting, path, weights).record(self.problem.constraints)
        return self.verdict(weights, opening, **details)

    def verdict(self, weights: Floats, opening: str, **details: Any) -> Step:
        grammar, tokens = maxent_grammar(weights), float(self.training.frequencies.sum())
        weights = np.array(grammar.values)
        log_likelihood = self.likelihood.log_likelihood(weights)
        untrained = self.likelihood.log_likelihood(np.zeros(len(weights)))
        baseline = f", against {self._figure(untrained)} with no weights" if math.isfinite(untrained) else ""
        return verdict(
            self.training,
            grammar,
            self.likelihood.fit(weights),
            self.trial,
            self.updates,
            f"{opening} The log likelihood is {self._figure(log_likelihood)}{baseline}.",
            **details,
            log_likelihood=log_likelihood,
            tokens=tokens,
            aic=2 * len(weights) - 2 * log_likelihood,
            bic=math.log(tokens) * len(weights) - 2 * log_likelihood,
        )


def maxent_grammar(weights: Floats) -> Weights:
    # Adding zero turns -0.0 into 0.0.
    return Weights(tuple(round(each, _DECIMALS) + 0.0 for each in weights.tolist()), "maxent")


def start_of(job: Job) -> Floats:
    """Only with hidden structure does the start decide the end, and there the custom is to start from 1."""
    return initial_values(job.start, "maxent", 1 if job.problem.ambiguous else 0, spacing=1)


def limits_of(job: Job, model: Collection[int]) -> Limits:
    """Any constraint that is not in the model is held at no weight."""
    size, fixed = len(job.problem.constraints), bridged(job.problem.fixed, model)
    lowest, highest, gap = (job.options[each.name] for each in (LOWEST, HIGHEST, GAP))
    floors = raised(np.full(size, lowest), fixed, gap)
    if floors.max() > highest:
        raise InputError(f"highest is {highest:g}, but some weight must be at least {floors.max():g}")
    ceilings = -raised(np.full(size, -highest), tuple((low, high) for high, low in fixed), gap)
    present = np.zeros(size, np.bool_)
    present[list(model)] = True
    return Limits(np.where(present, floors, 0), np.where(present, ceilings, 0), fixed, gap)


def prior_of(problem: Problem, options: Mapping[str, Any]) -> Prior:
    """Take each constraint's own μ and σ, or else those of the options."""
    means, deviations = [], []
    for constraint in problem.constraints:
        with blamed_on(f"the prior of {constraint.name}"):
            mu = options[MU.name] if constraint.mu is None else MU.read(constraint.mu)
            sigma = options[SIGMA.name] if constraint.sigma is None else SIGMA.read(constraint.sigma)
        means.append(mu)
        deviations.append(WEAK_SIGMA if mu and sigma == math.inf else sigma)
    return Prior(np.array(means, np.float64), np.array(deviations, np.float64))


def maximum_entropy(job: Job) -> Iterator[Step]:
    return _Run(job).steps()


LEARNER = Learner(
    name="maxent",
    title="Maximum Entropy",
    summary="Turns weighted marks into probabilities, and finds the weights that make the data likeliest.",
    options=(MU, SIGMA, LOWEST, HIGHEST, GAP, RESTARTS),
    run=maximum_entropy,
    hears_overts=True,
    sums=True,
    at_once=True,
)
