"""The last step of a weighted learner: how its grammar's output frequencies compare with the data."""

from dataclasses import replace
from typing import Any

import numpy as np

from workbench.core.ot import narration
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.pairs import Pair
from workbench.core.ot.steps import Outcome, Step
from workbench.core.ot.weighted.training_data import TOLERANCE, Fit, TrainingData
from workbench.core.wording import counted


def with_conflict(last: Step, conflict: tuple[Pair, ...], note: str) -> Step:
    """Amend the verdict on a run that had to fail, because no grammar of its kind satisfies these pairs."""
    assert last.outcome
    outcome = replace(last.outcome, conflict=conflict)
    return replace(last, note=note, tableau=conflict[-1].tableau, pair=conflict[-1], outcome=outcome)


def verdict(
    training: TrainingData, grammar: Weights, fit: Fit, trial: int, updates: int, opening: str, **details: Any
) -> Step:
    """A grammar without variation is held to all of the data; any other, to within `TOLERANCE`.

    The detail `optimal` says that no grammar of the kind fits better. What it misses is then no failure
    of the learner, and is not worded as one.
    """
    problem, data = training.problem, range(len(training.observed))
    shortfall = training.observed - fit.predicted
    tolerance = 0 if grammar.model == "hg" else TOLERANCE
    converged = bool(fit.misses.max() <= tolerance)
    details["right"] = fit.right
    if problem.varies:
        details["frequencies"] = [training.describe(datum, fit) for datum in data]
    elif not converged:
        missed = fit.misses[training.input_of_datum] > tolerance
        details["exceptions"] = [training.describe(datum, fit) for datum in data if missed[datum]]

    worst = int(np.argmax(shortfall))
    furthest = "{form} for {input}: observed {observed:.0%}, predicted {predicted:.0%}".format(
        **training.describe(worst, fit)
    )
    if converged and grammar.model == "hg":
        finding = "All the data come out right."
    elif converged and problem.varies:
        finding = f"For every input, the predicted frequencies are within {TOLERANCE:.0%} of the observed."
    elif converged:
        finding = f"Every input comes out right at least {1 - TOLERANCE:.0%} of the time."
    elif details.get("optimal"):
        finding = f"The grammar accounts for {fit.right:.1%} of the tokens, and is furthest from {furthest}."
    else:
        finding = (
            f"The grammar accounts for {fit.right:.1%} of the tokens, and misses on "
            f"{counted(int((fit.misses > tolerance).sum()), 'input')}. The worst miss is {furthest}."
        )
    return Step(
        grammar,
        narration.success(problem, f"{opening} {finding}") + narration.reservations(problem),
        trial,
        updates,
        fit.right,
        tableau=None if converged else problem.data[worst].tableau,
        outcome=Outcome(converged, (), details),
    )
