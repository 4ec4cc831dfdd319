"""Grammars that give each constraint a number: Stochastic OT, Harmonic Grammar, Noisy HG and MaxEnt."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any, Literal

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Fixed
from workbench.core.ot.evaluation.harmony import TIE, harmonies, shortfalls
from workbench.core.ot.evaluation.pooling import harmonic_order
from workbench.core.ot.evaluation.sampling import ranked_wins, standard_noise, weighted_wins
from workbench.core.ot.grammars.base import Evaluation, Grammar, Scale
from workbench.core.ot.grammars.ranking import evaluation_under
from workbench.core.ot.hierarchy import Costs, Hierarchy
from workbench.core.ot.problem import Datum, Problem
from workbench.core.ot.source import Listed, Source
from workbench.core.ot.violations import Floats, Indices

Model = Literal["stochastic-ot", "hg", "noisy-hg", "maxent"]

# So many evaluations stand for a noisy grammar in a live view. A share is then good to about 0.02.
SAMPLES = 1000
# Where Gen is searched, the samples are shared among the optima of so many evaluations.
SEARCHED_SAMPLES = 16
# Noise takes a weight no lower than this. At zero or below, a harmonically bounded candidate could win.
LEAST_NOISY_WEIGHT = 1e-3
# This stands in for no noise, so that equal values still fall in a random order.
TRACE_OF_NOISE = 1e-7
# An output that was never heard is worth a mention if the grammar says it at least this often.
NOTICEABLE = 0.005
DIVERGES = "empty structure costs so little that the sum over all candidates is infinite"

_COSTS_IN_A_UNIT = round(1 / TIE)
_MAXENT_SPREAD = 1.5  # the noise on MaxEnt weights with which their likeliest candidates are found
_RIVAL_FORMS = 10  # whose probability is summed over all their parses, listed or not
_MOST_MOVED = 8  # When a step changes more values than this, none of them stands out.


@dataclass(frozen=True)
class Weights(Grammar):
    """The values are ranking values in Stochastic OT, and weights in the other models."""

    values: tuple[float, ...]
    model: Model
    noise: float = 0.0  # the standard deviation added to each value at every evaluation

    @cached_property
    def hierarchy(self) -> Hierarchy:  # type: ignore[override]
        """The constraints are ordered by falling value, and equal values share a stratum."""
        level = {value: place for place, value in enumerate(sorted(set(self.values), reverse=True))}
        return Hierarchy(tuple(level[value] for value in self.values))

    @cached_property
    def vector(self) -> Floats:
        return np.array(self.values, np.float64)

    @property
    def ranks(self) -> bool:
        """This is true if the values only rank the constraints, and false if marks are weighed by them."""
        return self.model == "stochastic-ot"

    def evaluate(self, source: Source, *, pool: bool = False, noise: bool = True) -> Evaluation:
        # Ranking values with no noise, as Praat's files have, are an ordinary ranking.
        if self.ranks and not (noise and self.noise):
            return evaluation_under(self.hierarchy, source, pool=pool)
        weights = self if noise or not self.noise else replace(self, noise=0)
        return _Weighted(weights.listing(source, SEARCHED_SAMPLES if noise else 0), weights)

    @cached_property
    def costs(self) -> Costs:
        return self._costs_of(self.vector)

    def _costs_of(self, values: Floats) -> Costs:
        if self.ranks:
            return Hierarchy.total(np.argsort(-values, kind="stable").tolist()).costs
        return tuple(max(0, round(Fraction(each) * _COSTS_IN_A_UNIT)) for each in values.tolist())

    def samples(self, count: int) -> Sequence[Costs]:
        """MaxEnt has no noise, but its likeliest candidates are the optima of weights near its own."""
        spread = _MAXENT_SPREAD if self.model == "maxent" else self.noise or self.ranks * TRACE_OF_NOISE
        if not (spread and count):
            return ()
        if count not in self._samples:
            values = self.vector + standard_noise(count, len(self.values)) * spread
            floored = values if self.ranks else np.maximum(values, LEAST_NOISY_WEIGHT)
            self._samples[count] = list(dict.fromkeys(map(self._costs_of, floored)))
        return self._samples[count]

    @cached_property
    def _samples(self) -> dict[int, list[Costs]]:
        return {}

    def listing(self, source: Source, samples: int = SEARCHED_SAMPLES) -> Listed:
        """Make a source list its optima, and the candidates that win in some evaluations with noise."""
        if isinstance(source, Listed):
            return source
        sampled = (source.cheapest(costs, most=1)[0] for costs in self.samples(samples))
        return source.including([*source.cheapest(self.costs), *sampled]).so_far()

    def probabilities(self, source: Source, samples: int = SAMPLES) -> Floats:
        """Say how often each listed candidate is the output. Candidates that tie share equally.

        This is exact for MaxEnt and HG. A noisy grammar is sampled, always with the same noise, so that
        the figures move only when the grammar does. MaxEnt shares the whole among all of Gen, so the
        listed rows may get less than 1 together, and they get nothing if the sum over Gen diverges.
        """
        marks = source.tableau.violations
        if self.sums_beyond(source):
            return source.shares(self.vector)
        if len(marks) <= 1 or not self.values:
            return np.ones(len(marks)) / max(len(marks), 1)
        if self.model == "maxent":
            return source.shares(self.vector)
        if self.ranks:
            wins = ranked_wins(marks, self.noisy_values(samples))
        elif self.model == "noisy-hg" and self.noise:
            floors = np.where(self.vector < 0, -np.inf, LEAST_NOISY_WEIGHT)
            wins = weighted_wins(marks, np.maximum(self.noisy_values(samples), floors))
        else:
            wins = np.where(shortfalls(marks, self.vector) == 0, 1.0, 0.0)
        probabilities: Floats = wins / wins.sum()
        return probabilities

    def sums_beyond(self, source: Source) -> bool:
        """Say whether candidates that the source does not list have some probability."""
        return self.model == "maxent" and not source.complete and bool(self.values)

    def overt_probabilities(self, source: Source, overts: Sequence[str], of_rows: Floats) -> list[float]:
        """Sum over the parses of each overt form. `of_rows` are the `probabilities` of the listed rows."""
        if self.sums_beyond(source):
            return source.overt_shares(self.vector, overts)
        return source.tableau.summed_by_overt(of_rows, overts)

    def noisy_values(self, samples: int) -> Floats:
        """Return a row of values for each evaluation."""
        noisy: Floats = self.vector + standard_noise(samples, len(self.values)) * max(
            self.noise, TRACE_OF_NOISE
        )
        return noisy

    def gives_winners(self, problem: Problem, *, pool: bool = False) -> bool:
        problem = problem.with_sources(map(self.listing, problem.sources))
        return all(self._is_likeliest(problem, datum) for datum in problem.winners)

    def _is_likeliest(self, problem: Problem, datum: Datum) -> bool:
        source = problem.sources[datum.tableau]
        chances, parses = self.probabilities(source), source.tableau.parses
        if not problem.hidden:
            return bool(chances[datum.parses[0]] >= chances.max())
        likeliest_listed = heapq.nlargest(_RIVAL_FORMS, parses, lambda form: chances.take(parses[form]).sum())
        right, *rivals = self.overt_probabilities(source, [datum.form, *likeliest_listed], chances)
        return right >= max(rivals) - TIE

    @property
    def scale(self) -> Scale:
        return Scale("Values", "Ranking value") if self.ranks else Scale("Weights", "Weight")

    @property
    def numbers(self) -> Sequence[float]:
        return self.values

    def rearranged(self, origins: Sequence[int | None]) -> "Weights":
        """A new constraint starts with no weight."""
        return replace(self, values=tuple(0.0 if each is None else self.values[each] for each in origins))

    def respecting(self, fixed: Fixed) -> "Weights | None":
        """Numbers that break a fixed ranking are dropped, since there is no one right way to mend them."""
        return None if any(self.values[high] < self.values[low] for high, low in fixed) else self

    def moved_since(self, before: Grammar) -> tuple[int, ...]:
        changed = tuple(each for each in self.hierarchy.order if self.values[each] != before.numbers[each])
        return changed if len(changed) <= _MOST_MOVED else ()

    def record(self, names: Sequence[str]) -> dict[str, Any]:
        return {"weights": dict(zip(told_apart(names), self.values, strict=True))}


def typed_weights(values: Sequence[float], in_force: Grammar) -> Weights:
    """Numbers that a user types are of the same model as the grammar in force, or else are MaxEnt weights."""
    if isinstance(in_force, Weights):
        return replace(in_force, values=tuple(values))
    return Weights(tuple(values), "maxent")


def told_apart(names: Sequence[str]) -> list[str]:
    """Make distinct keys for constraints that share a name, such as Max and Max (2)."""
    keys: dict[str, None] = {}
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        free = next(key for key in numbered if key not in keys and key not in names) if name in keys else name
        keys[free] = None
    return list(keys)


class _Weighted(Evaluation):
    """Under weights, or ranking values with noise, the optima are the likeliest candidates."""

    def __init__(self, source: Source, weights: Weights) -> None:
        super().__init__(source, weights.hierarchy)
        self._weights, self.values = weights, weights.values

    @cached_property
    def harmonies(self) -> Floats | None:
        return None if self._weights.ranks else harmonies(self.tableau.violations, self._weights.vector)

    @cached_property
    def _distribution(self) -> Floats | InputError:
        """This is either the probabilities, or the reason why there are none."""
        try:
            probabilities = self._weights.probabilities(self.source)
        except InputError as error:
            return error
        return probabilities if probabilities.any() else InputError(DIVERGES)

    @property
    def probabilities(self) -> Floats | None:
        return None if isinstance(self._distribution, InputError) else self._distribution

    def overt_probabilities(self, overts: Sequence[str]) -> list[float]:
        assert self.probabilities is not None
        return self._weights.overt_probabilities(self.source, overts, self.probabilities)

    @property
    def remark(self) -> str:
        if not self.source.complete and not self._weights.ranks and min(self._weights.values, default=0) < 0:
            return "With a weight below zero, a candidate that is not listed may be better than these."
        if self.probabilities is None:
            return f"There are no probabilities: {self._distribution}."
        if (rest := 1 - self.probabilities.sum()) >= NOTICEABLE:
            return f"The candidates that are not listed have {rest:.2f} of the probability."
        return ""

    @cached_property
    def _shortfalls(self) -> Floats:
        """This says how far each row is behind the likeliest. Without noise, the harmonies tell."""
        if self._weights.noise and self.probabilities is not None:
            behind: Floats = self.probabilities.max() - self.probabilities
            return behind
        return shortfalls(self.tableau.violations, self._weights.vector)

    def _order(self) -> Indices:
        marks = self.tableau.violations
        if self._weights.ranks:
            rows = harmonic_order(marks, self.hierarchy)
        else:
            rows = np.argsort(shortfalls(marks, self._weights.vector), kind="stable")
        return rows[np.argsort(self._shortfalls[rows], kind="stable")]

    @cached_property
    def optimal(self) -> list[int]:
        return self.order[: np.count_nonzero(self._shortfalls == 0)]
