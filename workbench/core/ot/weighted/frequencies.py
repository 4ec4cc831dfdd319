"""Observed beside predicted frequencies, for any grammar."""

from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.weights import DIVERGES, NOTICEABLE, Weights
from workbench.core.ot.problem import Problem
from workbench.core.ot.tableau import Candidate
from workbench.core.ot.violations import Floats
from workbench.core.ot.weighted.likelihood import Likelihood
from workbench.core.ot.weighted.training_data import TrainingData

UNLISTED = "(all other candidates)"


class Output(NamedTuple):
    input: str
    form: str
    frequency: float
    observed: float
    predicted: float
    tableau: int
    candidates: tuple[Candidate, ...]


class Comparison(NamedTuple):
    grammar: Grammar
    outputs: list[Output]
    right: float
    method: str  # how the predictions were reached, in a sentence


def compare(problem: Problem, grammar: Grammar) -> Comparison:
    """A hierarchy's strata are put in a random order each time, which is Anttila's model of variation."""
    if isinstance(grammar, Weights):
        weights = grammar
        sampling = f"with noise {weights.noise:g}" if weights.ranks or weights.noise else ""
    else:
        weights = Weights(tuple(-float(level) for level in grammar.hierarchy.levels), "stochastic-ot")
        sampling = "with each stratum in a random order"
    problem = problem.with_sources(map(weights.listing, problem.sources))
    training = TrainingData(problem)
    shares = training.probabilities(weights)
    if not shares.any():
        raise InputError(f"there are no probabilities: {DIVERGES}")
    fit = Likelihood(training).fit(weights.vector) if weights.model == "maxent" else training.fit(shares)
    by_input = zip(training.places, np.split(shares, training.starts[1:-1]), strict=True)
    outputs = [each for place, predicted in by_input for each in _outputs(problem, place, weights, predicted)]
    method = (
        f"Each input was evaluated {training.samples:,} times, {sampling}." if sampling else "They are exact."
    )
    return Comparison(grammar, outputs, fit.right, method)


def _outputs(problem: Problem, place: int, weights: Weights, shares: Floats) -> list[Output]:
    """List the forms that were heard or are said noticeably often, and what is left to all the others."""
    source, tableau, heard_rows = (
        problem.sources[place],
        problem.tableaux[place],
        problem.row_frequencies(place),
    )
    if problem.hidden:
        groups = [
            (overt, rows)
            for overt, rows in tableau.parses.items()
            if heard_rows.take(rows).any() or shares.take(rows).sum() >= NOTICEABLE
        ]
        predicted = weights.overt_probabilities(source, [overt for overt, _ in groups], shares)
    else:
        listed = np.flatnonzero((shares >= NOTICEABLE) | (heard_rows > 0)).tolist()
        groups, predicted = [(tableau.forms[row], (row,)) for row in listed], shares[listed].tolist()
    frequencies, outputs = heard_rows.tolist(), []
    tokens = sum(frequencies)
    for (form, rows), said in zip(groups, predicted, strict=True):
        heard = sum(frequencies[row] for row in rows)
        outputs.append(
            Output(
                tableau.input, form, heard, heard / tokens, said, place, tuple(map(tableau.candidate, rows))
            )
        )
    if weights.sums_beyond(source) and (rest := 1 - sum(predicted)) >= NOTICEABLE:
        outputs.append(Output(tableau.input, UNLISTED, 0, 0, rest, place, ()))
    return outputs
