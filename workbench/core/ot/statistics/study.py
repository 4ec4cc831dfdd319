"""A project's data, ready to be fitted many times: under other constraints, priors or frequencies."""

import math
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import Progress
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.learners.growing import can_sum
from workbench.core.ot.learners.maxent import RESTARTS, limits_of, prior_of, start_of
from workbench.core.ot.problem import Datum
from workbench.core.ot.study_plan import Criterion, NamedModel
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.estimates import NOT_COUNTS, Estimates, are_counts, estimates_of
from workbench.core.ot.weighted.fitting import Fitting
from workbench.core.ot.weighted.likelihood import Likelihood
from workbench.core.ot.weighted.newton import Point
from workbench.core.ot.weighted.training_data import TrainingData
from workbench.core.parallel import spread
from workbench.core.wording import counted, itemised

Item = TypeVar("Item")
Value = TypeVar("Value")

EVERY_CONSTRAINT = "All constraints"
_NAMED_CONSTRAINTS = 3  # in the name of a model


class Model(NamedTuple):
    name: str
    columns: tuple[int, ...]  # the places of its constraints


def model_of(constraints: Sequence[Constraint], columns: Iterable[int], name: str = "") -> Model:
    """With no name, a model is named after the constraints that it has or, if they are fewer, lacks."""
    columns = tuple(columns)
    lacking = [each.label for at, each in enumerate(constraints) if at not in columns]
    if name or not lacking or not columns:
        return Model(name or ("No constraints" if lacking else EVERY_CONSTRAINT), columns)
    if len(lacking) < len(columns):
        return Model(f"Without {itemised(lacking, _NAMED_CONSTRAINTS)}", columns)
    return Model(itemised((constraints[each].label for each in columns), _NAMED_CONSTRAINTS), columns)


def whole_model(document: OtDocument) -> Model:
    return Model(EVERY_CONSTRAINT, tuple(range(len(document.constraints))))


def models_of(document: OtDocument) -> list[Model]:
    """List the project's models. If it has none, there is the one with all its constraints."""
    constraints = document.constraints
    saved = [
        model_of(constraints, (at for at, each in enumerate(constraints) if each.name in names), model.name)
        for model in document.study.models
        for names in [set(model.constraints)]
    ]
    return saved or [whole_model(document)]


def as_named(constraints: Sequence[Constraint], model: Model) -> NamedModel:
    """Give a model as a project keeps it. A name that follows from its constraints is left to follow them."""
    own_name = model.name != model_of(constraints, model.columns).name
    return NamedModel(tuple(constraints[each].name for each in model.columns), model.name if own_name else "")


class Score(NamedTuple):
    """Every constraint of a model counts as a parameter, even one whose weight is zero, as in maxent.ot."""

    model: Model
    log_likelihood: float
    tokens: float

    def criterion(self, name: Criterion) -> float:
        """AICc is infinite if there are too few tokens for it."""
        size = len(self.model.columns)
        penalty = size * (math.log(self.tokens) if name == "bic" else 2)
        if name == "aicc":
            spare = self.tokens - size - 1
            penalty += 2 * size * (size + 1) / spare if spare > 0 else math.inf
        return penalty - 2 * self.log_likelihood


@dataclass(frozen=True)
class Fitted:
    fitting: Fitting
    path: list[Point]
    weights: Floats  # of all the project's constraints

    @cached_property
    def estimates(self) -> Estimates:
        return estimates_of(self.fitting, self.path, self.weights)

    @cached_property
    def finite(self) -> Floats:
        """This is a good start for a similar fit. A weight that grew without limit would not come back."""
        weights = self.weights.copy()
        weights[self.fitting.unbounded(self.path)] = 0
        return weights


class Study:
    """Every fit has the project's priors, bounds and fixed rankings, whichever learner is chosen."""

    def __init__(self, document: OtDocument) -> None:
        document.require_parallel()
        # Weights that were typed may have been fitted to these very data, so no fit starts from them.
        flat = Ranking(Hierarchy.flat(len(document.constraints)))
        self.document = replace(document, start=flat, experiment=None)
        self.job = self.document.with_settings(learner="maxent", trials=None).job()
        if not self.job.problem.lists_contenders and not can_sum(self.job.problem):
            raise InputError("Gen is too large here to sum over, so the likelihood of the data is not known")
        self.problem = self.job.problem.so_far()
        self.frequencies, self.tokens = self.problem.frequencies, float(self.problem.frequencies.sum())
        self.tableau_of_datum = np.array([each.tableau for each in self.problem.data])
        self._pool()

    def __reduce__(self) -> tuple[Any, ...]:
        return Study, (self.document,)

    def _pool(self) -> None:
        """Inputs whose candidates have the same marks are fitted as one, which changes no likelihood."""
        problem = self.problem
        firsts: dict[object, int] = {}
        pooled: dict[tuple[int, tuple[int, ...]], Datum] = {}
        keys = []
        for datum in problem.data:
            source = problem.sources[datum.tableau]
            marks = source.tableau.violations
            kind = (marks.dtype, marks.tobytes()) if source.complete and not problem.hidden else datum.tableau
            keys.append(key := (firsts.setdefault(kind, datum.tableau), datum.parses))
            pooled.setdefault(key, datum._replace(tableau=key[0]))
        places = {key: place for place, key in enumerate(sorted(pooled))}
        self._pooled = [pooled[key] for key in sorted(pooled)]
        self._place_in_pool = np.array([places[key] for key in keys])

    def training(self, frequencies: Floats) -> TrainingData:
        """Give the data with these frequencies, one for each datum, in place of their own."""
        totals = np.bincount(self._place_in_pool, frequencies).tolist()
        heard = zip(self._pooled, totals, strict=True)
        return TrainingData(
            self.problem.attesting(Datum(*each[:-1], total) for each, total in heard if total)
        )

    @cached_property
    def whole(self) -> Likelihood:
        return Likelihood(self.training(self.frequencies))

    def data_logs(self, weights: Floats) -> Floats:
        """Give the log of the probability of each of the project's data."""
        return self.whole.data_logs(weights).take(self._place_in_pool)

    def fit(
        self,
        model: Model,
        training: TrainingData | None = None,
        *,
        near: Floats | None = None,
        prior: Mapping[str, float] | None = None,
    ) -> Fitted:
        """Fit all the data, unless some are given. A fit is quicker if it starts `near` a similar one."""
        job, limits = self.job, limits_of(self.job, model.columns)
        priors = prior_of(self.problem, {**job.options, **(prior or {})})
        fitting = Fitting(training or self.whole.training, priors, limits)
        start = limits.allowed(start_of(job) if near is None else near)
        path = list(fitting.path(start))
        for _, better in fitting.restarts(path, job.options[RESTARTS.name], job.seed):
            path = better
        return Fitted(fitting, path, fitting.weights(path[-1], start))

    def score(self, model: Model, fitted: Fitted) -> Score:
        """Score a model's fitted weights on all the data."""
        return Score(model, self.whole.log_likelihood(fitted.weights), self.tokens)

    @cached_property
    def counts_tokens(self) -> bool:
        return are_counts(self.frequencies)

    def caveats(self) -> list[str]:
        """Say what makes the usual errors and tests less than exact for these data."""
        found = [] if self.counts_tokens else [NOT_COUNTS]
        if np.isfinite(prior_of(self.problem, self.job.options).sigma).any():
            found.append(
                "There is a prior. Errors and intervals include it, and log likelihoods do not, "
                "so tests and criteria are approximate."
            )
        if self.problem.ambiguous:
            found.append("With hidden structure, a fit may be only a local optimum.")
        if left_out := self.problem.left_out:
            found.append(f"This leaves out {counted(left_out, 'attested form')} that no candidate has.")
        return found


def each_of(
    function: Callable[[Item], Value], items: Sequence[Item], words: str
) -> Generator[Progress, None, list[Value]]:
    """Call a function on each item, on all the cores if it takes long, and return the results."""
    found = []
    with closing(spread(function, items)) as results:
        for result in results:
            found.append(result)
            yield Progress(len(found) / len(items), words)
    return found
