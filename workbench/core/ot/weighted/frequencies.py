"""Observed beside predicted frequencies, for any grammar."""

from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.problem import Problem
from workbench.core.ot.steps import Grammar
from workbench.core.ot.weighted.likelihood import Likelihood
from workbench.core.ot.weighted.stack import Floats, Stack
from workbench.core.ot.weights import DIVERGES, NOTICEABLE, Weights

UNLISTED = "(all other candidates)"


class Output(NamedTuple):
    input: str
    form: str
    frequency: float
    observed: float
    predicted: float
    tableau: int
    rows: tuple[int, ...]


class Comparison(NamedTuple):
    grammar: Grammar
    outputs: list[Output]
    right: float
    samples: int  # evaluations of each input, if the grammar has to be sampled


def compare(document: OtDocument, grammar: Grammar) -> Comparison:
    """A hierarchy's strata are put in a random order each time, which is Anttila's model of variation."""
    problem = document.problem
    if isinstance(grammar, Weights):
        weights = grammar
    else:
        weights = Weights(tuple(-float(level) for level in grammar.levels), "stochastic-ot")
    stack = Stack(problem)
    shares = stack.probabilities(weights)
    if not shares.any():
        raise InputError(f"there are no probabilities: {DIVERGES}")
    fit = Likelihood(stack).fit(np.array(weights.values)) if weights.model == "maxent" else stack.fit(shares)
    by_input = zip(stack.places, np.split(shares, stack.starts[1:-1]), strict=True)
    outputs = [each for place, predicted in by_input for each in _outputs(problem, place, weights, predicted)]
    return Comparison(grammar, outputs, fit.right, stack.samples)


def _outputs(problem: Problem, place: int, weights: Weights, shares: Floats) -> list[Output]:
    """The forms that were heard or are said noticeably often, and what a shortlist leaves to all others."""
    tableau = problem.tableaux[place]
    if problem.hidden:
        groups = [
            (overt, rows)
            for overt, rows in tableau.parses.items()
            if tableau.frequencies.take(rows).any() or shares.take(rows).sum() >= NOTICEABLE
        ]
        predicted = weights.overt_probabilities(tableau, [overt for overt, _ in groups], shares)
    else:
        listed = np.flatnonzero((shares >= NOTICEABLE) | (tableau.frequencies > 0)).tolist()
        groups, predicted = [(tableau.forms[row], (row,)) for row in listed], shares[listed].tolist()
    frequencies, outputs = tableau.frequencies.tolist(), []
    tokens = sum(frequencies)
    for (form, rows), said in zip(groups, predicted, strict=True):
        heard = sum(frequencies[row] for row in rows)
        outputs.append(Output(tableau.input, form, heard, heard / tokens, said, place, rows))
    if weights.sums_beyond(tableau) and (rest := 1 - sum(predicted)) >= NOTICEABLE:
        outputs.append(Output(tableau.input, UNLISTED, 0, 0, rest, place, ()))
    return outputs
