"""Noisy evaluation of one tableau, for Stochastic OT and Noisy HG: how often each candidate wins.

The learners count wins in their compiled loop instead, which is faster but takes half a second to load.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.evaluation.harmony import TIE
from workbench.core.ot.violations import Floats, Violations

_EVALUATIONS_AT_ONCE = 200_000  # of single rows; this bounds the memory that is used
_EXACT_BITS = 52  # of a whole number in a float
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


def ranked_wins(violations: Violations, values: Floats) -> Floats:
    """Count each candidate's wins, when each row of `values` ranks the constraints once.

    Read in ranked order, a candidate's grades are the digits of a number, and the least number wins. So
    one matrix product applies, in every sample, as many constraints as a float has room for digits.
    """
    grades = _grades(violations)
    if not len(active := np.flatnonzero(grades.any(axis=0))):
        return np.ones(len(violations))
    grades, rankings = grades[:, active], np.argsort(-values[:, active], axis=1)
    base = int(grades.max()) + 1
    digits = int(_EXACT_BITS / math.log2(base))
    powers = np.array([base**digit for digit in reversed(range(digits))], np.float64)
    wins, block = np.zeros(len(violations)), max(1, _EVALUATIONS_AT_ONCE // len(violations))
    # Samples with the same top constraint go together, so that the rows it excludes can be left out.
    rankings, passing = rankings[np.argsort(rankings[:, 0])], np.ascontiguousarray(grades.T == 0)
    for start in range(0, len(rankings), block):
        some = rankings[start : start + block]
        rows = np.flatnonzero(passing[some[0, 0] : some[-1, 0] + 1].any(axis=0))
        winners, samples = np.divmod(np.flatnonzero(_optimal(grades[rows], some, powers)), len(some))
        np.add.at(wins, rows[winners], 1 / np.bincount(samples)[samples])
    return wins


def _grades(violations: Violations) -> Floats:
    """Under each constraint, give 0 for the fewest marks, 1 for the next fewest, and so on."""
    order = np.argsort(violations, axis=0)
    rises = np.diff(np.take_along_axis(violations, order, axis=0), axis=0) > 0
    grades = np.zeros(violations.shape)
    np.put_along_axis(grades, order[1:], rises.cumsum(axis=0), axis=0)
    return grades


def _optimal(grades: Floats, rankings: NDArray[np.intp], powers: Floats) -> NDArray[np.bool_]:
    """Say, for each candidate and each ranking, whether the candidate is optimal."""
    survives = np.ones((len(grades), len(rankings)), np.bool_)
    for top in range(0, rankings.shape[1], len(powers)):
        ranked, place_values = rankings[:, top : top + len(powers)], np.zeros(rankings.shape)
        np.put_along_axis(place_values, ranked, powers[: ranked.shape[1]], axis=1)
        numbers = grades @ place_values.T
        if top:
            numbers[~survives] = np.inf
        survives = numbers == numbers.min(axis=0)
        if np.count_nonzero(survives) == len(rankings):
            break
    return survives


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
