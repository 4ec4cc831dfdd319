"""One model's weights, with intervals from the curvature of the likelihood or from the bootstrap."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import Progress
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.learners.maxent import maxent_grammar
from workbench.core.ot.problem import observations
from workbench.core.ot.statistics.study import Fitted, Model, Score, Study, each_of
from workbench.core.ot.statistics.units import Units
from workbench.core.ot.study_plan import FROM_GRAMMAR, SIMULATIONS, Bootstrap
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.estimates import LEVEL, Estimate, Estimates
from workbench.core.ot.weighted.frequencies import as_weights
from workbench.core.ot.weighted.newton import Limits
from workbench.core.ot.weighted.training_data import TrainingData

_FEW_UNITS = 20  # Percentile intervals from fewer are too narrow.


class Weighed(NamedTuple):
    constraints: tuple[Constraint, ...]
    score: Score
    grammar: Weights
    baseline: float  # the log likelihood with no weights
    estimates: Estimates
    caveats: list[str]
    bootstrap: Bootstrap | None = None
    # A row for each resample. A weight is infinite if it grew without limit, and NaN if it was undetermined.
    refits: Floats | None = None


def weigh(document: OtDocument, model: Model, bootstrap: Bootstrap | None) -> Iterator[Progress | Weighed]:
    study = Study(document)
    fitted = study.fit(model)
    score = study.score(model, fitted)
    baseline = study.whole.log_likelihood(np.zeros(len(fitted.weights)))
    grammar = maxent_grammar(fitted.weights)
    found = Weighed(document.constraints, score, grammar, baseline, fitted.estimates, study.caveats())
    if bootstrap is None:
        yield found
        return
    units = _units(study, bootstrap.by)
    if units and units.count < _FEW_UNITS:
        found.caveats.append(f"With only {units.count} to draw from, these intervals are likely too narrow.")
    speaker = as_weights(document.grammar) if bootstrap.by == FROM_GRAMMAR else grammar
    shares = [] if units else list(map(speaker.probabilities, study.whole.training.sources))
    refit = partial(_refit, study, model, units or shares, fitted.finite)
    refits = np.array((yield from each_of(refit, range(bootstrap.resamples), "Refitting")))
    limits = fitted.fitting.all_limits
    weights = tuple(
        _from_refits(each, refits[:, each.constraint], limits) for each in found.estimates.weights
    )
    yield found._replace(
        estimates=found.estimates._replace(weights=weights), bootstrap=bootstrap, refits=refits
    )


def _units(study: Study, by: str) -> Units | None:
    if by not in SIMULATIONS:
        return Units(study, by)
    if not (study.whole.training.complete and study.counts_tokens):
        raise InputError("a simulation needs whole numbers of tokens, and tableaux that list all of Gen")
    return None


def _refit(study: Study, model: Model, drawn: Units | list[Floats], near: Floats, number: int) -> Floats:
    """Each resample has a seed of its own, so the result is the same on any number of cores."""
    chance = np.random.default_rng([study.job.seed, number])
    if isinstance(drawn, Units):
        training = study.training(drawn.resampled(chance))
    else:
        training = _simulated(study, drawn, chance)
    return _as_found(study.fit(model, training, near=near))


def _simulated(study: Study, shares: list[Floats], chance: np.random.Generator) -> TrainingData:
    """Say each input as often as it was heard, and each of its candidates with the given probability."""
    whole, data = study.whole.training, []
    for place, tableau, tokens, own in zip(whole.places, whole.tableaux, whole.tokens, shares, strict=True):
        said = chance.multinomial(round(tokens), own).astype(np.float64)
        data += observations(place, tableau, said, study.problem.hidden)
    return TrainingData(study.problem.attesting(data))


def _as_found(fitted: Fitted) -> Floats:
    weights = np.full(len(fitted.weights), math.nan)
    for each in fitted.estimates.weights:
        if each.is_number or each.status == "unbounded":
            weights[each.constraint] = each.weight if each.is_number else math.inf
    return weights


def _from_refits(estimate: Estimate, refits: Floats, limits: Limits) -> Estimate:
    """Take the percentiles. A resample that says nothing of a weight counts against it at both ends."""
    if not estimate.is_number:
        return estimate
    silent, tail = np.isnan(refits), (1 - LEVEL) / 2
    low = np.quantile(np.where(silent, limits.floors[estimate.constraint], refits), tail, method="lower")
    high = np.quantile(
        np.where(silent, limits.ceilings[estimate.constraint], refits), 1 - tail, method="higher"
    )
    has_error = estimate.error is not None and np.isfinite(refits).all()
    error = float(refits.std(ddof=1)) if has_error else None
    return estimate._replace(error=error, interval=(float(low), float(high)))
