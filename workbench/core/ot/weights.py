"""Grammars that give each constraint a number."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.path_sums import PathSums
from workbench.core.ot.tableau import Tableau, Violations

Model = Literal["stochastic-ot", "hg", "noisy-hg", "maxent"]

# How many evaluations stand for a noisy grammar in a live view: a share is then good to about 0.02.
SAMPLES = 1000
# Noise takes a weight no lower than this. At zero or below, a harmonically bounded candidate could win.
LEAST_NOISY_WEIGHT = 1e-3
# Harmonies closer than this are equal: sums of 0.1 differ in their last digits.
TIE = 1e-9
# The share of a sum that rounding can lose, which matters once weights are huge.
ROUNDING = 1e-14
# Stands in for no noise, so that equal values still fall in a random order.
TRACE_OF_NOISE = 1e-7
# How many evaluations of a row are held at once.
BLOCK = 200_000
# An output that was never heard is worth a mention if the grammar says it at least this often.
NOTICEABLE = 0.005
DIVERGES = "empty structure costs so little that the sum over all candidates is infinite"


@dataclass(frozen=True)
class Weights:
    """Ranking values or weights, in declaration order."""

    values: tuple[float, ...]
    model: Model
    noise: float = 0.0  # the standard deviation added to each value at every evaluation

    @cached_property
    def hierarchy(self) -> Hierarchy:
        """The constraints by falling value. Equal values share a stratum."""
        level = {value: place for place, value in enumerate(sorted(set(self.values), reverse=True))}
        return Hierarchy(tuple(level[value] for value in self.values))

    def harmonies(self, tableau: Tableau) -> NDArray[np.float64]:
        """Each candidate's weighted marks, negated, so that the highest is best. Not for Stochastic OT."""
        harmonies: NDArray[np.float64] = 0.0 - tableau.violations @ np.array(self.values, np.float64)
        return harmonies

    def shortfalls(self, marks: Violations) -> NDArray[np.float64]:
        """How far each row's harmony is behind the best. It is exactly zero for the rows that tie with it."""
        weights = np.array(self.values, np.float64)
        # Marks that are shared with the best are cancelled first, so that a huge weight hides no small one.
        differences = marks - marks[np.argmin(marks @ weights)]
        behind: NDArray[np.float64] = differences @ weights
        behind -= behind.min()
        behind[behind <= TIE + ROUNDING * (np.abs(differences) @ np.abs(weights))] = 0
        return behind

    def probabilities(self, tableau: Tableau, samples: int = SAMPLES) -> NDArray[np.float64]:
        """How often each candidate is the output. Candidates that tie share equally.

        Exact for MaxEnt and HG. A noisy grammar is sampled, always with the same noise, so that the figures
        move only when the grammar does. MaxEnt shares the whole among all of Gen, so the rows of a
        generated tableau may get less than 1 together, and get nothing if the sum over Gen diverges.
        """
        if self.sums_beyond(tableau):
            assert tableau.gen
            total = PathSums([tableau.gen.lattice(tableau.input)]).logs(np.array(self.values))
            return np.exp(self.harmonies(tableau) - total)
        if len(tableau) < 2 or not self.values:
            return np.ones(len(tableau)) / max(len(tableau), 1)
        if self.model == "stochastic-ot":
            shares = _ranked_wins(tableau, self.noisy_values(samples))
        elif self.model == "noisy-hg" and self.noise:
            floors = np.where(np.array(self.values) < 0, -np.inf, LEAST_NOISY_WEIGHT)
            shares = _weighted_wins(tableau, np.maximum(self.noisy_values(samples), floors))
        else:
            behind = self.shortfalls(tableau.violations)
            shares = np.exp(-behind) if self.model == "maxent" else (behind == 0).astype(np.float64)
        probabilities: NDArray[np.float64] = shares / shares.sum()
        return probabilities

    def sums_beyond(self, tableau: Tableau) -> bool:
        """Whether candidates that the tableau does not list have some probability."""
        return self.model == "maxent" and tableau.gen is not None and bool(self.values)

    def overt_probabilities(
        self, tableau: Tableau, overts: Sequence[str], of_rows: NDArray[np.float64]
    ) -> list[float]:
        """For each overt form, the sum over its parses. `of_rows` are the `probabilities` of the rows."""
        if not self.sums_beyond(tableau):
            return [float(of_rows[list(tableau.parses[overt])].sum()) for overt in overts]
        assert tableau.gen
        lattices = [tableau.gen.lattice(tableau.input, overt) for overt in ("", *overts)]
        total, *logs = PathSums(lattices).logs(np.array(self.values)).tolist()
        return [math.exp(each - total) if total < math.inf else 0.0 for each in logs]

    def noisy_values(self, samples: int) -> NDArray[np.float64]:
        """A row of values for each evaluation."""
        noise = _standard_noise(samples, len(self.values))
        noisy: NDArray[np.float64] = np.array(self.values) + noise * max(self.noise, TRACE_OF_NOISE)
        return noisy


@lru_cache(maxsize=4)
def _standard_noise(samples: int, size: int) -> NDArray[np.float64]:
    """Mirrored, so that two equal constraints come out exactly even."""
    half = np.random.default_rng(0).standard_normal(((samples + 1) // 2, size))
    if len(half) > 4 * size:
        # Giving the sample exactly the variances and covariances of true noise takes a third off the error.
        half = np.linalg.qr(half)[0] * np.sqrt(len(half))
    return np.concatenate([half, -half])


def _grades(marks: NDArray[Any]) -> NDArray[np.float64]:
    """In each column, 0 for the fewest marks, 1 for the next fewest, and so on."""
    order = np.argsort(marks, axis=0)
    rises = np.diff(np.take_along_axis(marks, order, axis=0), axis=0) > 0
    grades = np.zeros(marks.shape)
    np.put_along_axis(grades, order[1:], rises.cumsum(axis=0), axis=0)
    return grades


def _ranked_wins(tableau: Tableau, values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Read in ranked order, a row's grades are the digits of a number, and the least number wins.

    So one matrix product applies, in every sample, as many constraints as a float has room for digits.
    """
    grades = _grades(tableau.violations)
    if not len(telling := np.flatnonzero(grades.any(axis=0))):
        return np.ones(len(tableau))
    grades, orders = grades[:, telling], np.argsort(-values[:, telling], axis=1)
    base = int(grades.max()) + 1
    powers = np.array([base**digit for digit in range(int(52 / math.log2(base)))][::-1], np.float64)
    wins, block = np.zeros(len(tableau)), max(1, BLOCK // len(tableau))
    # Samples with the same top constraint go together, so that the rows it excludes can be left out.
    orders, passing = orders[np.argsort(orders[:, 0])], np.ascontiguousarray(grades.T == 0)
    for start in range(0, len(orders), block):
        order = orders[start : start + block]
        rows = np.flatnonzero(passing[order[0, 0] : order[-1, 0] + 1].any(axis=0))
        winners, samples = np.divmod(np.flatnonzero(_least(grades[rows], order, powers)), len(order))
        np.add.at(wins, rows[winners], 1 / np.bincount(samples)[samples])
    return wins


def _least(
    grades: NDArray[np.float64], orders: NDArray[np.intp], powers: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """For each row and each ranking, whether the row is optimal."""
    alive = np.ones((len(grades), len(orders)), np.bool_)
    for top in range(0, orders.shape[1], len(powers)):
        ranked, places = orders[:, top : top + len(powers)], np.zeros(orders.shape)
        np.put_along_axis(places, ranked, powers[: ranked.shape[1]], axis=1)
        numbers = grades @ places.T
        if top:
            numbers[~alive] = np.inf
        alive = numbers == numbers.min(axis=0)
        if np.count_nonzero(alive) == len(orders):
            break
    return alive


def _weighted_wins(tableau: Tableau, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    marks = tableau.violations.astype(np.float64)
    # A candidate that trails the usual winner even at the weights kindest to it never wins.
    differences = marks - marks[np.argmin(marks @ weights.mean(axis=0))]
    kindest = np.maximum(differences, 0) @ weights.min(axis=0) + np.minimum(differences, 0) @ weights.max(
        axis=0
    )
    rows = np.flatnonzero(kindest <= TIE)
    wins, block = np.zeros(len(tableau)), max(1, BLOCK // len(rows))
    rivals = np.ascontiguousarray(marks[rows].T)
    best = [(weights[at : at + block] @ rivals).argmin(axis=1) for at in range(0, len(weights), block)]
    counts = np.bincount(np.concatenate(best))
    # Only candidates with the same marks tie under noise, and they have the same harmony under any weights.
    probe = weights[0] @ rivals
    for winner in np.flatnonzero(counts):
        alike = rows[np.abs(probe - probe[winner]) <= TIE * (1 + abs(probe[winner]))]
        if len(alike) > 1:
            alike = alike[(marks[alike] == marks[rows[winner]]).all(axis=1)]
        wins[alike] += counts[winner] / len(alike)
    return wins
