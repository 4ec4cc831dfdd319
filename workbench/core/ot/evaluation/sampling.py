"""Noisy evaluation of one tableau, for Stochastic OT and Noisy HG: how often each candidate wins.

The learners count wins in their compiled loop instead, which is faster but takes half a second to load.
"""

from collections import Counter
from functools import lru_cache

import numpy as np

from workbench.core.ot.bits import members
from workbench.core.ot.evaluation.domination import Filters
from workbench.core.ot.evaluation.harmony import TIE
from workbench.core.ot.violations import Floats, Violations

_EVALUATIONS_AT_ONCE = 200_000  # of single rows; this bounds the memory that is used
# With fewer samples than this for each constraint, forcing their covariances would distort them.
_SAMPLES_FOR_EXACT_COVARIANCE = 4


@lru_cache(maxsize=4)
def standard_noise(samples: int, constraints: int) -> Floats:
    """Return a row of noise for each evaluation. It is mirrored, so that equal constraints come out even."""
    half = np.random.default_rng(0).standard_normal(((samples + 1) // 2, constraints))
    if len(half) > _SAMPLES_FOR_EXACT_COVARIANCE * constraints:
        # Giving the sample exactly the variances and covariances of true noise takes a third off the error.
        half = np.linalg.qr(half)[0] * np.sqrt(len(half))
    return np.concatenate([half, -half])


def ranked_wins(filters: Filters, values: Floats) -> Floats:
    """Count each candidate's wins, when each row of `values` ranks the constraints once."""
    active = np.flatnonzero([len(classes) > 1 for classes in filters.order_classes])
    rankings = active[np.argsort(-values[:, active], axis=1)].tolist()
    wins = np.zeros(filters.everyone.bit_length())
    for optima, count in Counter(map(filters.optima, rankings)).items():
        wins[members(optima)] += count / optima.bit_count()
    return wins


def weighted_wins(violations: Violations, weights: Floats) -> Floats:
    """Count each candidate's wins, when each row of `weights` weighs the constraints once."""
    marks = violations.astype(np.float64)
    # A candidate that trails the usual winner even at the weights that suit it best never wins.
    differences = marks - marks[np.argmin(marks @ weights.mean(axis=0))]
    least_deficit = np.maximum(differences, 0) @ weights.min(axis=0)
    least_deficit += np.minimum(differences, 0) @ weights.max(axis=0)
    rows = np.flatnonzero(least_deficit <= TIE)
    wins, block = np.zeros(len(marks)), max(1, _EVALUATIONS_AT_ONCE // len(rows))
    rivals = np.ascontiguousarray(marks[rows].T)
    best = [(weights[at : at + block] @ rivals).argmin(axis=1) for at in range(0, len(weights), block)]
    counts = np.bincount(np.concatenate(best))
    # Only candidates with the same marks tie under noise, and they have the same harmony under any weights.
    penalties = weights[0] @ rivals
    for winner in np.flatnonzero(counts):
        alike = rows[np.abs(penalties - penalties[winner]) <= TIE * (1 + abs(penalties[winner]))]
        if len(alike) > 1:
            alike = alike[(marks[alike] == marks[rows[winner]]).all(axis=1)]
        wins[alike] += counts[winner] / len(alike)
    return wins
