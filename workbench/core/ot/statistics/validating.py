"""Cross-validation: how well models, priors and other learners predict data that they were not fitted to."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.analysis.limits import Progress
from workbench.core.ot.document import OtDocument
from workbench.core.ot.learners.maxent import MU, SIGMA
from workbench.core.ot.statistics.study import Model, Study, each_of
from workbench.core.ot.statistics.units import Units
from workbench.core.ot.study_plan import Validation
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.frequencies import as_weights
from workbench.core.ot.weighted.training_data import TrainingData

MOST_FITS = 100_000
# A sampled grammar may never say an attested form, so this share of its outputs is taken to be random.
SMOOTHING = 0.001


class Contender(NamedTuple):
    """A MaxEnt model under a prior or, if it has no model, another learner with all the constraints."""

    name: str
    learner: str
    model: Model | None = None
    sigma: float | None = None
    mu: float | None = None


class Fold(NamedTuple):
    held_out: float  # log likelihoods
    training: float
    right: float  # the held-out tokens that the predictions account for


class Tried(NamedTuple):
    contender: Contender
    folds: list[Fold]

    @property
    def mean(self) -> Fold:
        return Fold(*np.mean(self.folds, axis=0).tolist())

    def error_against(self, other: "Tried") -> float:
        """Give the standard error of the mean difference. Folds differ far more than their contenders do."""
        gaps = [own.held_out - theirs.held_out for own, theirs in zip(self.folds, other.folds, strict=True)]
        return float(np.std(gaps, ddof=1)) / math.sqrt(len(gaps))


class Validated(NamedTuple):
    plan: Validation
    tried: list[Tried]
    baseline: Tried | None  # every candidate is as likely as any other; there is none if Gen is infinite
    tokens: float
    caveats: list[str]

    @property
    def best(self) -> Tried:
        return max(self.tried, key=lambda each: each.mean.held_out)


def validate(
    document: OtDocument, models: Sequence[Model], plan: Validation
) -> Iterator[Progress | Validated]:
    study = Study(document)
    folds = Units(study, plan.by).folds(plan.folds, study.job.seed)
    contenders = list(_contenders(study, models, plan))
    if (fits := len(contenders) * len(folds)) > MOST_FITS:
        raise InputError(f"this would take {fits:,} fits, and the limit is {MOST_FITS:,}")
    trials = list(product(contenders, folds))
    results = yield from each_of(partial(_trial, study), trials, "Cross-validating")
    tried = [Tried(each, results[at * len(folds) :][: len(folds)]) for at, each in enumerate(contenders)]
    untrained, baseline = study.data_logs(np.zeros(len(document.constraints))), None
    if np.isfinite(untrained).all():
        baseline = Tried(Contender("No weights", ""), [_scored(study, untrained, each) for each in folds])
    own = [each for each in document.constraints if each.sigma is not None and plan.sigmas]
    caveats = ["A constraint that has a σ of its own keeps it throughout."] if own else []
    yield Validated(replace(plan, folds=len(folds)), tried, baseline, study.tokens, caveats)


def _contenders(study: Study, models: Sequence[Model], plan: Validation) -> Iterator[Contender]:
    options, learners = study.job.options, study.document.learners()
    sigmas = sorted({float(SIGMA.read(each)) for each in plan.sigmas or [options[SIGMA.name]]})
    mus = sorted({float(MU.read(each)) for each in plan.mus or [options[MU.name]]})
    for model, mu, sigma in product(models, mus, sigmas):
        yield Contender(model.name, "maxent", model, sigma, mu)
    for name in (each for each in plan.learners if each != "maxent"):
        if name not in learners or learners[name].finds:
            known = ", ".join(each for each in learners if not learners[each].finds)
            raise InputError(f"there is no learner “{name}” to cross-validate; choose from {known}")
        yield Contender(learners[name].title, name)


def _trial(study: Study, trial: tuple[Contender, Floats]) -> Fold:
    (name, learner, model, sigma, mu), held_out = trial
    heard = study.frequencies - held_out
    if model is None:
        with blamed_on(name):
            return _scored(study, _logs_by_learner(study, learner, heard), held_out)
    assert sigma is not None and mu is not None
    fitted = study.fit(model, study.training(heard), prior={SIGMA.name: sigma, MU.name: mu})
    return _scored(study, study.data_logs(fitted.weights), held_out)


def _logs_by_learner(study: Study, learner: str, heard: Floats) -> Floats:
    document = study.document.with_settings(learner=learner)
    job, problem = document.job(), document.problem
    data = (
        each._replace(frequency=left) for each, left in zip(problem.data, heard.tolist(), strict=True) if left
    )
    *_, last = document.learner.learn(replace(job, problem=problem.attesting(data), lesson=(), watched=False))
    weights = as_weights(last.grammar)
    training = TrainingData(problem.with_sources(map(weights.listing, problem.sources)))
    at_random = 1 / np.diff(training.starts)[training.input_of_row]
    shares = (1 - SMOOTHING) * training.probabilities(weights) + SMOOTHING * at_random
    logs: Floats = np.log(np.bincount(training.datum_of_parse, shares[training.parses]))
    return logs


def _scored(study: Study, logs: Floats, held_out: Floats) -> Fold:
    expected = np.bincount(study.tableau_of_datum, held_out)[study.tableau_of_datum] * np.exp(logs)
    right = float(np.minimum(held_out, expected).sum())
    return Fold(float(held_out @ logs), float((study.frequencies - held_out) @ logs), right)
