"""The plots of a run on a word list."""

import math
from collections.abc import Sequence

import numpy as np

from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.core.ot.phonotactics.learners import ListStep, baselines
from workbench.render.chart import Chart, Curve

_MOST_FOLLOWED = 8  # constraints; the names of more would leave no room for their curves


def charts(document: PhonotacticDocument, steps: Sequence[ListStep]) -> list[Chart]:
    """Plot the fit, and the first constraints' weights. Both begin before the first step."""
    positions, bits = np.arange(len(steps) + 1), baselines(document.word_list, document.counts)
    xs = positions.astype(float)
    fit = (
        Curve("Grammar", np.array([bits["untrained"], *(each.bits for each in steps)])),
        Curve("Bigrams", np.full(len(xs), bits["bigram"]), guide=True),
    )
    weights: dict[str, Curve] = {}
    for position, step in enumerate(steps, 1):
        assert step.findings
        for constraint, weight in zip(step.findings.constraints, step.grammar.numbers, strict=True):
            if constraint.name not in weights and len(weights) < _MOST_FOLLOWED:
                weights[constraint.name] = Curve(constraint.label, np.full(len(xs), math.nan))
                weights[constraint.name].values[position - 1] = 0
            if constraint.name in weights:
                weights[constraint.name].values[position] = weight
    found = [Chart("Fit", "Step", "Bits for a segment", positions, xs, fit)]
    if weights:
        found.append(Chart("The first weights", "Step", "Weight", positions, xs, tuple(weights.values())))
    return found
