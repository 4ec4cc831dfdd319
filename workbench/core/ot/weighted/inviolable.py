"""The constraints whose MaxEnt weights have no best value, because raising them only ever helps.

If no candidate has fewer marks on a constraint than the attested ones, the likelihood rises for ever with
its weight. Once the candidates that it excludes are gone, the same may hold of another. That is Recursive
Constraint Demotion, which settles exactly what an optimiser could only creep towards: to imitate a deep
ranking, weights must grow exponentially.
"""

import math

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Fixed
from workbench.core.ot.erc import Ercs, recursive_demotion
from workbench.core.ot.violations import Floats, Indices
from workbench.core.ot.weighted.newton import Limits
from workbench.core.ot.weighted.training_data import TrainingData

# The weights are raised until the excluded candidates of an input have less than this probability.
NEGLIGIBLE = 1e-9
# Each weight is made larger by this share than it has to be, so that rounding cannot eat up its margin.
_SAFETY = 1e-9


class Inviolable:
    """`constraints` says which can rise without limit, and `excluded` which rows they then rule out."""

    def __init__(self, training: TrainingData, unlimited: NDArray[np.bool_], fixed: Fixed) -> None:
        """Only the `unlimited` constraints, which have no prior and no highest weight, are considered."""
        self._training = training
        self.constraints = np.zeros(len(unlimited), np.bool_)
        self.excluded = np.zeros(len(training.marks), np.bool_)
        self._strata: list[tuple[list[int], Indices]] = []  # each with the rows that it excludes
        # With hidden structure there are no ERCs, and those of a shortlist say nothing of the sum over Gen.
        if not unlimited.any() or training.problem.ambiguous or not training.complete:
            return
        differences = training.differences
        # Attested variants must tie, so each is set against the first in both directions.
        ercs = Ercs.of(np.concatenate([differences, -differences[training.parses]]))
        ercs = ercs.barring(np.flatnonzero(~unlimited).tolist())
        left = np.arange(len(differences))
        for done in recursive_demotion(ercs + Ercs.of_fixed(fixed, len(unlimited))):
            losing = (differences[left][:, done.stratum] > 0).any(axis=1)
            self._strata.append((done.stratum, left[losing]))
            self.constraints[done.stratum], self.excluded[left[losing]] = True, True
            left = left[~losing]

    def raised(self, weights: Floats, limits: Limits) -> Floats:
        """Keep the other weights, and raise these until the excluded rows have next to no probability."""
        training, weights = self._training, np.where(self.constraints, limits.floors, weights)
        margins = np.log(np.diff(training.starts) / NEGLIGIBLE)[training.input_of_row]
        for stratum, rows in reversed(self._strata):
            differences, weights = training.differences[rows], limits.allowed(weights)
            with np.errstate(over="ignore", invalid="ignore"):
                lacking = np.maximum(margins[rows] - differences @ weights, 0) * (1 + _SAFETY)
                # Every constraint of the stratum that a row violates takes an equal part in excluding it.
                rises = lacking / differences[:, stratum].sum(axis=1)
                weights[stratum] += np.where(differences[:, stratum] > 0, rises[:, None], 0).max(
                    axis=0, initial=0
                )
            if not weights.max() < math.inf:
                raise InputError("the data need a ranking so deep that its weights are too large to write")
        return limits.allowed(weights)

    def growing(self) -> list[int]:
        """Return the inviolable constraints that exclude some candidate. The others make no difference."""
        return [
            each
            for stratum, rows in self._strata
            for each, marks in zip(stratum, self._training.differences[rows][:, stratum].T, strict=True)
            if marks.any()
        ]
