"""Observed beside predicted frequencies, for any grammar."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.options import Option
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.weights import DIVERGES, Weights
from workbench.core.ot.problem import Problem
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.likelihood import Likelihood
from workbench.core.ot.weighted.training_data import TrainingData, samples_for

UNLISTED = "(all other candidates)"
_NEGLIGIBLE = 1e-9  # of the probability, if that is all that the unlisted candidates have

TEMPERATURE = Option(
    "temperature",
    "Temperature",
    "MaxEnt's weights are divided by it. Above 1, the predictions are nearer to chance.",
    1.0,
    low=0.001,
    high=1000,
)


class Output(NamedTuple):
    input: str
    form: str
    frequency: float
    observed: float | None  # None if nothing was heard for its input
    predicted: float
    tableau: int
    rows: tuple[int, ...]  # in the tableau as the grammar lists it


class Comparison(NamedTuple):
    grammar: Grammar
    outputs: list[Output]
    method: str  # how the predictions were reached, in a sentence
    # These are None if there are no data.
    right: float | None = None
    log_likelihood: float | None = None  # minus infinity if some attested form is never said
    baseline: float | None = None  # that with no weights


def as_weights(grammar: Grammar) -> Weights:
    """A hierarchy's strata are put in a random order each time, which is Anttila's model of variation."""
    if isinstance(grammar, Weights):
        return grammar
    return Weights(tuple(-float(level) for level in grammar.hierarchy.levels), "stochastic-ot")


def _heated(weights: Weights, temperature: float) -> Weights:
    if TEMPERATURE.read(temperature) != 1 and weights.model != "maxent":
        raise InputError("a temperature applies only to MaxEnt weights")
    return replace(weights, values=tuple(each / temperature for each in weights.values))


def compare(problem: Problem, grammar: Grammar, temperature: float = 1) -> Comparison:
    """Predict every candidate of every input, whether or not any was heard."""
    weights = _heated(as_weights(grammar), temperature)
    problem = problem.with_sources(map(weights.listing, problem.sources))
    samples = samples_for(len(problem.winners or problem.sources))
    shares = [weights.probabilities(source, samples) for source in problem.sources]
    if not any(each.any() for each in shares):
        raise InputError(f"there are no probabilities: {DIVERGES}")
    outputs = [each for place, own in enumerate(shares) for each in _outputs(problem, place, weights, own)]
    if weights.ranks or weights.noise:
        how = f"noise {weights.noise:g}" if isinstance(grammar, Weights) else "each stratum in a random order"
        method = f"Each input was evaluated {samples:,} times, with {how}."
    else:
        method = "They are exact." if temperature == 1 else f"They are exact, at temperature {temperature:g}."
    if not problem.data:
        return Comparison(grammar, outputs, method)
    training = TrainingData(problem)
    likelihood = Likelihood(training)
    if weights.model == "maxent":
        fit, log_likelihood = likelihood.fit(weights.vector), likelihood.log_likelihood(weights.vector)
    else:
        fit = training.fit(np.concatenate([shares[place] for place in training.places]))
        log_likelihood = sum(
            each.frequency * (math.log(each.predicted) if each.predicted else -math.inf)
            for each in outputs
            if each.frequency
        )
    baseline = likelihood.log_likelihood(np.zeros(len(weights.values))) if training.complete else None
    return Comparison(grammar, outputs, method, fit.right, log_likelihood, baseline)


def _outputs(problem: Problem, place: int, weights: Weights, shares: Floats) -> Iterator[Output]:
    """List the forms, and then what is left to all that are not listed."""
    source, frequencies = problem.sources[place], problem.row_frequencies(place).tolist()
    tableau, tokens = source.tableau, sum(frequencies)
    if problem.hidden:
        groups = list(tableau.parses.items())
        predicted = weights.overt_probabilities(source, list(tableau.parses), shares)
    else:
        groups, predicted = [(form, (row,)) for row, form in enumerate(tableau.forms)], shares.tolist()
    if weights.sums_beyond(source) and (rest := 1 - sum(predicted)) > _NEGLIGIBLE:
        groups.append((UNLISTED, ()))
        predicted.append(rest)
    for (form, rows), said in zip(groups, predicted, strict=True):
        heard = sum(frequencies[row] for row in rows)
        yield Output(tableau.input, form, heard, heard / tokens if tokens else None, said, place, rows)
